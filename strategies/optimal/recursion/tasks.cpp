#include "strategies/optimal/recursion/tasks.hpp"

#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <chrono>

namespace bullpen::strategies::optimal {
namespace {

thread_local ChainMeter* active_meter = nullptr;

double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// The threads that take tasks from one counter. Each first spawns a job for two more threads to join, so that
// no jobs pile up while all threads are busy elsewhere.
class TaskLoop {
 public:
  TaskLoop(Solver& solver, std::size_t first, std::size_t end,
           const std::function<void(Worker&, std::size_t)>& task)
      : solver_(solver),
        task_(task),
        next_(first),
        end_(end),
        vacancies_(tbb::this_task_arena::max_concurrency() - 1) {}

  void run() {
    if (vacancies_ == 0 || next_ + 1 >= end_) return work();
    // Isolated: if an outer group's cancellation reached this one,
    // its wait would return with guesses untried.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::task_group group(context);
    group.run_and_wait([&] { join(group); });
  }

 private:
  void join(tbb::task_group& group) {
    for (int i = 0; i < 2 && next_ + 1 < end_ && vacancies_-- > 0; ++i)
      group.run([this, &group] { join(group); });
    if (next_ < end_) work();
  }

  void work() {
    const Solver::Lease worker(solver_);
    try {
      for (std::size_t i = 0; (i = next_++) < end_;) task_(*worker, i);
    } catch (...) {
      next_ = end_;
      throw;
    }
  }

  Solver& solver_;
  const std::function<void(Worker&, std::size_t)>& task_;
  std::atomic<std::size_t> next_;
  const std::size_t end_;
  std::atomic<int> vacancies_;
};

}  // namespace

void run_tasks(Solver& solver, std::size_t first, std::size_t end,
               const std::function<void(Worker&, std::size_t)>& task) {
  if (first >= end) return;
  ChainMeter* const meter = active_meter;
  if (meter == nullptr) return TaskLoop(solver, first, end, task).run();

  const Solver::Lease worker(solver);
  double sum = 0;
  double longest = 0;
  for (std::size_t i = first; i < end; ++i) {
    const double before = meter->chain_seconds();
    task(*worker, i);
    const double chain = meter->chain_seconds() - before;
    sum += chain;
    longest = std::max(longest, chain);
  }
  meter->overlap_seconds_ += sum - longest;
}

ChainMeter::ChainMeter() : start_(now()) { active_meter = this; }
ChainMeter::~ChainMeter() { active_meter = nullptr; }
double ChainMeter::work_seconds() const { return now() - start_; }

}  // namespace bullpen::strategies::optimal
