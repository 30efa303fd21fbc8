// Each built-in strategy and some heuristics over all secrets, and the exact search.
#include <benchmark/benchmark.h>

#include <cstdlib>
#include <fstream>
#include <iterator>

#include "engine/evaluator.hpp"
#include "runtime/machine.hpp"
#include "strategies/one_step/heuristic.hpp"
#include "strategies/optimal/recursion/tasks.hpp"
#include "strategies/optimal/search.hpp"
#include "strategies/registry.hpp"

namespace bullpen::strategies {
namespace {

// The argument is the number of threads. The table is built before the timing starts.
template <class Work>
void time_on(benchmark::State& state, const engine::Rules& rules, Work work) {
  const engine::Game game(rules);
  const RunControl control;
  run_with_threads(static_cast<int>(state.range(0)), [&] {
    const engine::ResponseTable table(game, control);
    for ([[maybe_unused]] auto round : state) work(table, control);
  });
}

void play(benchmark::State& state, const engine::Rules& game, const StrategyEntry& entry) {
  time_on(state, game, [&](const engine::ResponseTable& table, const RunControl& control) {
    const engine::StrategyTree tree = engine::evaluate(*entry.make({}), table, control);
    state.counters["total"] = static_cast<double>(engine::summarize(tree).total());
  });
}

void exact_search(benchmark::State& state, const engine::Rules& game) {
  time_on(state, game, [&](const engine::ResponseTable& table, const RunControl& control) {
    state.counters["nodes"] = static_cast<double>(search(table, {}, control).nodes);
  });
}

// All the work over the longest chain of tasks: the most cores that the search could keep busy.
void parallelism(benchmark::State& state, const engine::Rules& game) {
  time_on(state, game, [&](const engine::ResponseTable& table, const RunControl& control) {
    const optimal::ChainMeter meter;
    search(table, {.starts_cold = true}, control);
    state.counters["chain_ms"] = 1000 * meter.chain_seconds();
    state.counters["work_over_chain"] = meter.work_seconds() / meter.chain_seconds();
  });
}

// From two files with a word on each line.
engine::Rules wordle(const char* secrets, const char* guesses) {
  const auto words_in = [](const char* path) {
    std::ifstream file(path);
    return std::vector<std::string>(std::istream_iterator<std::string>(file), {});
  };
  engine::Rules rules = engine::Rules::from_words(words_in(secrets), words_in(guesses));
  rules.feedback_kind = engine::FeedbackKind::wordle;
  return rules;
}

template <class... Arguments>
auto* add(const std::string& name, Arguments... arguments) {
  return benchmark::RegisterBenchmark(name.c_str(), arguments...)
      ->ArgName("threads")
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
}

[[maybe_unused]] const bool registered = [] {
  for (const StrategyEntry& entry : built_in_strategies())
    add("play/" + entry.name, play, engine::Rules::numeric("bulls:4x10"), entry)->Arg(1)->Arg(2);
  // Knuth's rule is the yardstick. The last heuristic has weak floors, so it ranks most guesses.
  for (const char* game : {"bulls:4x10", "mastermind:5x8"}) {
    for (const StrategyEntry& entry :
         {find_strategy("knuth"), parse_heuristic("ties=largest; entropy"),
          parse_heuristic("mixed=squares - secrets * parts"), parse_heuristic("jagged=largest % 7; squares")})
      add(std::string("heuristic/") + game + "/" + entry.name, play, engine::Rules::numeric(game), entry)
          ->Arg(1);
  }
  for (const char* game : {"bulls:4x10", "mastermind:4x8"})
    add(std::string("exact_search/") + game, exact_search, engine::Rules::numeric(game))->Arg(1)->Arg(2);
  for (const char* game : {"bulls:4x10", "bulls:4x12", "mastermind:4x9", "mastermind:5x6"})
    add(std::string("parallelism/") + game, parallelism, engine::Rules::numeric(game))->Arg(1)->Iterations(1);
  // The word lists are not ours to bundle.
  const char* const secrets = std::getenv("WORDLE_SECRETS");
  const char* const guesses = std::getenv("WORDLE_GUESSES");
  if (secrets != nullptr && guesses != nullptr)
    add("parallelism/wordle", parallelism, wordle(secrets, guesses))->Arg(1)->Iterations(1);
  return true;
}();

}  // namespace
}  // namespace bullpen::strategies
