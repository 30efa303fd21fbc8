#pragma once

#include <vector>

#include "engine/game/hard_mode.hpp"
#include "engine/table/response_table.hpp"
#include "strategies/optimal/node.hpp"

// In hard mode the guesses that may be played depend on the clues so far, and not on the secrets alone. So a
// node carries its own pool, and the pool's demands go into its key: a bound is never used under other
// demands.
namespace bullpen::strategies::optimal {

// The guesses that hard mode still allows, a bit for each column of the table.
struct AllowedGuesses {
  engine::HardMode demands{0};
  std::vector<std::uint64_t> tiles;
  Key key;  // of the demands: the same secrets may cost more under others

  bool has(engine::Column column) const {
    return (tiles[column / engine::kTileWidth] >> column % engine::kTileWidth & 1) != 0;
  }
};

// The columns that meet each single demand, so that a pool is a few intersections.
class HardModeIndex {
 public:
  explicit HardModeIndex(const engine::ResponseTable& table);

  std::size_t bytes() const { return (greens_.size() + letters_.size()) * sizeof(std::uint64_t); }
  // Sets the rest of `allowed` from its demands.
  void fill(AllowedGuesses& allowed) const;

 private:
  std::size_t place(engine::HardMode::Demand demand) const {
    return (demand.symbol * (length_ + 1) + demand.amount) * tiles_;
  }

  std::size_t length_;
  std::size_t tiles_;
  std::vector<std::uint64_t> greens_;
  std::vector<std::uint64_t> letters_;
};

}  // namespace bullpen::strategies::optimal
