#include <benchmark/benchmark.h>

#include "bench/threads.hpp"
#include "piles/nim/octal_game.hpp"
#include "runtime/machine.hpp"

namespace bullpen::piles::nim {
namespace {

// The argument is the number of threads.
void nim_values(benchmark::State& state, const OctalCode& code, Heap last_heap) {
  std::size_t heaps = 0;
  for ([[maybe_unused]] auto round : state) {
    OctalGame game(code);
    run_with_threads(static_cast<int>(state.range(0)),
                     [&] { heaps += compute_values(game, last_heap, RunControl()).values.size(); });
  }
  state.SetItemsProcessed(static_cast<std::int64_t>(heaps));
}

BENCHMARK_CAPTURE(nim_values, officers, OctalCode::parse("0.6"), 1 << 20)
    ->Apply(bench::on_one_and_two_threads);
BENCHMARK_CAPTURE(nim_values, grundy, OctalCode::grundys_game(), 1 << 20)
    ->Apply(bench::on_one_and_two_threads);
BENCHMARK_CAPTURE(nim_values, period_of_056, OctalCode::parse("0.56"), 1 << 20)
    ->Apply(bench::on_one_and_two_threads);
BENCHMARK_CAPTURE(nim_values, no_sparse_space, OctalCode::parse("0.06"), 1 << 16)
    ->Apply(bench::on_one_and_two_threads);

}  // namespace
}  // namespace bullpen::piles::nim
