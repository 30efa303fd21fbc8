#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/strategy.hpp"
#include "strategies/one_step/part_terms.hpp"

// What one-step strategies see of a game with weights: each part's weight in place of its size.
namespace bullpen::strategies::one_step {

// A position that weighs more is scaled down to this, so that squares and entropies stay in range.
inline constexpr std::uint32_t kMostWeightOfAPosition = 1 << 20;

// For each of the position's secrets. None if they all weigh the same, for then sizes say as much.
std::vector<std::uint32_t> weights_at(const engine::Position& position);
// No part that is ranked from this start on is larger or heavier.
std::size_t largest_part_from(const engine::Position& start);

// As engine::PartSizes, with weights beside the sizes. One for each task.
class PartWeights {
 public:
  PartWeights(const engine::Position& position, std::span<const std::uint32_t> weights);

  void measure(engine::Column first) { tile_ = reader_.tile(first); }

  // Valid until the next call.
  Split split(std::size_t lane, engine::CodeId guess);

 private:
  std::span<const std::uint32_t> of_secrets_;
  engine::TileReader reader_;
  engine::Tile tile_{};
  std::vector<std::uint32_t> place_of_;  // by reply, from 1; all zero between calls
  std::vector<engine::Reply> replies_;
  std::vector<std::uint32_t> sizes_;
  std::vector<std::uint32_t> weights_;
};

}  // namespace bullpen::strategies::one_step
