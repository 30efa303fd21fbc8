#pragma once

#include <chrono>
#include <functional>
#include <span>
#include <vector>

#include "strategies/optimal/recursion/solver.hpp"
#include "strategies/optimal/team/stolen_tasks.hpp"

// The tasks at one node that other processes may steal. Each task is taken just once, by a thread of this
// process or by a thief, and the node waits for the results of all thieves. So no task is left out, as in
// run_tasks.
namespace bullpen::strategies::optimal {

// Answers `count` tasks' questions on as many threads as are free, and in other processes if there are any. A
// task that poses none is done. Both functions must be quick, and any thread may call them.
void share_questions(Solver& solver, const Node& node, std::size_t count,
                     const std::function<std::optional<Question>(std::size_t)>& pose,
                     const std::function<void(const Question&)>& take_answer);
// Likewise Worker::try_candidate for each guess. `origin` is given for guesses that were stolen.
void share_guesses(Solver& solver, const Node& node, std::span<const Candidate> guesses, Cost floor,
                   std::atomic<Cost>& limit, Id origin = 0);

// The thief's side: runs the tasks, and leaves the results in their limit and their answers.
void run_stolen(Solver& solver, StolenTasks& stolen);

// A limit that all who hold guesses of that origin may take over.
struct LoweredLimit {
  Id origin;
  Cost limit;
};

class SharedTasks {
 public:
  SharedTasks(Solver& own_solver, const Node& own_node, std::size_t count)
      : solver(own_solver), node(own_node), taken(count) {}
  virtual ~SharedTasks() = default;

  bool take(std::size_t task) { return !taken[task].exchange(true); }
  virtual void run(Worker& worker, std::size_t task) = 0;
  // Takes some of the tasks that are left, if any are.
  virtual void give_to_thief(StolenTasks& stolen) = 0;
  virtual void take_results(Cost limit, const std::vector<Question>& answered) = 0;
  // For tasks that have a limit in common: what other processes have not yet heard, and what they tell.
  virtual std::optional<LoweredLimit> limit_to_send() { return std::nullopt; }
  virtual void receive_limit(LoweredLimit /*lowered*/) {}

  Solver& solver;
  const Node& node;
  std::vector<std::atomic<bool>> taken;  // by task
  Id id = 0;
  std::vector<int> thieves;  // whose results are still to come
  std::chrono::steady_clock::time_point opened = std::chrono::steady_clock::now();
};

}  // namespace bullpen::strategies::optimal
