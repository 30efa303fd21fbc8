#pragma once

#include <vector>

#include "strategies/optimal/bounds/group_kernels.hpp"
#include "strategies/optimal/bounds/penalty_kernels.hpp"

// The sieve's inner loop in SIMD: it splits a set by one guess, and bounds each part in the set's small
// table.
namespace bullpen::strategies::optimal {

class WeightSieve;

// What sieve_gain() reads. Sieve explains it.
struct SieveTable {
  int replies;
  const std::uint8_t* rows;  // `width` bytes each
  std::size_t width;
  const WeightSieve* weights = nullptr;  // if given, it bounds the parts
  PenaltyRule rule;
  // With groups, a run of anagrams shares a row. For each secret: where its row starts, and a bit
  // for each of its anagrams among the same 64 secrets.
  int length = 0;
  GroupRooms rooms;
  std::array<std::uint32_t, engine::kMaxKernelRows + 1> row_starts;
  std::array<std::uint64_t, engine::kMaxKernelRows + 1> anagrams;
  // Without, each secret has a row.
  int most_for_collisions;  // up to this size a part pays for its collisions alone, which is quicker
  bool own_lanes_only;      // a part may use only the columns that are its own rows' numbers
  std::array<std::uint32_t, engine::kMaxKernelRows + 1> priority;  // by size: the higher, the sooner
  // By a part's size: the most that its penalty may be taken for, and what of it its size bound holds
  // already.
  std::array<std::int32_t, engine::kMaxKernelRows + 1> most_penalty;
  std::array<std::int32_t, engine::kMaxKernelRows + 1> counted_penalty;
};

// What the parts of a guess cost beyond their size bounds at least. It ends once that is `enough`, and else
// has written `gains` by reply, for parts of three or more. `replies` are the secrets', padded with 255 to
// whole tiles.
Cost sieve_gain(const SieveTable& table, std::span<const std::uint8_t> replies, Cost enough, Cost* gains);

}  // namespace bullpen::strategies::optimal
