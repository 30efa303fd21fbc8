#include "strategies/optimal/weighted_cost.hpp"

#include <cassert>

#include "strategies/optimal/recursion/split.hpp"

namespace bullpen::strategies::optimal {

using engine::cut_off;

namespace {

// The least sum of weight times depth in a tree whose nodes have at most so many branches. `queue` comes in
// with the weights, the lightest first. Each node joins the lightest that are left, and the first only so
// many that all later ones are full. The nodes come out in order of weight, and so form a second queue behind
// the first.
double huffman_sum(std::vector<double>& queue, std::size_t branches) {
  const std::size_t leaves = queue.size();
  double sum = 0;
  std::size_t leaf = 0;
  std::size_t node = leaves;
  for (std::size_t count = (leaves - 2) % (branches - 1) + 2; leaf < leaves || node + 1 < queue.size();
       count = branches) {
    double joined = 0;
    while (count-- > 0)
      joined +=
          queue[leaf < leaves && (node == queue.size() || queue[leaf] <= queue[node]) ? leaf++ : node++];
    queue.push_back(joined);
    sum += joined;
  }
  return sum;
}

}  // namespace

WeightedCost::WeightedCost(const engine::Game& game, engine::Costs costs, const Pruning& pruning)
    : Measure(game, {.asks_quotas = true, .parts_side_by_side = true}),
      costs_(std::move(costs)),
      pruning_(pruning),
      ends_known_(game.rules().ending == engine::Ending::known),
      weights_(game.id_count()),
      least_steps_(engine::kMaxGuesses + 1),
      steady_from_(engine::kMaxGuesses) {
  for (const engine::CodeId secret : game.secrets())
    weights_[secret] = static_cast<double>(costs_.weight(secret));
  for (int guesses = 0; guesses <= engine::kMaxGuesses + 1; ++guesses)
    shifted_.push_back(static_cast<double>(costs_.shifted(guesses)));
  const auto step_after = [this](int played) { return costs_.shifted(played + 1) - costs_.shifted(played); };
  for (--steady_from_; steady_from_ > 0 && step_after(steady_from_ - 1) == step_after(steady_from_);)
    --steady_from_;
  std::int64_t least = engine::kCostLimit;
  for (int played = engine::kMaxGuesses; played-- > 0;) {
    least = std::min(least, step_after(played));
    least_steps_[played] = static_cast<double>(least);
  }
}

std::unique_ptr<WeightedCost> WeightedCost::of_late_secrets(const engine::Game& game,
                                                            std::vector<std::int64_t> weights,
                                                            const Pruning& pruning) {
  engine::Costs costs{std::move(weights), std::vector<std::int64_t>(engine::kMaxGuesses)};
  costs.by_guesses.back() = 1;
  auto measure = std::make_unique<WeightedCost>(game, std::move(costs), pruning);
  measure->counts_late_ = true;
  return measure;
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
  return summary.worst() > node.depth ? kImpossible : costs_.further(summary.distribution, played(node));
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
  if (ends_known_) return count_leaves(node);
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

Bound WeightedCost::count_leaves(const Node& node) const {
  if (node.size() == 1) return {0, Stage::exact};
  const std::size_t branches = capacity(1, node.most_parts);
  double sum = 0;
  double depths = 0;
  std::size_t placed = 0;
  for (int guesses = 1; placed < node.size(); ++guesses) {
    const std::size_t places = capacity(guesses, node.most_parts);
    const std::size_t end = node.size() <= places ? node.size() : places - 1;
    const double weight = weight_of(node.secrets.subspan(placed, end - placed));
    sum += weight * price(node, guesses);
    depths += weight * guesses;
    placed = end;
  }
  // Telling the secrets apart one by one reaches the bound if the guesses after the first add nothing.
  const bool is_free = binding_depth(node) == kUnlimited && price(node, node.size() - 1) == price(node, 1);
  if (node.size() == 2 || (pruning_.endings && is_free)) return {cut_off(sum), Stage::exact};
  if (!pruning_.size_bounds) return {0, Stage::rough};

  const double least_step = least_steps_[std::min(played(node), engine::kMaxGuesses)];
  if (node.size() > branches && least_step > 0) {
    thread_local std::vector<double> queue;
    queue.clear();
    for (std::size_t i = node.size(); i-- > 0;) queue.push_back(weight(node.secrets[i]));
    sum += least_step * std::max(0.0, huffman_sum(queue, branches) - depths);
  }
  return {cut_off(sum), Stage::rough};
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
  return Key::of(Key::Tag::weighted, width << 24 | depth << 12 | std::min(played(node), steady_from_) |
                                         (counts_late_ ? 1 << 23 : 0));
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
