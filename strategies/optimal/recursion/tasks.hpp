#pragma once

#include <cstddef>
#include <functional>
#include <optional>

// All the search's parallelism goes through here. A refutation is sound only if every guess was tried, so no
// task is ever dropped in silence, as it would be by a oneTBB loop that gets cancelled.
namespace bullpen::strategies::optimal {

class Solver;
class Worker;

// Hands out the tasks from 0 to below `count`, to as many threads as are free. Each of those calls `work`,
// which must do the tasks that `next` gives until it gives none. Tasks start in order, since the early ones
// are the promising ones. If one throws, so does this, and it never returns with a task left out.
using NextTask = std::function<std::optional<std::size_t>()>;
void take_tasks(std::size_t count, const std::function<void(const NextTask& next)>& work);
// The same with a call for each task, and then also with a worker for each thread.
void run_tasks(std::size_t count, const std::function<void(std::size_t)>& task);
void run_tasks(Solver& solver, std::size_t count, const std::function<void(Worker&, std::size_t)>& task);

// Whether a search that starts here, in so many processes, should do some more work in all to keep many
// threads busy. No result depends on it.
bool plans_for_many_threads(int processes);

// Measures the work and the span (the longest chain of tasks) of the searches that this thread runs during
// its lifetime. Their ratio is how many cores a search could use. It needs a run with one thread, which then
// follows the plan for many.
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
  friend void take_tasks(std::size_t, const std::function<void(const NextTask&)>&);
  double start_;
  double overlap_seconds_ = 0;
};

}  // namespace bullpen::strategies::optimal
