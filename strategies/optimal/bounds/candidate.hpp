#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "engine/table/part_kernels.hpp"
#include "engine/table/response_table.hpp"
#include "strategies/optimal/cost.hpp"
#include "strategies/optimal/tuning.hpp"

// What a scanner lists, and a worker tries in the order of the estimates.
namespace bullpen::strategies::optimal {

// A guess that may be tried at a node.
struct Candidate {
  std::int32_t estimate;  // of its cost: the lower, the more promising
  engine::Column guess;
  std::int64_t bound;  // from the sizes of its parts, or from the sieve

  // Under weights and costs, from the likely cost as a share of the most that it could be.
  static std::int32_t estimate_of(double share, double likely_guesses) {
    return static_cast<std::int32_t>(std::min(share + tuning::kShareOfTotalInEstimate * likely_guesses, 1.5) *
                                     (1 << 30));
  }

  bool operator<(const Candidate& other) const {
    return estimate != other.estimate ? estimate < other.estimate : guess < other.guess;
  }
};

// What the sieve has found out about a guess that it could not refute.
struct SievedGuess {
  engine::Column guess;
  std::array<Cost, engine::kMaxCountedReplies> gains;  // by reply: what an open part costs beyond its count
};

// Sorts the `count` most promising candidates to the front, and leaves the rest in any order.
inline void put_best_first(std::vector<Candidate>& candidates, std::size_t count) {
  const auto middle = candidates.begin() + static_cast<std::ptrdiff_t>(std::min(count, candidates.size()));
  if (middle == candidates.end()) return std::sort(candidates.begin(), candidates.end());
  std::partial_sort(candidates.begin(), middle, candidates.end());
}

// The same, but guesses whose parts have the same sizes as those of an earlier one only fill what room is
// left. Equal estimates and bounds are taken for that.
inline void put_unlike_first(std::vector<Candidate>& candidates, std::size_t count) {
  std::sort(candidates.begin(), candidates.end());
  std::vector<Candidate> repeats;
  std::size_t unlike = 0;
  for (std::size_t i = 0; i < candidates.size() && unlike < count; ++i) {
    const Candidate next = candidates[i];
    bool is_new = true;
    for (std::size_t j = unlike; j-- > 0 && candidates[j].estimate == next.estimate;)
      is_new &= candidates[j].bound != next.bound;
    if (is_new) {
      candidates[unlike++] = next;
    } else {
      repeats.push_back(next);
    }
  }
  std::ranges::copy(repeats, candidates.begin() + static_cast<std::ptrdiff_t>(unlike));
  std::sort(candidates.begin(),
            candidates.begin() + static_cast<std::ptrdiff_t>(std::min(count, candidates.size())));
}

}  // namespace bullpen::strategies::optimal
