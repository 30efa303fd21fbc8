#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "engine/table/large_buffer.hpp"
#include "engine/table/response_table.hpp"

// A second table for games with many replies, such as Wordle, in which scans are several times quicker.
//  - Its guesses are in the order of the parts that they make of all the secrets, the most first. A guess
//    makes no more parts of a subset, so a scan can end where that number falls below its best guess's.
//  - Each guess numbers its own replies, without gaps, and the win first. That changes no split, and leaves a
//    kernel far fewer values to look for.
namespace bullpen::strategies::optimal {

class SortedTable {
 public:
  // Null where it would not help, or does not fit `max_bytes`, or if the run is stopped meanwhile.
  static std::unique_ptr<SortedTable> make(const engine::ResponseTable& table, std::size_t max_bytes,
                                           const RunControl& control);

  // Whether it has a row for each secret, though it may have been made for another history.
  bool serves(const engine::Game& game) const {
    return std::ranges::all_of(game.secrets(),
                               [this](engine::CodeId secret) { return row(secret) != nullptr; });
  }
  std::size_t bytes() const { return rows_.size(); }
  // In whole tiles; copies of the last guess fill them.
  std::size_t width() const { return columns_.size(); }

  engine::Column column_at(std::size_t place) const { return columns_[place]; }
  // The replies of this guess and of all later ones are below this, so none makes more parts of any set.
  int values_from(std::size_t place) const { return values_[columns_[place]]; }
  const std::uint8_t* row(engine::CodeId secret) const { return row_of_[secret]; }

 private:
  SortedTable() = default;

  std::vector<engine::Column> columns_;
  std::vector<int> values_;  // by column
  std::vector<std::uint8_t*> row_of_;
  engine::LargeBuffer rows_;
};

}  // namespace bullpen::strategies::optimal
