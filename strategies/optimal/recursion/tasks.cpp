#include "strategies/optimal/recursion/tasks.hpp"
#include "strategies/optimal/recursion/solver.hpp"
#include "strategies/optimal/tuning.hpp"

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
  // Each thread that joins calls `work` once.
  TaskLoop(std::size_t count, const std::function<void(const NextTask&)>& work)
      : work_(work), end_(count), vacancies_(tbb::this_task_arena::max_concurrency() - 1) {}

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
    try {
      work_([this] {
        const std::size_t task = next_++;
        return task < end_ ? std::optional(task) : std::nullopt;
      });
    } catch (...) {
      next_ = end_;
      throw;
    }
  }

  const std::function<void(const NextTask&)>& work_;
  std::atomic<std::size_t> next_ = 0;
  const std::size_t end_;
  std::atomic<int> vacancies_;
};

}  // namespace

void take_tasks(std::size_t count, const std::function<void(const NextTask&)>& work) {
  if (count == 0) return;
  ChainMeter* const meter = active_meter;
  if (meter == nullptr) return TaskLoop(count, work).run();

  // Threads would each do the steps before the first task at once, so those count in every task's chain.
  std::size_t next = 0;
  double before = 0;
  double sum = 0;
  double longest = 0;
  work([&] {
    const double chain = meter->chain_seconds() - before;
    before += chain;
    if (next > 0) {
      sum += chain;
      longest = std::max(longest, chain);
    }
    return next < count ? std::optional(next++) : std::nullopt;
  });
  meter->overlap_seconds_ += sum - longest;
}

void run_tasks(std::size_t count, const std::function<void(std::size_t)>& task) {
  take_tasks(count, [&](const NextTask& next) {
    while (const std::optional<std::size_t> i = next()) task(*i);
  });
}

void run_tasks(Solver& solver, std::size_t count, const std::function<void(Worker&, std::size_t)>& task) {
  take_tasks(count, [&](const NextTask& next) {
    const Solver::Lease worker(solver);
    while (const std::optional<std::size_t> i = next()) task(*worker, *i);
  });
}

bool plans_for_many_threads(int processes) {
  return active_meter != nullptr ||
         processes * tbb::this_task_arena::max_concurrency() >= tuning::kManyThreads;
}

ChainMeter::ChainMeter() : start_(now()) { active_meter = this; }
ChainMeter::~ChainMeter() { active_meter = nullptr; }
double ChainMeter::work_seconds() const { return now() - start_; }

}  // namespace bullpen::strategies::optimal
