#pragma once

#include <array>
#include <cstdint>
#include <vector>
#include "engine/table/part_kernels.hpp"

// Penalties under weights and costs, in 16 bits. The rows of a tile come heaviest first, so a secret's place
// in its part is the number of earlier rows with its reply. Charges are rounded down and sums saturate, which
// only lowers a lower bound.
namespace bullpen::strategies::optimal {

// A penalty from here on has saturated.
inline constexpr int kSaturatedPenalty = 255 << 8;

struct WeightedRule {
  // What a row pays, by the number of the allowances below that its place is beyond, plus kBeforeTheWin
  // unless the guess wins for this row or an earlier one.
  static constexpr int kBeforeTheWin = 4;
  struct alignas(16) Charges {
    std::uint16_t by_case[8];
  };
  std::vector<Charges> rows;
  // By class of a group. Those of class 0, which is one part, are also those of any reply.
  alignas(16) std::array<std::uint8_t, 16> first_free;
  alignas(16) std::array<std::uint8_t, 16> second_free;
};

using WeightedPenalties = std::array<std::uint16_t, engine::kTileWidth>;

// Returns those of the `wanted` lanes whose penalty is at most `most`, and writes theirs. For replies that
// fit a byte, and for up to engine::kMaxKernelRows rows unless they are at most engine::kMaxCountedReplies.
std::uint64_t weigh_guesses(const engine::Tile& tile, int replies, const WeightedRule& rule,
                            std::uint64_t wanted, int most, WeightedPenalties& penalties);

// The same for all lanes of a tile of GuessGroups.
void weigh_groups(const engine::Tile& tile, int length, const WeightedRule& rule,
                  WeightedPenalties& penalties);

}  // namespace bullpen::strategies::optimal
