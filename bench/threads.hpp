#pragma once

#include <benchmark/benchmark.h>

namespace bullpen::bench {

// For Apply(). The argument is `auto`, since versions of Google Benchmark name its type differently.
inline constexpr auto on_one_and_two_threads = [](auto* run) {
  run->ArgName("threads")->Arg(1)->Arg(2)->UseRealTime()->Unit(benchmark::kMillisecond);
};

}  // namespace bullpen::bench
