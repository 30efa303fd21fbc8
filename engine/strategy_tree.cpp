#include "engine/strategy_tree.hpp"

#include <algorithm>
#include <numeric>

namespace bullpen::engine {
namespace {

void count_wins(const StrategyTree& tree, const Costs& costs, std::size_t depth,
                std::vector<std::int64_t>& distribution) {
  if (distribution.size() <= depth) distribution.resize(depth + 1);
  distribution[depth] += tree.wins ? costs.weight(tree.guess) : 0;
  for (const StrategyTree& branch : tree.branches) count_wins(branch, costs, depth + 1, distribution);
}

void visit_plays(const StrategyTree& tree, std::vector<Turn>& turns,
                 const std::function<void(std::span<const Turn>)>& visit) {
  turns.push_back({tree.guess, kWin});
  if (tree.wins) visit(turns);
  for (const StrategyTree& branch : tree.branches) {
    turns.back().reply = branch.after;
    visit_plays(branch, turns, visit);
  }
  turns.pop_back();
}

}  // namespace

const StrategyTree* StrategyTree::branch(Reply reply) const {
  const auto match = std::ranges::lower_bound(branches, reply, {}, &StrategyTree::after);
  return match != branches.end() && match->after == reply ? &*match : nullptr;
}

const StrategyTree* StrategyTree::follow(std::span<const Turn> turns) const {
  const StrategyTree* node = this;
  for (const Turn& turn : turns) {
    node = node->guess == turn.guess ? node->branch(turn.reply) : nullptr;
    if (node == nullptr) break;
  }
  return node;
}

std::int64_t TreeSummary::secrets() const {
  return std::accumulate(distribution.begin(), distribution.end(), std::int64_t{0});
}

std::int64_t TreeSummary::total() const {
  std::int64_t sum = 0;
  for (int guesses = 1; guesses <= worst(); ++guesses) sum += guesses * distribution[guesses - 1];
  return sum;
}

TreeSummary summarize(const StrategyTree& tree) { return summarize(tree, {}); }

TreeSummary summarize(const StrategyTree& tree, const Costs& costs) {
  TreeSummary summary;
  count_wins(tree, costs, 0, summary.distribution);
  return summary;
}

void for_each_play(const StrategyTree& tree, const std::function<void(std::span<const Turn>)>& visit) {
  std::vector<Turn> turns;
  visit_plays(tree, turns, visit);
}

}  // namespace bullpen::engine
