#include "python/function_strategy.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/task_arena.h>

#include "engine/evaluator.hpp"
#include "python/reply_rows.hpp"
#include "runtime/errors.hpp"
#include "runtime/memory.hpp"
#include "strategies/registry.hpp"

namespace bullpen::python {
namespace {

using engine::CodeId;
using engine::Position;

void measure_splits(const Position& position, ReplyRows& rows, Question& question) {
  const auto& [game, table, secrets, turns, control] = position;
  const std::size_t guesses = game.guess_count();
  const std::size_t cells = guesses * game.source().reply_count();
  require_memory("a ranking's array of sizes", cells * sizeof(std::int64_t), control);
  question.sizes.resize(cells);
  std::int64_t* const sizes = question.sizes.data();
  for (const CodeId secret : secrets) {
    control.throw_if_stopped();
    rows.for_each_reply(secret,
                        [=](std::size_t guess, engine::Reply reply) { ++sizes[reply * guesses + guess]; });
  }

  question.playable.resize(guesses);
  std::uint8_t* const playable = question.playable.data();
  const engine::Pool pool = game.rules().pool;
  if (pool == engine::Pool::consistent) {
    for (const CodeId secret : secrets) playable[secret] = 1;
    return;
  }
  // A guess splits nothing if any one secret's part holds them all.
  rows.for_each_reply(secrets[0], [=, all = std::ssize(secrets)](std::size_t guess, engine::Reply reply) {
    playable[guess] = sizes[reply * guesses + guess] < all;
  });
  if (pool != engine::Pool::hard) return;
  const engine::HardMode hard = game.hard_mode(turns);
  for (CodeId guess = 0; guess < guesses; ++guess) playable[guess] &= hard.admits(game.codes()[guess]);
}

// For one thread.
class Asker : public engine::Strategy {
 public:
  Asker(Job& job, int function, std::string name, FunctionKind kind)
      : job_(job), function_(function), name_(std::move(name)), kind_(kind) {}

  const std::string& name() const { return name_; }

  void prepare(const Position& start) override {
    if (kind_ == FunctionKind::ranking) rows_.emplace(start.game);
  }

  CodeId choose(const Position& position) const override {
    if (kind_ == FunctionKind::ranking && position.secrets.size() == 1) return position.secrets[0];
    const auto question =
        std::make_shared<Question>(Question{function_, position.game.history_text(position.turns)});
    if (kind_ == FunctionKind::ranking) {
      measure_splits(position, *rows_, *question);
    } else {
      for (const CodeId secret : position.secrets) question->secrets.push_back(position.game.text(secret));
      for (const auto [guess, reply] : position.game.whole_history(position.turns))
        question->clues.emplace_back(position.game.text(guess), position.game.reply_text(reply));
    }
    const Answer answer = job_.ask(question);
    if (const auto* guess = std::get_if<CodeId>(&answer)) return *guess;
    return position.game.parse_guess(
        std::get<std::string>(answer),
        fmt::format("the guess of {} after the history '{}'", name_, question->history));
  }

 private:
  Job& job_;
  int function_;
  std::string name_;
  FunctionKind kind_;
  mutable std::optional<ReplyRows> rows_;
};

// Plays the whole game ahead on one thread. The function then sees the positions in the same order on every
// run, so one that has a state, such as a seeded generator, gives the same total.
class FunctionStrategy : public engine::Strategy {
 public:
  explicit FunctionStrategy(Asker asker) : asker_(std::move(asker)) {}

  void prepare(const Position& start) override {
    try {
      tbb::task_arena(1).execute([&] { tree_ = engine::evaluate(asker_, start.table, start.control); });
    } catch (const Failure& failure) {
      // A contest would go on without it, but this is a fault in the caller's own code.
      throw InputError("{}: {}", asker_.name(), failure.what());
    }
  }

  CodeId choose(const Position& position) const override { return tree_.follow(position.turns)->guess; }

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
