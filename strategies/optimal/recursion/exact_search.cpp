#include "strategies/optimal/recursion/exact_search.hpp"

#include <cassert>

#include "strategies/optimal/recursion/tasks.hpp"
#include "strategies/optimal/recursion/worker.hpp"

namespace bullpen::strategies::optimal {

void search_exactly(Solver& solver, const Node& node, engine::StrategyTree& tree,
                    const std::function<void(Cost)>& on_gain) {
  const SearchSpace& space = solver.space();
  const Measure& measure = solver.measure();
  if (measure.cost_of(tree, node) == measure.count(node).cost) return;

  std::vector<engine::Part> parts = space.game.split(node.secrets, tree.guess);
  if (tree.wins) parts.erase(parts.begin());
  assert(!solver.width() && parts.size() == tree.branches.size());
  const auto improve_branch = [&](std::size_t i) {
    AllowedGuesses allowed;
    search_exactly(solver, space.child_of(node, {tree.guess, parts[i].reply}, parts[i].secrets, allowed),
                   tree.branches[i], on_gain);
  };
  if (node.size() >= tuning::kLeastSecretsForThreads) {
    run_tasks(parts.size(), improve_branch);
  } else {
    for (std::size_t i = 0; i < parts.size(); ++i) improve_branch(i);
  }
  if (node.forced) return;

  const Cost cost = measure.cost_of(tree, node);
  const Cost least = Solver::Lease(solver)->improve_on(node, cost);
  if (least == cost) return;
  engine::StrategyTree better = solver.best_tree(node, least);
  assert(least < cost && measure.cost_of(better, node) == least);
  better.after = tree.after;
  tree = std::move(better);
  on_gain(cost - least);
}

}  // namespace bullpen::strategies::optimal
