#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "engine/trees/strategy_tree.hpp"
#include "strategies/optimal/search_space.hpp"

namespace bullpen::strategies::optimal {

// The width of the search that gives the exact one its limits. Wider costs more than tighter limits save.
inline constexpr int kOpeningWidth = 2;

class Worker;

// Minimises one measure over the nodes of a search space. With a width it tries only that many guesses a
// node, so its "least" costs are upper bounds, though still the same on every run. Its members may be called
// from many threads, and throw Stopped when the space's heartbeat does.
class Solver {
 public:
  Solver(SearchSpace& space, Measure measure, std::optional<int> width = std::nullopt);
  ~Solver();

  SearchSpace& space() const { return space_; }
  const CostModel& model() const { return model_; }
  std::optional<int> width() const { return width_; }

  // The node's least cost if that is below `limit`; otherwise a lower bound that is at least `limit`.
  Cost solve(const Node& node, Cost limit);
  // The most promising guess among those that reach the node's least cost, `cost`.
  engine::Column best_guess(const Node& node, Cost cost);
  // The tree of such guesses. It depends on the node alone,
  // not on the memo or the order in which threads ran.
  engine::StrategyTree best_tree(const Node& node, Cost cost);
  // A lower bound from looking two guesses ahead and from the memo, without a search.
  Cost lower_bound(const Node& node);

  // Scratch space for one task. A thread that waits may run other tasks, so it cannot belong to the thread.
  class Lease {
   public:
    explicit Lease(Solver& solver);
    Lease(const Lease&) = delete;
    Lease& operator=(const Lease&) = delete;
    ~Lease();
    Worker* operator->() const { return worker_.get(); }
    Worker& operator*() const { return *worker_; }

   private:
    Solver& solver_;
    std::unique_ptr<Worker> worker_;
  };

 private:
  SearchSpace& space_;
  CostModel model_;
  std::optional<int> width_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Worker>> idle_workers_;
};

}  // namespace bullpen::strategies::optimal
