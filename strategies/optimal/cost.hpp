#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/game/costs.hpp"

// The numbers that the search deals in. A Measure says what a cost counts.
namespace bullpen::strategies::optimal {

using Cost = std::int64_t;
// A thousand of these add up without overflow, so only longer sums need care.
inline constexpr Cost kImpossible = engine::kCostLimit;

// A depth is the number of guesses that may still be played.
inline constexpr int kUnlimited = 1 << 20;
constexpr int one_less(int depth) { return depth == kUnlimited ? depth : depth - 1; }

// How much work stands behind a bound, so that none is done twice. Checkpoints store these numbers.
enum class Stage : std::uint8_t {
  rough,     // from counting, a glance, or a scan that was cut short: a whole scan may raise it
  scanned,   // from a whole scan: only a search can raise it
  searched,  // from a search that refuted every guess
  exact,     // the cost itself
};

// A lower bound on a set's cost.
struct Bound {
  Cost cost;
  Stage stage;

  bool exact() const { return stage == Stage::exact; }
  void raise(Bound other) { *this = {std::max(cost, other.cost), std::max(stage, other.stage)}; }
};

}  // namespace bullpen::strategies::optimal
