#pragma once

#include <cstdint>

#include "engine/strategy_tree.hpp"

namespace bullpen::strategies {

struct DuelScore {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;

  double percent(std::int64_t pairs) const {
    return pairs == 0 ? 0 : 100 * static_cast<double>(pairs) / static_cast<double>(wins + draws + losses);
  }
};

// Two players each guess the other's secret, and the one who needs fewer guesses wins. Counted for `a` over
// all pairs of secrets. Neither strategy looks at the other's progress, so their distributions settle it.
// Throws InputError if the pairs are too many to count.
DuelScore duel(const engine::TreeSummary& a, const engine::TreeSummary& b);

// For engine::Costs::by_guesses: the losses minus the wins of a secret that takes 1, 2, 3… guesses. So the
// tree of least cost is the best reply to this opponent.
std::vector<std::int64_t> duel_costs(const engine::TreeSummary& opponent);

}  // namespace bullpen::strategies
