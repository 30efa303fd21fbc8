// Two strategies of one's own against the built-in ones: own_strategy [GAME], such as mastermind:4x6.
#include <cstdio>
#include <string>

#include "engine/evaluator.hpp"
#include "runtime/errors.hpp"
#include "strategies/one_step.hpp"
#include "strategies/optimal/search.hpp"
#include "strategies/registry.hpp"

namespace {

using namespace bullpen;

// Any rule at all: choose() sees the secrets that are left and the turns so far.
class MiddleSecret : public engine::Strategy {
  engine::CodeId choose(const engine::Position& position) const override {
    return position.secrets[position.secrets.size() / 2];
  }
};

// A rule that only ranks the sizes of a guess's parts gets the SIMD kernels and the threads for nothing.
class SquaresAndParts : public strategies::OneStepStrategy {
  std::int64_t rank(std::span<const std::uint32_t> sizes) const override {
    std::int64_t secrets = 0;
    std::int64_t squares = 0;
    std::int64_t parts = 0;
    for (const std::int64_t size : sizes) {
      secrets += size;
      squares += size * size;
      parts += size > 0 ? 1 : 0;
    }
    return squares - secrets * parts;
  }
};

void compare(const char* game_name) {
  const RunControl control;
  const engine::Game game(engine::Rules::numeric(game_name));
  const engine::ResponseTable table(game, control);
  const auto show = [&](const std::string& name, engine::Strategy&& strategy) {
    const engine::TreeSummary summary = engine::summarize(engine::evaluate(strategy, table, control));
    std::printf("%-14s total %6lld  average %.4f  worst %d\n", name.c_str(),
                static_cast<long long>(summary.total()), summary.average(), summary.worst());
  };
  show("middle-secret", MiddleSecret());
  show("mine", SquaresAndParts());
  for (const strategies::StrategyEntry& entry : strategies::built_in_strategies()) {
    if (entry.name != "optimal" || strategies::is_quick_to_solve(game))
      show(entry.name, std::move(*entry.make({})));
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    compare(argc > 1 ? argv[1] : "mastermind:4x6");
  } catch (const bullpen::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
