#pragma once

#include <cstddef>
#include <functional>

#include "strategies/optimal/recursion/solver.hpp"

// All the search's parallelism goes through here. A refutation is sound only if every guess was tried, so no
// task is ever dropped in silence, as it would be by a oneTBB loop that gets cancelled.
namespace bullpen::strategies::optimal {

// Runs task(worker, i) for each i from `first` to below `end`, on as many threads as are free. Tasks start in
// order, since the early ones are the promising ones. If one throws, so does this, and it never returns with
// a task left out.
void run_tasks(Solver& solver, std::size_t first, std::size_t end,
               const std::function<void(Worker&, std::size_t)>& task);

// Measures the work and the span (the longest chain of tasks) of the searches that this thread runs during
// its lifetime. Their ratio is how many cores a search could use. It needs a run with one thread.
class ChainMeter {
 public:
  ChainMeter();
  ChainMeter(const ChainMeter&) = delete;
  ChainMeter& operator=(const ChainMeter&) = delete;
  ~ChainMeter();

  // The time since construction, and that of the longest chain of tasks that wait for one another.
  double work_seconds() const;
  double chain_seconds() const { return work_seconds() - overlap_seconds_; }

 private:
  friend void run_tasks(Solver&, std::size_t, std::size_t, const std::function<void(Worker&, std::size_t)>&);
  double start_;
  double overlap_seconds_ = 0;
};

}  // namespace bullpen::strategies::optimal
