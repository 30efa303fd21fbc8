// Scoring, the response table and part sizes.
#include <benchmark/benchmark.h>
#include <oneapi/tbb/parallel_for.h>

#include <cstring>
#include <limits>

#include "bench/threads.hpp"
#include "engine/table/part_sizes.hpp"
#include "engine/table/simd_targets.hpp"
#include "runtime/machine.hpp"

namespace bullpen::engine {
namespace {

const Game& bulls_and_cows() {
  static const Game game(Rules::numeric("bulls:4x10"));
  return game;
}

// A search of this game would store no table, so these benchmarks ask for one.
ResponseTable stored_table() {
  return {bulls_and_cows(), std::numeric_limits<std::size_t>::max(), RunControl()};
}

std::int64_t code_count() { return std::ssize(bulls_and_cows().codes()); }

void score_row_scalar(benchmark::State& state) {
  const Game& game = bulls_and_cows();
  std::vector<std::uint8_t> row(code_count());
  CodeId secret = 0;
  for ([[maybe_unused]] auto round : state) {
    for (CodeId guess = 0; guess < row.size(); ++guess) row[guess] = game.score(secret, guess);
    secret = (secret + 1) % code_count();
    benchmark::DoNotOptimize(row.data());
  }
  state.SetItemsProcessed(state.iterations() * code_count());
}
BENCHMARK(score_row_scalar);

void score_row(benchmark::State& state, const std::string& target) {
  const ForcedSimdTarget forced(target);
  const Game& game = bulls_and_cows();
  const ResponseTable table(game, 0, RunControl());
  std::vector<std::uint8_t> row(table.scorer().width());
  CodeId secret = 0;
  for ([[maybe_unused]] auto round : state) {
    table.scorer().score(secret, 0, row.size(), row.data(), nullptr);
    secret = (secret + 1) % code_count();
    benchmark::DoNotOptimize(row.data());
  }
  state.SetItemsProcessed(state.iterations() * code_count());
}

void part_sizes(benchmark::State& state, const std::string& target) {
  constexpr int kSecrets = 60;
  const ForcedSimdTarget forced(target);
  const ResponseTable table = stored_table();
  PartSizes sizes(table);
  sizes.select(bulls_and_cows().secrets().first(kSecrets));
  for ([[maybe_unused]] auto round : state) {
    for (Column first = 0; first < table.columns(); first += kTileWidth) sizes.measure(first);
    benchmark::DoNotOptimize(sizes.most_parts(0));
  }
  state.SetItemsProcessed(state.iterations() * code_count() * kSecrets);
}

[[maybe_unused]] const bool registered = [] {
  for (const std::string& target : simd_targets()) {
    benchmark::RegisterBenchmark(("score_row/" + target).c_str(), score_row, target);
    benchmark::RegisterBenchmark(("part_sizes/" + target).c_str(), part_sizes, target);
  }
  return true;
}();

// The argument is the number of threads.
template <class Work>
void time_table(benchmark::State& state, Work work) {
  run_with_threads(static_cast<int>(state.range(0)), [&] {
    for ([[maybe_unused]] auto round : state) work();
  });
  state.SetItemsProcessed(state.iterations() * code_count() * code_count());
}

void fill_plainly(const LargeBuffer& buffer) {
  constexpr std::size_t kPieces = 24;
  const std::size_t piece = buffer.size() / kPieces;
  tbb::parallel_for(std::size_t{0}, kPieces,
                    [&](std::size_t i) { std::memset(buffer.data() + i * piece, 7, piece); });
  benchmark::ClobberMemory();
}

// With fresh memory, as in a run. The plain fill is the limit for the table.
void table_build(benchmark::State& state) {
  time_table(state, [] { benchmark::DoNotOptimize(stored_table().stored()); });
}
BENCHMARK(table_build)->Apply(bench::on_one_and_two_threads);

void plain_fill(benchmark::State& state) {
  time_table(state, [] { fill_plainly(LargeBuffer(code_count() * code_count())); });
}
BENCHMARK(plain_fill)->Apply(bench::on_one_and_two_threads);

// The same two without the page faults.
void table_rebuild(benchmark::State& state) {
  const RunControl control;
  ResponseTable table = stored_table();
  time_table(state, [&] { table.fill(control); });
}
BENCHMARK(table_rebuild)->Apply(bench::on_one_and_two_threads);

void plain_refill(benchmark::State& state) {
  const LargeBuffer buffer(code_count() * code_count());
  time_table(state, [&] { fill_plainly(buffer); });
}
BENCHMARK(plain_refill)->Apply(bench::on_one_and_two_threads);

}  // namespace
}  // namespace bullpen::engine
