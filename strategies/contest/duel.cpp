#include "strategies/contest/duel.hpp"

namespace bullpen::strategies {

DuelScore duel(const engine::TreeSummary& a, const engine::TreeSummary& b) {
  DuelScore score;
  for (int i = 0; i < a.worst(); ++i) {
    for (int j = 0; j < b.worst(); ++j) {
      (i < j ? score.wins : i == j ? score.draws : score.losses) += a.distribution[i] * b.distribution[j];
    }
  }
  return score;
}

}  // namespace bullpen::strategies
