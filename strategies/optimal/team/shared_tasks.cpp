#include "strategies/optimal/team/shared_tasks.hpp"

#include "strategies/optimal/recursion/tasks.hpp"
#include "strategies/optimal/recursion/worker.hpp"
#include "strategies/optimal/team/scheduler.hpp"

namespace bullpen::strategies::optimal {
namespace {

void answer(Worker& worker, const Solver& solver, const Node& node, Question& question) {
  SearchSpace& space = solver.space();
  if (question.part) {
    Split split(space);
    split.assign(node, question.guess);
    question.answer = worker.solve(
        split.child(*std::ranges::find(split.parts(), *question.part, &Part::reply)), question.limit);
    return;
  }
  // Without a limit on the cost, counting the secrets that are late refutes a guess far sooner.
  question.is_infeasible =
      question.limit == kImpossible && node.depth != kUnlimited && !solver.width() &&
      Solver(space, *space.late).solve({node.secrets, node.depth + 1, node.allowed, question.guess}, 1) > 0;
  const std::atomic<Cost> fixed = question.limit;
  const std::atomic<Cost>& limit = question.falling_limit != nullptr ? *question.falling_limit : fixed;
  question.answer = question.is_infeasible ? kImpossible : worker.try_guess(node, question.guess, limit);
  question.limit = limit;
}

struct SharedQuestions final : SharedTasks {
  using SharedTasks::SharedTasks;

  void run(Worker& worker, std::size_t task) override {
    std::optional<Question> question = pose(task);
    if (!question) return;
    question->task = task;
    answer(worker, solver, node, *question);
    take_answer(*question);
  }

  // The first tasks are the heavy ones, so a thief gets just one of those, and several of the later ones.
  void give_to_thief(StolenTasks& stolen) override {
    for (std::size_t i = 0; i < taken.size(); ++i) {
      const std::optional<Question> question = take(i) ? pose(i) : std::nullopt;
      if (!question) continue;
      stolen.questions.push_back({question->guess, question->part, question->limit, nullptr, i});
      if (stolen.questions.size() > i / tuning::kTasksForEachQuestionStolen) return;
    }
  }

  void take_results(Cost /*limit*/, const std::vector<Question>& answered) override {
    std::ranges::for_each(answered, take_answer);
  }

  std::function<std::optional<Question>(std::size_t)> pose;
  std::function<void(const Question&)> take_answer;
};

class SharedGuesses final : public SharedTasks {
 public:
  SharedGuesses(Solver& own_solver, const Node& own_node, std::span<const Candidate> guesses, Cost floor,
                std::atomic<Cost>& limit, Id origin)
      : SharedTasks(own_solver, own_node, guesses.size()),
        guesses_(guesses),
        floor_(floor),
        limit_(limit),
        origin_(origin),
        sent_(limit) {}

  void run(Worker& worker, std::size_t task) override {
    worker.try_candidate(node, guesses_[task], floor_, limit_);
  }

  // Every second guess of those that are left, so that both halves hold promising ones.
  void give_to_thief(StolenTasks& stolen) override {
    const Cost limit = limit_;
    for (std::size_t i = 0, left = 0; i < guesses_.size() && limit > floor_; ++i) {
      const bool is_left = guesses_[i].bound < limit && !taken[i];
      if (is_left && left++ % 2 == 0 && take(i)) stolen.guesses.push_back(guesses_[i]);
    }
    if (origin_ == 0 && !stolen.empty()) origin_ = id;
    stolen.header = {.origin = origin_, .floor = floor_, .limit = limit};
  }

  void take_results(Cost limit, const std::vector<Question>& /*answered*/) override {
    lower_to(limit_, limit);
  }

  std::optional<LoweredLimit> limit_to_send() override {
    const Cost limit = limit_;
    if (origin_ == 0 || limit >= std::exchange(sent_, limit)) return std::nullopt;
    return LoweredLimit{origin_, limit};
  }

  void receive_limit(LoweredLimit lowered) override {
    if (lowered.origin != origin_) return;
    lower_to(limit_, lowered.limit);
    sent_ = std::min(sent_, lowered.limit);
  }

 private:
  std::span<const Candidate> guesses_;
  Cost floor_;
  std::atomic<Cost>& limit_;
  Id origin_;  // 0 while no other process has any of these guesses
  Cost sent_;  // the least limit that other processes know of
};

void run_all(SharedTasks& tasks) {
  if (Scheduler* const scheduler = tasks.solver.space().scheduler;
      scheduler != nullptr && tasks.taken.size() > 1)
    return scheduler->run(tasks);
  run_tasks(tasks.solver, tasks.taken.size(), [&](Worker& worker, std::size_t i) { tasks.run(worker, i); });
}

}  // namespace

void share_questions(Solver& solver, const Node& node, std::size_t count,
                     const std::function<std::optional<Question>(std::size_t)>& pose,
                     const std::function<void(const Question&)>& take_answer) {
  SharedQuestions tasks(solver, node, count);
  tasks.pose = pose;
  tasks.take_answer = take_answer;
  run_all(tasks);
}

void share_guesses(Solver& solver, const Node& node, std::span<const Candidate> guesses, Cost floor,
                   std::atomic<Cost>& limit, Id origin) {
  SharedGuesses tasks(solver, node, guesses, floor, limit, origin);
  run_all(tasks);
}

void run_stolen(Solver& solver, StolenTasks& stolen) {
  AllowedGuesses allowed;
  const Node node = stolen.node_in(solver.space(), allowed);
  std::atomic<Cost> limit = stolen.header.limit;
  share_guesses(solver, node, stolen.guesses, stolen.header.floor, limit, stolen.header.origin);
  stolen.header.limit = limit;
  run_tasks(solver, stolen.questions.size(),
            [&](Worker& worker, std::size_t i) { answer(worker, solver, node, stolen.questions[i]); });
}

}  // namespace bullpen::strategies::optimal
