#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "engine/table/response_table.hpp"

// What a scanner lists, and a worker tries in the order of the estimates.
namespace bullpen::strategies::optimal {

// A guess that may be tried at a node.
struct Candidate {
  std::int32_t estimate;  // of its cost: the lower, the more promising
  engine::Column guess;
  std::int64_t bound;  // from the sizes of its parts, or from the sieve

  bool operator<(const Candidate& other) const {
    return estimate != other.estimate ? estimate < other.estimate : guess < other.guess;
  }
};

// Sorts the `count` most promising candidates to the front, and leaves the rest in any order.
inline void put_best_first(std::vector<Candidate>& candidates, std::size_t count) {
  const auto middle = candidates.begin() + static_cast<std::ptrdiff_t>(std::min(count, candidates.size()));
  if (middle == candidates.end()) return std::sort(candidates.begin(), candidates.end());
  std::partial_sort(candidates.begin(), middle, candidates.end());
}

}  // namespace bullpen::strategies::optimal
