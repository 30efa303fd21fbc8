#include "engine/strategy_tree.hpp"

#include <algorithm>
#include <numeric>

namespace bullpen::engine {
namespace {

void count_secrets(const StrategyTree& tree, const Costs& costs, std::size_t played, TreeSummary& summary) {
  if (tree.is_known) {
    (played == 0 ? summary.known_at_once : summary.distribution[played - 1]) += costs.weight(tree.guess);
  } else {
    if (summary.distribution.size() < ++played) summary.distribution.resize(played);
    summary.distribution[played - 1] += tree.wins ? costs.weight(tree.guess) : 0;
  }
  for (const StrategyTree& branch : tree.branches) count_secrets(branch, costs, played, summary);
}

void visit_plays(const StrategyTree& tree, std::vector<Turn>& turns, const PlayVisitor& visit) {
  if (tree.is_known) {
    for (const CodeId secret : tree.known_secrets()) visit(secret, turns);
    return;
  }
  turns.push_back({tree.guess, kWin});
  if (tree.wins) visit(tree.guess, turns);
  for (const StrategyTree& branch : tree.branches) {
    turns.back().reply = branch.after;
    visit_plays(branch, turns, visit);
  }
  turns.pop_back();
}

}  // namespace

StrategyTree StrategyTree::known(Secrets secrets) {
  StrategyTree leaf{.guess = secrets[0], .is_known = true};
  for (const CodeId secret : secrets.subspan(1)) leaf.branches.push_back({.guess = secret, .is_known = true});
  return leaf;
}

std::vector<CodeId> StrategyTree::known_secrets() const {
  std::vector<CodeId> secrets = {guess};
  for (const StrategyTree& alike : branches) secrets.push_back(alike.guess);
  return secrets;
}

const StrategyTree* StrategyTree::branch(Reply reply) const {
  const auto match = std::ranges::lower_bound(branches, reply, {}, &StrategyTree::after);
  return match != branches.end() && match->after == reply ? &*match : nullptr;
}

const StrategyTree* StrategyTree::follow(std::span<const Turn> turns) const {
  const StrategyTree* node = this;
  for (const Turn& turn : turns) {
    node = !node->is_known && node->guess == turn.guess ? node->branch(turn.reply) : nullptr;
    if (node == nullptr) break;
  }
  return node;
}

std::int64_t TreeSummary::secrets() const {
  return std::accumulate(distribution.begin(), distribution.end(), known_at_once);
}

std::int64_t TreeSummary::total() const {
  std::int64_t sum = 0;
  for (int guesses = 1; guesses <= worst(); ++guesses) sum += guesses * distribution[guesses - 1];
  return sum;
}

TreeSummary summarize(const StrategyTree& tree) { return summarize(tree, {}); }

TreeSummary summarize(const StrategyTree& tree, const Costs& costs) {
  TreeSummary summary;
  count_secrets(tree, costs, 0, summary);
  return summary;
}

void for_each_play(const StrategyTree& tree, const PlayVisitor& visit) {
  std::vector<Turn> turns;
  visit_plays(tree, turns, visit);
}

}  // namespace bullpen::engine
