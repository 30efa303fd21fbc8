#include "strategies/optimal/bounds/plain_scanner.hpp"

#include <bit>
#include <cmath>

namespace bullpen::strategies::optimal {

PlainScanner::PlainScanner(const SearchSpace& space, const WeightedCost& measure, const Pruning& pruning)
    : Scanner(space, measure, pruning), costs_(measure), split_(space) {}

template <class Visit>
void PlainScanner::for_each_guess(const Node& node, const std::vector<Candidate>& listed, Visit visit) {
  shortlist_.start(node, listed);
  shortlist_.add_whole_pool();
  const Cost charge = costs_.charge(node);
  for (engine::TileLanes tile; (tile = shortlist_.take_tile()).lanes != 0;) {
    for (std::uint64_t lanes = tile.lanes; lanes != 0; lanes &= lanes - 1) {
      const engine::Column guess = pool_.guess_at(node, tile.first + std::countr_zero(lanes));
      if (!shortlist_.is_distinct(guess)) continue;
      pool_.spend(node, tuning::kTilesForAScoredGuess);
      split_.assign(node, guess);
      if (split_.parts()[0].size < node.size() && !visit(guess, charge + costs_.count_parts(split_))) return;
    }
  }
}

Bound PlainScanner::scan(const Node& node, Cost /*enough*/, Cost known) {
  Bound best{kImpossible, Stage::exact};
  for_each_guess(node, {}, [&](engine::Column /*guess*/, Cost bound) {
    // A guess whose parts are all settled reaches its bound.
    const bool is_ending =
        pruning_.endings && std::ranges::all_of(split_.parts(), &Bound::exact, &Part::bound);
    if (bound < best.cost) best = {bound, is_ending ? Stage::exact : Stage::scanned};
    return best.cost > known;
  });
  if (best.cost > costs_.ceiling(node)) return {kImpossible, Stage::exact};
  counters.note(Technique::endings, best.exact());
  return best;
}

// Bounds tell little of a large part, and sizes nothing of the weights within it, so both count. The likely
// total breaks ties, so a tree stays short where further guesses cost nothing.
std::int32_t PlainScanner::estimate_of_split(const Node& node, Cost bound) {
  const auto likely_guesses = [&](std::size_t secrets) {
    return 1 + static_cast<double>(costs_.estimate(secrets)) / tuning::kEstimateUnit /
                   static_cast<double>(secrets);
  };
  double cost = static_cast<double>(bound);
  double guesses = 0;
  for (Part& part : split_.parts()) {
    cost += costs_.weight_of(split_.secrets_of(part)) * costs_.price_between(node, likely_guesses(part.size));
    guesses += part.size * likely_guesses(part.size);
  }
  const double most =
      2 * costs_.weight_of(node.secrets) * costs_.price_between(node, 2 * likely_guesses(node.size()) + 2);
  return Candidate::estimate_of(cost / std::max(1.0, most), guesses / static_cast<double>(node.size()));
}

void PlainScanner::list_candidates(const Node& node, Cost low, Cost high,
                                   std::vector<Candidate>& candidates) {
  candidates.clear();
  high = std::min(high, costs_.ceiling(node) + 1);
  for_each_guess(node, candidates, [&](engine::Column guess, Cost bound) {
    if (bound >= low && bound < high) candidates.push_back({estimate_of_split(node, bound), guess, bound});
    return true;
  });
}

}  // namespace bullpen::strategies::optimal
