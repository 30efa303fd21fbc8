#include "python/function_strategy.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/task_arena.h>

#include "engine/evaluator.hpp"
#include "python/reply_rows.hpp"
#include "runtime/errors.hpp"
#include "strategies/registry.hpp"

namespace bullpen::python {
namespace {

using engine::CodeId;

void measure_splits(Question& question, const RunControl& control) {
  const engine::State& state = question.position.state;
  const engine::Game& game = state.game();
  question.sizes.resize(question.position.cells_of_sizes(control));
  const std::int64_t* const sizes = question.sizes.data();
  question.position.count_sizes(question.sizes.data(), [&] { control.throw_if_stopped(); });

  const std::size_t guesses = game.guess_count();
  question.playable.resize(guesses);
  std::uint8_t* const playable = question.playable.data();
  const engine::Pool pool = game.rules().pool;
  if (pool == engine::Pool::consistent) {
    for (const CodeId secret : state.secrets()) playable[secret] = 1;
    return;
  }
  // A guess splits nothing if any one secret's part holds them all.
  const std::int64_t all = std::ssize(state.secrets());
  ReplyRows(game).for_each_reply(state.secrets()[0], [=](std::size_t guess, engine::Reply reply) {
    playable[guess] = sizes[reply * guesses + guess] < all;
  });
  if (pool != engine::Pool::hard) return;
  for (CodeId guess = 0; guess < guesses; ++guess)
    playable[guess] &= state.hard_mode().admits(game.codes()[guess]);
}

// For one thread.
class Asker : public engine::Strategy {
 public:
  Asker(Job& job, int function, std::string name, FunctionKind kind)
      : job_(job), function_(function), name_(std::move(name)), kind_(kind) {}

  const std::string& name() const { return name_; }

  // Python may keep a position for longer than the command keeps its game.
  void prepare(const engine::Position& start) override { game_ = std::make_shared<engine::Game>(start.game); }

  CodeId choose(const engine::Position& position) const override {
    if (kind_ == FunctionKind::ranking && position.secrets.size() == 1) return position.secrets[0];
    const auto question =
        std::make_shared<Question>(Question{function_, {game_, position.secrets, position.turns}});
    if (kind_ == FunctionKind::ranking) measure_splits(*question, position.control);
    const Answer answer = job_.ask(question);
    if (const auto* guess = std::get_if<CodeId>(&answer)) return *guess;
    return game_->parse_guess(
        std::get<std::string>(answer),
        fmt::format("the guess of {} after the history '{}'", name_, game_->history_text(position.turns)));
  }

 private:
  Job& job_;
  int function_;
  std::string name_;
  FunctionKind kind_;
  std::shared_ptr<const engine::Game> game_;
};

// Plays the whole game ahead on one thread. The function then sees the positions in the same order on every
// run, so one that has a state, such as a seeded generator, gives the same total.
class FunctionStrategy : public engine::Strategy {
 public:
  explicit FunctionStrategy(Asker asker) : asker_(std::move(asker)) {}

  void prepare(const engine::Position& start) override {
    try {
      tbb::task_arena(1).execute([&] { tree_ = engine::evaluate(asker_, start.table, start.control); });
    } catch (const Failure& failure) {
      // A contest would go on without it, but this is a fault in the caller's own code.
      throw InputError("{}: {}", asker_.name(), failure.what());
    }
  }

  CodeId choose(const engine::Position& position) const override {
    return tree_.follow(position.turns)->guess;
  }

 private:
  Asker asker_;
  engine::StrategyTree tree_;
};

}  // namespace

void add_function_strategy(Job& job, int function, const std::string& name, FunctionKind kind) {
  const auto make = [&job, function, name, kind](const strategies::Settings&) {
    return std::make_unique<FunctionStrategy>(Asker(job, function, name, kind));
  };
  job.arguments.add_strategy(
      {.name = name, .summary = "a Python function", .make = make, .table_use = engine::TableUse::replies});
}

}  // namespace bullpen::python
