#include "strategies/optimal/weighted_cost.hpp"

#include <cassert>

#include "strategies/optimal/recursion/split.hpp"

namespace bullpen::strategies::optimal {

using engine::cut_off;

WeightedCost::WeightedCost(const engine::Game& game, const Pruning& pruning)
    : Measure(game, {.asks_quotas = true, .parts_side_by_side = true}),
      costs_(game.costs()),
      pruning_(pruning),
      weights_(game.codes().size()),
      steady_from_(engine::kMaxGuesses) {
  for (const engine::CodeId secret : game.secrets())
    weights_[secret] = static_cast<double>(costs_.weight(secret));
  for (int guesses = 0; guesses <= engine::kMaxGuesses + 1; ++guesses)
    shifted_.push_back(static_cast<double>(costs_.shifted(guesses)));
  const auto step_after = [this](int played) { return costs_.shifted(played + 1) - costs_.shifted(played); };
  for (--steady_from_; steady_from_ > 0 && step_after(steady_from_ - 1) == step_after(steady_from_);)
    --steady_from_;
}

double WeightedCost::weight_of(engine::Secrets secrets) const {
  double sum = 0;
  for (const engine::CodeId secret : secrets) sum += weights_[secret];
  return sum;
}

Cost WeightedCost::charge(const Node& node) const {
  return cut_off(weight_of(node.secrets) * price(node, 1));
}

Cost WeightedCost::cost_of(const engine::StrategyTree& tree, const Node& node) const {
  const engine::TreeSummary summary = engine::summarize(tree, costs_);
  return summary.worst() > node.depth ? kImpossible : costs_.further(summary.distribution, node.played);
}

// The secrets might all weigh nothing.
Cost WeightedCost::size_bound(std::size_t secrets, int depth, std::size_t most_parts) const {
  return secrets > capacity(depth, most_parts) ? kImpossible : 0;
}

Cost WeightedCost::ceiling(const Node& node) const {
  const double most = weight_of(node.secrets) * price(node, std::min<std::size_t>(node.depth, node.size()));
  return std::min(kImpossible - 1, cut_off(most));
}

Bound WeightedCost::count(const Node& node) const {
  assert(
      std::ranges::is_sorted(node.secrets, std::greater<>(), [this](auto secret) { return weight(secret); }));
  if (node.size() > capacity(node.depth, node.most_parts)) return {kImpossible, Stage::exact};
  double sum = 0;
  std::size_t placed = 0;
  for (int guesses = 1; placed < node.size(); ++guesses) {
    const std::size_t end = std::min(node.size(), capacity(guesses, node.most_parts));
    sum += weight_of(node.secrets.subspan(placed, end - placed)) * price(node, guesses);
    placed = end;
  }
  // Guessing the secrets in turn reaches the bound if none that weighs anything pays more than the second.
  const auto has_weight = [this](engine::CodeId secret) { return weight(secret) > 0; };
  const auto is_free = [&] {
    const auto paying = std::ranges::partition_point(node.secrets, has_weight) - node.secrets.begin();
    return binding_depth(node) == kUnlimited && price(node, paying) <= price(node, 2);
  };
  if (node.size() <= 2 || (pruning_.endings && is_free())) return {cut_off(sum), Stage::exact};
  return {pruning_.size_bounds ? cut_off(sum) : 0, Stage::rough};
}

Cost WeightedCost::count_parts(Split& split) const {
  Cost sum = 0;
  for (Part& part : split.parts()) {
    part.bound = count(split.loose_child(part));
    sum = std::min(kImpossible, sum + part.bound.cost);
  }
  return sum;
}

Key WeightedCost::key(const Node& node, std::uint64_t width) const {
  const std::uint64_t depth = binding_depth(node) == kUnlimited ? 0 : node.depth;
  return Key::of(Key::Tag::weighted, width << 24 | depth << 12 | std::min(node.played, steady_from_));
}

// The two heaviest are left out, since a search seldom moves them.
double WeightedCost::step_cost(const Node& node) const {
  double sum = 0;
  for (std::size_t i = 2; i < node.size(); ++i) {
    const auto guesses = static_cast<std::size_t>(likely_guesses(i));
    sum += weight(node.secrets[i]) * (price(node, guesses + 1) - price(node, guesses));
  }
  return std::max(sum / static_cast<double>(std::max<std::size_t>(node.size(), 3) - 2),
                  tuning::kLeastStepCost);
}

}  // namespace bullpen::strategies::optimal
