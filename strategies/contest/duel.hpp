#pragma once

#include <cstdint>

#include "engine/trees/strategy_tree.hpp"

namespace bullpen::strategies {

struct DuelScore {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;

  double percent(std::int64_t pairs) const {
    return 100 * static_cast<double>(pairs) / static_cast<double>(wins + draws + losses);
  }
};

// Two players each guess the other's secret, and the one who needs fewer guesses wins. Counted for `a` over
// all pairs of secrets. Neither strategy looks at the other's progress, so their distributions settle it.
DuelScore duel(const engine::TreeSummary& a, const engine::TreeSummary& b);

}  // namespace bullpen::strategies
