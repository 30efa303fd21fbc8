#pragma once

#include <vector>

#include "strategies/optimal/bounds/penalty_kernels.hpp"

// The sieve's inner loop in SIMD: it splits a set by one guess, and bounds each part in the set's small
// table.
namespace bullpen::strategies::optimal {

// What sieve_gain() reads. Sieve explains it.
struct SieveTable {
  std::vector<const std::uint8_t*> reply_rows;  // by secret
  int replies;
  const std::uint8_t* rows;  // by secret, `width` bytes each
  std::size_t width;
  Rooms rooms;
  int most_for_collisions;  // up to this size a part pays for its collisions alone, which is quicker
  bool own_lanes_only;      // a part may use only the columns that are its own rows' numbers
  std::array<std::uint32_t, engine::kMaxKernelRows + 1> priority;  // by size: the higher, the sooner
  // By a part's size: the most that its penalty may be taken for, and what of it its size bound holds
  // already.
  std::array<std::int32_t, engine::kMaxKernelRows + 1> most_penalty;
  std::array<std::int32_t, engine::kMaxKernelRows + 1> counted_penalty;
};

// What the parts of a guess cost beyond their size bounds at least. It ends once that is `enough`.
Cost sieve_gain(const SieveTable& table, engine::Column guess, Cost enough);

}  // namespace bullpen::strategies::optimal
