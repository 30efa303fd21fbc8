#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>
#include "piles/nim/kernels.hpp"

namespace bullpen::piles::nim {

// A division of nim values into rare and common such that a split gives a common value only if exactly one of
// its parts has a rare one. A value is rare if its bits under `mask` have even parity. Where all splitting
// moves take amounts of one parity, that of the heap plus the amount may count as one more bit: the parts'
// sizes add up to the heap minus the amount, so the argument holds.
struct SparseSpace {
  SmallNimber mask = 0;  // 0 without `by_heap_parity` makes every value rare
  bool by_heap_parity = false;
  unsigned taken_parity = 0;

  bool is_rare(std::size_t value, std::size_t heap) const {
    const std::size_t heap_bit = by_heap_parity ? heap + taken_parity : 0;
    return __builtin_parityl((value & mask) << 1 | (heap_bit & 1)) == 0;
  }
  bool operator==(const SparseSpace&) const = default;
};

// How many even heaps, and how many odd ones, have each value. Its length is a power of two.
using Histogram = std::vector<std::array<std::int64_t, 2>>;

struct SparseChoice {
  SparseSpace space;
  std::size_t rare_heaps = 0;
};

// The space with the fewest rare heaps. `taken` holds the amounts that splitting moves take.
SparseChoice choose_sparse_space(Histogram histogram, const std::vector<int>& taken);

}  // namespace bullpen::piles::nim
