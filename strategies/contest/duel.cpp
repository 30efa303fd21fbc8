#include "strategies/contest/duel.hpp"

namespace bullpen::strategies {

DuelScore duel(const engine::TreeSummary& a, const engine::TreeSummary& b) {
  if (std::int64_t pairs = 0; __builtin_mul_overflow(a.secrets(), b.secrets(), &pairs))
    engine::refuse_large_cost();
  DuelScore score{.draws = a.known_at_once * b.known_at_once};
  for (int i = 0; i < a.worst(); ++i) {
    for (int j = 0; j < b.worst(); ++j)
      (i < j ? score.wins : i == j ? score.draws : score.losses) += a.distribution[i] * b.distribution[j];
  }
  return score;
}

std::vector<std::int64_t> duel_costs(const engine::TreeSummary& opponent) {
  std::vector<std::int64_t> costs;
  std::int64_t sooner = 0;
  std::int64_t later = opponent.secrets();
  for (const std::int64_t drawn : opponent.distribution) {
    later -= drawn;
    costs.push_back(sooner - later);
    sooner += drawn;
  }
  costs.push_back(sooner);
  return costs;
}

}  // namespace bullpen::strategies
