#include <benchmark/benchmark.h>

#include <bit>

#include "bench/threads.hpp"
#include "commands/invocation.hpp"
#include "commands/run.hpp"
#include "io/strings.hpp"

namespace bullpen {
namespace {

constexpr int kLargestMove = 22;
constexpr std::int64_t kLongestPeriod = 4464;  // OEIS A389690

// What one would write for this question alone: the last 22 values in one integer, and Brent's cycle finder.
std::int64_t plain_period(std::uint32_t set) {
  constexpr __uint128_t kWindowMask = (__uint128_t{1} << 5 * kLargestMove) - 1;
  int moves[kLargestMove];
  int count = 0;
  for (; set != 0; set &= set - 1) moves[count++] = std::countr_zero(set) + 1;
  std::uint32_t recent[32] = {};  // a bit for the value of each heap, by the heap's number modulo 32
  __uint128_t window = 0;
  __uint128_t saved = ~window;
  for (std::int64_t heap = 0, saved_at = 0;; ++heap) {
    std::uint32_t options = 0;
    for (int i = 0; i < count; ++i) options |= recent[(heap - moves[i]) & 31];
    const int value = std::countr_one(options);
    recent[heap & 31] = 1U << value;
    window = (window << 5 | value) & kWindowMask;
    if (window == saved) return heap - saved_at;
    if (heap >= std::max<std::int64_t>(2 * saved_at, kLargestMove)) {
      saved = window;
      saved_at = heap;
    }
  }
}

void subtraction_sets_by_plain_loop(benchmark::State& state) {
  constexpr std::uint32_t kLargest = 1U << (kLargestMove - 1);
  for ([[maybe_unused]] auto round : state) {
    std::int64_t longest = 0;
    for (std::uint32_t rest = 1; rest < kLargest; ++rest)
      longest = std::max(longest, plain_period(kLargest | rest));
    if (longest != kLongestPeriod) state.SkipWithError("wrong period");
  }
}

// The argument is the number of threads.
output::Record run_line(const benchmark::State& state, const char* line) {
  commands::Invocation invocation = commands::read_invocation(io::split_shell_words(line));
  invocation.arguments.entries.push_back({"threads", std::to_string(state.range(0))});
  return commands::run_command(*invocation.command, invocation.arguments).fields;
}

void subtraction_sets_by_sweep(benchmark::State& state) {
  for ([[maybe_unused]] auto round : state) {
    const auto fields =
        run_line(state, "sweep --param s=subsets(1..21) --keep max:period -- pile grundy --subtract {s},22");
    if (fields.at("rows").list().at(0).at("result").at("period") != kLongestPeriod)
      state.SkipWithError("wrong period");
  }
}

void even_jobs(benchmark::State& state) {
  for ([[maybe_unused]] auto round : state) {
    const auto fields =
        run_line(state, "sweep --param n=20000..21599 -- pile grundy --subtract primes --up-to {n//4}");
    if (fields.at("ok") != 1600) state.SkipWithError("a job failed");
  }
}

BENCHMARK(subtraction_sets_by_plain_loop)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(subtraction_sets_by_sweep)->Apply(bench::on_one_and_two_threads);
BENCHMARK(even_jobs)->Apply(bench::on_one_and_two_threads);

}  // namespace
}  // namespace bullpen
