#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/game/code.hpp"

namespace bullpen::engine {

// No tree is deeper: a strategy that has not won by then is taken never to win.
inline constexpr int kMaxGuesses = 1024;

// Every cost is smaller than this, so a double holds it exactly, and so does any reader of JSON.
inline constexpr std::int64_t kCostLimit = std::int64_t{1} << 53;
inline constexpr std::int64_t kMaxTotalWeight = 1'000'000'000'000'000;

// Throws the InputError for a cost that reaches kCostLimit.
[[noreturn]] void refuse_large_cost();

// What a strategy costs: the sum, over the secrets, of a weight times the cost of its number of guesses.
// By default every weight is 1 and k guesses cost k, which gives the total.
struct Costs {
  std::vector<std::int64_t> weights;     // by CodeId, from 0; or none
  std::vector<std::int64_t> by_guesses;  // of 1, 2, 3… guesses, and the last for any more; or none
  // Sums are exact because fractions are scaled: the numbers of each list are the user's times 10 to this
  // power. units.hpp scales back.
  int weight_decimals = 0;
  int by_guesses_decimals = 0;

  bool are_given() const { return !weights.empty() || !by_guesses.empty(); }
  std::int64_t weight(CodeId secret) const { return weights.empty() ? 1 : weights[secret]; }
  std::int64_t weight_of(Secrets secrets) const;
  // Equal weights keep their order.
  std::vector<CodeId> heaviest_first(Secrets secrets) const;

  // The search needs sums that only grow. So if any cost is negative, this offset is added to all of them,
  // for each unit of weight.
  std::int64_t offset() const;
  // The cost of so many guesses, with the offset. It is 0 for no guess at all.
  std::int64_t shifted(int guesses) const;
  // What secrets add to the shifted cost after `played` guesses, if `distribution` holds the weights of those
  // that take 1, 2, 3… more. It is cut off at kCostLimit.
  std::int64_t further(std::span<const std::int64_t> distribution, int played) const;
  // The cost itself, from the start. Throws InputError if it is too large.
  std::int64_t of(std::span<const std::int64_t> distribution) const;
};

// The inverse of conversion to double, for sums that may be past the limit. Below it, adding and multiplying
// whole numbers from 0 up is exact in doubles, and past it they never wrap around.
inline std::int64_t cut_off(double cost) {
  return cost < static_cast<double>(kCostLimit) ? static_cast<std::int64_t>(cost) : kCostLimit;
}

}  // namespace bullpen::engine
