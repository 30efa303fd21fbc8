#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "engine/trees/strategy_tree.hpp"

namespace bullpen::strategies::optimal {

using Cost = std::int64_t;
inline constexpr Cost kImpossible = std::numeric_limits<std::int32_t>::max();

// A depth is the number of guesses that may still be played.
inline constexpr int kUnlimited = 1 << 20;
constexpr int one_less(int depth) { return depth == kUnlimited ? depth : depth - 1; }

// What a search minimises.
enum class Measure {
  total,  // the sum of the guesses used
  late,   // the secrets that need the very last guess allowed; 0 means that one guess fewer is enough
};

// A guess costs at least `base` plus its penalty, which kernels can work out in bytes: each part pays one for
// every secret beyond `first_free` and one more for every secret beyond `second_free`, and a guess that
// cannot win pays `miss`.
struct Weights {
  Cost base;
  std::uint8_t first_free;
  std::uint8_t second_free;
  std::uint8_t miss;
};

// Bounds by counting. A guess wins for one secret at most and has r other replies, so at most 1 + r + ... +
// r^(d-1) secrets are found within d guesses. Every bound here is the cost of the
// fullest tree that this allows.
class CostModel {
 public:
  CostModel(Measure measure, int replies, std::size_t secrets);

  Measure measure() const { return measure_; }

  // What playing one guess adds to the costs of its parts.
  Cost charge(std::size_t secrets, int depth) const {
    return measure_ == Measure::total || depth == 1 ? static_cast<Cost>(secrets) : 0;
  }

  // No set of this size costs less. It is exact for up to two secrets.
  Cost size_bound(std::size_t secrets, int depth) const {
    if (secrets > capacity(depth)) return kImpossible;
    if (measure_ == Measure::total) return fullest_[secrets];
    return static_cast<Cost>(secrets - std::min(secrets, capacity(depth - 1)));
  }

  // No possible tree costs more, so a bound above this means that there is none.
  Cost ceiling(std::size_t secrets, int depth) const {
    return std::min(kImpossible - 1, static_cast<Cost>(secrets) * (measure_ == Measure::total ? depth : 1));
  }

  // For sets of three or more that fit `depth`, which is then at least 2.
  Weights weights(std::size_t secrets, int depth) const;

  // A guess at the least total, in sixteenths. It orders the search and proves nothing.
  std::int64_t estimate(std::size_t secrets) const { return estimates_[secrets]; }

  // kImpossible if the tree is too deep.
  Cost cost_of(const engine::StrategyTree& tree, int depth) const;

 private:
  std::size_t capacity(int depth) const {
    return capacities_[std::clamp<int>(depth, 0, static_cast<int>(capacities_.size()) - 1)];
  }

  Measure measure_;
  std::vector<std::size_t> capacities_;  // by depth, up to the first that holds every secret
  std::vector<std::int32_t> fullest_;
  std::vector<std::int32_t> estimates_;
};

}  // namespace bullpen::strategies::optimal
