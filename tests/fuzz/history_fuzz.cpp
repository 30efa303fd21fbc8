// A history is refused, or else it reads the same when it is written out again.
#include <cstdlib>

#include "engine/game.hpp"
#include "runtime/errors.hpp"

using namespace bullpen;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  engine::Rules rules = engine::Rules::numeric("mastermind:3x3", "01ж");
  rules.feedback_kind = static_cast<engine::FeedbackKind>(size % engine::feedback_names().size());
  if (size % 3 == 0)
    rules = engine::Rules::from_table({{"1", "a b"}, {"x=1", "win"}, {"1", "win"}}, {"a", "b, \"c\"", "d"},
                                      {"a", "q=?"});
  if (size % 2 == 0) rules.ending = engine::Ending::named;
  rules.history.assign(reinterpret_cast<const char*>(data), size);
  std::optional<engine::Game> game;
  try {
    game.emplace(rules);
  } catch (const InputError&) {
    return 0;
  }
  if (engine::Game(game->rules()).history_text({}) != game->history_text({})) std::abort();
  return 0;
}
