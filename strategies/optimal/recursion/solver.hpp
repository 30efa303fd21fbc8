#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/strategy_tree.hpp"
#include "strategies/optimal/search_space.hpp"

// From costs to trees. The recursion keeps no guesses, only bounds. A tree is built afterwards: at each node
// the guesses are tried in a fixed order until one reaches the known cost. So the tree depends on the game
// alone, and not on threads, the memo or a resumption.
namespace bullpen::strategies::optimal {

class Worker;

// Minimises one measure over the nodes of a search space. With a width it tries only that many guesses a
// node, so its "least" costs are upper bounds, though still the same on every run. Its members may be called
// from many threads, and throw Stopped when the space's heartbeat does.
class Solver {
 public:
  Solver(SearchSpace& space, const Measure& measure, std::optional<int> width = std::nullopt);
  ~Solver();

  SearchSpace& space() const { return space_; }
  const Measure& measure() const { return measure_; }
  std::optional<int> width() const { return width_; }

  // The node's least cost if that is below `limit`; otherwise a lower bound that is at least `limit`.
  Cost solve(const Node& node, Cost limit);
  // The most promising guess among those that reach the node's least cost, `cost`.
  engine::Column best_guess(const Node& node, Cost cost);
  // The tree of such guesses.
  engine::StrategyTree best_tree(const Node& node, Cost cost);
  // A lower bound from looking two guesses ahead and from the memo if it `recalls`, without a search.
  Cost lower_bound(const Node& node, bool recalls = true);

  // Lends a worker, with its buffers, to one task. Each thread keeps its own, so this takes no lock. It may
  // need several, because a thread that waits inside one task may start another.
  class Lease {
   public:
    explicit Lease(Solver& solver);
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease();
    Worker* operator->() const { return worker_.get(); }
    Worker& operator*() const { return *worker_; }

   private:
    std::vector<std::unique_ptr<Worker>>& idle_;
    std::unique_ptr<Worker> worker_;
  };

 private:
  SearchSpace& space_;
  const Measure& measure_;
  std::optional<int> width_;
  struct IdleWorkers;
  const std::unique_ptr<IdleWorkers> idle_workers_;
};

}  // namespace bullpen::strategies::optimal
