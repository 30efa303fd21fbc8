#pragma once

#include <functional>

#include "strategies/optimal/recursion/solver.hpp"

// The exact search improves a tree from the leaves up. Once a node's branches are the best, its own cost is a
// tight limit for every other guess, and all that is left is to refute them or to find one that is better.
// A subtree is replaced only by a strictly better one, so the tree is valid at every moment, and the result
// is the same on every run.
namespace bullpen::strategies::optimal {

// Turns a tree for `node` into a best one. `on_gain` hears of each saving, from any thread.
void search_exactly(Solver& solver, const Node& node, engine::StrategyTree& tree,
                    const std::function<void(Cost)>& on_gain);

}  // namespace bullpen::strategies::optimal
