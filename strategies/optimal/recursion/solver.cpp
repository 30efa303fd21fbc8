#include "strategies/optimal/recursion/solver.hpp"

#include <oneapi/tbb/enumerable_thread_specific.h>

#include <cassert>
#include <stdexcept>

#include "strategies/optimal/recursion/tasks.hpp"
#include "strategies/optimal/recursion/worker.hpp"

namespace bullpen::strategies::optimal {

struct Solver::IdleWorkers : tbb::enumerable_thread_specific<std::vector<std::unique_ptr<Worker>>> {};

Solver::Solver(SearchSpace& space, const Measure& measure, std::optional<int> width)
    : space_(space), measure_(measure), width_(width), idle_workers_(std::make_unique<IdleWorkers>()) {}

Solver::~Solver() = default;

Solver::Lease::Lease(Solver& solver) : idle_(solver.idle_workers_->local()) {
  if (idle_.empty()) idle_.push_back(std::make_unique<Worker>(solver));
  worker_ = std::move(idle_.back());
  idle_.pop_back();
}

Solver::Lease::~Lease() {
  worker_->report_counts();
  if (worker_->is_worth_keeping()) idle_.push_back(std::move(worker_));
}

Cost Solver::solve(const Node& node, Cost limit) { return Lease(*this)->solve(node, limit); }

engine::Column Solver::best_guess(const Node& node, Cost cost) {
  if (node.forced) return *node.forced;
  if (node.size() <= 2 && space_.game.rules().has_wins())
    return space_.table.column_of(space_.costs.weights.empty() ? std::ranges::min(node.secrets)
                                                               : node.secrets[0]);
  if (node.size() <= 2) {
    engine::CodeId guess = 0;
    while (!space_.game.splits(node.secrets, guess)) ++guess;
    return space_.table.column_of(guess);
  }
  const Lease worker(*this);
  std::vector<Candidate> candidates;
  const std::atomic<Cost> limit = cost + 1;
  const auto first_to_reach = [&]() -> const Candidate* {
    // The first few nearly always hold the answer, so the rest are sorted only on demand.
    constexpr std::size_t kFirstFew = tuning::kSortedCandidates;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      if (i == 0 || i == kFirstFew) put_best_first(candidates, i == 0 ? kFirstFew : candidates.size());
      if (worker->try_guess(node, candidates[i].guess, limit) <= cost) return &candidates[i];
    }
    return nullptr;
  };
  worker->list_guesses(node, limit, candidates);
  if (const Candidate* best = first_to_reach()) return best->guess;
  // A cost that was settled without a search may need a guess beyond the width.
  worker->list_all_guesses(node, limit, candidates);
  if (const Candidate* best = first_to_reach()) return best->guess;
  throw std::logic_error("no guess reaches a cost that the search had found");
}

engine::StrategyTree Solver::best_tree(const Node& node, Cost cost) {
  if (space_.ends_known && node.size() == 1)
    return engine::StrategyTree::known(space_.game.class_of(node.secrets[0]));
  check_not_too_deep(node);
  const engine::Column guess = best_guess(node, cost);
  engine::StrategyTree tree{.guess = space_.table.guess_at(guess), .wins = true};
  if (node.size() == 1 && tree.guess == node.secrets[0]) return tree;

  const std::vector<engine::Part> parts = space_.game.split(node.secrets, tree.guess);
  tree.wins = parts.front().reply == engine::kWin;
  tree.branches.resize(parts.size() - (tree.wins ? 1 : 0));
  const auto grow = [&](Worker& worker, std::size_t i) {
    const engine::Part& part = parts[i + (tree.wins ? 1 : 0)];
    AllowedGuesses allowed;
    const Node child = space_.child_of(node, {tree.guess, part.reply}, part.secrets, allowed);
    tree.branches[i] = best_tree(child, worker.solve(child, cost + 1));
    tree.branches[i].after = part.reply;
  };
  if (node.size() >= tuning::kLeastSecretsForThreads) {
    run_tasks(*this, tree.branches.size(), grow);
  } else {
    const Lease worker(*this);
    for (std::size_t i = 0; i < tree.branches.size(); ++i) grow(*worker, i);
  }
  assert(measure_.cost_of(tree, node) <= cost &&
         (engine::summarize(tree).secrets() == std::ssize(node.secrets) || !space_.game.alike().empty()));
  return tree;
}

Cost Solver::lower_bound(const Node& node, bool recalls) {
  constexpr std::size_t kMostGuesses = tuning::kGuessesForLowerBound;  // the rest keep their size bounds
  const Lease worker(*this);
  // A large set's scan would only list its guesses once more.
  const Bound own =
      worker->cached().quick_bound(node, recalls, worker->cached().scanner().scans_quickly(node));
  if (node.depth == 0 || (own.exact() && !node.forced)) return own.cost;

  std::vector<Candidate> candidates = {{0, node.forced.value_or(0), 0}};
  if (!node.forced) worker->list_all_guesses(node, kImpossible, candidates);
  std::stable_sort(candidates.begin(), candidates.end(),
                   [](const Candidate& a, const Candidate& b) { return a.bound < b.bound; });
  std::atomic<Cost> least = candidates.size() > kMostGuesses ? candidates[kMostGuesses].bound : kImpossible;
  run_tasks(std::min(candidates.size(), kMostGuesses), [&](std::size_t i) {
    if (candidates[i].bound >= least) return;
    const engine::CodeId guess = space_.table.guess_at(candidates[i].guess);
    std::vector<engine::Part> parts = space_.game.split(node.secrets, guess);
    if (parts.front().reply == engine::kWin) parts.erase(parts.begin());
    // The total starts from counting, so that the scans can end once this guess is not the least.
    const auto counted = [&](const engine::Part& part) {
      return measure_.count(node.child(part.secrets)).cost;
    };
    std::atomic<Cost> total = measure_.charge(node);
    for (const engine::Part& part : parts) total = std::min(kImpossible, total + counted(part));
    run_tasks(*this, parts.size(), [&](Worker& helper, std::size_t p) {
      if (total >= least) return;
      AllowedGuesses allowed;
      const Node child = space_.child_of(node, {guess, parts[p].reply}, parts[p].secrets, allowed);
      total += helper.cached().quick_bound(child, recalls).cost - counted(parts[p]);
    });
    lower_to(least, total);
  });
  return std::max<Cost>(own.cost, least);
}

}  // namespace bullpen::strategies::optimal
