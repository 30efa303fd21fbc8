// The generic pile solver beside loops written by hand for the same games. Both find every position's winner
// and length, and each run allocates its table afresh.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <glob.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "piles/pile_game.hpp"
#include "piles/questions/answers.hpp"
#include "piles/rules/rule_file.hpp"
#include "piles/solve.hpp"

namespace {

using namespace bullpen;
using namespace bullpen::piles;

// A cell is the score of the player who moved there: top - plies for a win, and its negative for a loss.
template <class Cell>
Cell step_back(Cell best) {
  return static_cast<Cell>(best > 0 ? 1 - best : -1 - best);
}

void count_positions(benchmark::State& state, std::int64_t positions) {
  state.counters["positions"] = static_cast<double>(positions);
  state.counters["each"] = {static_cast<double>(positions),
                            benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

// Moves +1 and *2 on either of two piles, from (1, 1), until their sum is `end`.
void two_piles_by_hand(benchmark::State& state) {
  constexpr std::int16_t kWin = INT16_MAX;
  const std::int64_t end = state.range(0);
  const auto row_start = [&](std::int64_t a) { return (a - 1) * (2 * end - a - 2) / 2; };
  for (auto _ : state) {
    const auto table = std::make_unique_for_overwrite<std::int16_t[]>(row_start(end - 1));
    for (std::int64_t a = end - 2; a >= 1; --a) {
      const std::int64_t row = row_start(a) - 1;
      const std::int64_t plus = row_start(a + 1) - 1;
      const std::int64_t twice = row_start(2 * a) - 1;
      // Where doubling reaches the end, nothing need be looked up.
      const std::int64_t open = std::max<std::int64_t>(0, std::min(end - 2 * a - 1, (end - a - 1) / 2));
      std::int16_t next = step_back(kWin);
      std::fill(&table[row + open + 1], table.get() + row + end - a, next);
      for (std::int64_t b = open; b >= 1; --b) {
        table[row + b] = next =
            step_back(std::max({table[plus + b], table[twice + b], table[row + 2 * b], next}));
      }
    }
    benchmark::DoNotOptimize(table.get());
    state.counters["plies"] = kWin - std::abs(table[0]);
  }
  count_positions(state, row_start(end - 1));
}

void one_pile_by_hand(benchmark::State& state) {
  constexpr std::int32_t kWin = INT32_MAX;
  const std::int64_t end = state.range(0);
  for (auto _ : state) {
    const auto table = std::make_unique_for_overwrite<std::int32_t[]>(end);
    std::int32_t next = kWin;
    for (std::int64_t a = end - 1; a >= 1; --a)
      table[a] = next = step_back(2 * a >= end ? kWin : std::max(table[2 * a], next));
    benchmark::DoNotOptimize(table.get());
    state.counters["plies"] = kWin - std::abs(table[1]);
  }
  count_positions(state, end - 1);
}

// From the text of the rules to the outcome.
void solver(benchmark::State& state, const std::string& piles, const Position& start) {
  const std::string toml =
      fmt::format("{}end = '{} >= {}'\nmove = [{{ each = 'x + 1' }}, {{ each = 'x * 2' }}]", piles,
                  start.size() == 1 ? "a" : "a + b", state.range(0));
  const RunControl control;
  std::int64_t positions = 0;
  for (auto _ : state) {
    const PileGame game(compile_rules(parse_rule_text(toml, "benchmark")));
    const auto solution = solve(game, start, control);
    state.counters["plies"] = solution->outcome(start).plies;
    positions = static_cast<std::int64_t>(solution->size());
  }
  count_positions(state, positions);
}

void two_piles_solver(benchmark::State& state) { solver(state, "piles = ['a', 'b']\n", {1, 1}); }
void one_pile_solver(benchmark::State& state) { solver(state, "piles = ['a']\n", {1}); }

// Loading the rules and answering all their questions.
void exam_problem(benchmark::State& state, const std::string& file) {
  const RunControl control;
  for (auto _ : state) {
    const RuleText text = load_rule_text(file);
    const PileGame game(compile_rules(text));
    benchmark::DoNotOptimize(answer_questions(game, compile_questions(text, game.rules()), {}, control));
  }
}

BENCHMARK(two_piles_by_hand)->Arg(1000)->Arg(3162)->Arg(10000)->Unit(benchmark::kMillisecond);
BENCHMARK(two_piles_solver)->Arg(1000)->Arg(3162)->Arg(10000)->Arg(31623)->Unit(benchmark::kMillisecond);
BENCHMARK(one_pile_by_hand)->Arg(10'000'000)->Arg(100'000'000)->Unit(benchmark::kMillisecond);
BENCHMARK(one_pile_solver)->Arg(10'000'000)->Arg(100'000'000)->Unit(benchmark::kMillisecond);

// Run from the repository's root, these are the problems of the tests; elsewhere, the bundled ones alone.
[[maybe_unused]] const bool kExamsAreRegistered = [] {
  std::vector<std::string> files = {"exam-one-pile", "exam-two-piles", "exam-shrinking-pile"};
  glob_t cases{};
  if (glob("tests/data/exam-problems/*.toml", 0, nullptr, &cases) == 0)
    files.insert(files.end(), cases.gl_pathv, cases.gl_pathv + cases.gl_pathc);
  globfree(&cases);
  for (const std::string& file : files) {
    benchmark::RegisterBenchmark(("exam_problem/" + file.substr(file.rfind('/') + 1)).c_str(), exam_problem,
                                 file)
        ->Unit(benchmark::kMicrosecond);
  }
  return true;
}();

}  // namespace
