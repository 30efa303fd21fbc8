// Any text is refused, or is a strategy that finds every secret of a small game.
#include <cstdlib>

#include "engine/evaluator.hpp"
#include "runtime/errors.hpp"
#include "strategies/one_step/heuristic.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace bullpen;
  static const RunControl control;
  static const engine::Game game(engine::Rules::numeric("mastermind:2x4"));
  static const engine::ResponseTable table(game, control);
  try {
    const auto strategy = strategies::parse_heuristic({reinterpret_cast<const char*>(data), size}).make({});
    const engine::TreeSummary summary = engine::summarize(engine::evaluate(*strategy, table, control));
    if (summary.secrets() != std::ssize(game.secrets())) std::abort();
  } catch (const InputError&) {
    // Refused, as it may be.
  }
  return 0;
}
