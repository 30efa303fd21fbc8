#include "strategies/advice/puzzles.hpp"

#include <fmt/format.h>

#include "commands/codes/game_options.hpp"
#include "commands/codes/strategy_options.hpp"
#include "engine/game/history.hpp"
#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::commands {
namespace {

constexpr std::int64_t kMostPuzzles = 100'000;

output::Document present_puzzles(const Result& result, Reader /*reader*/) {
  output::Table table{{"puzzle", "clues", "secret"}};
  for (const output::Value& puzzle : result.fields.at("puzzles").list())
    table.rows.push_back({table.rows.size() + 1, puzzle.at("clues"), puzzle.at("secret")});
  return {table};
}

Result run_puzzles(const Arguments& arguments, Files& files, const RunControl& control) {
  const std::int64_t count = arguments.integer("count", 1, kMostPuzzles).value_or(1);
  const std::optional<std::size_t> clue_count = arguments.integer("clues", 1, engine::kMaxClues);
  const GameSetup setup = set_up_game(GameOptions(arguments), files);
  const auto game = make_game(setup, {}, control);
  strategies::PuzzleMaker maker(*game, clue_count, read_seed(arguments).value_or(1));

  Result result{.rules = setup.record, .make_document = present_puzzles};
  output::List puzzles;
  try {
    while (std::ssize(puzzles) < count) {
      control.report_progress([&] { return fmt::format("{} of {} puzzles", puzzles.size(), count); });
      const auto [clues, secret] = maker.next(control);
      const auto text_of = [&](const engine::Turn& clue) { return game->clues_text({&clue, 1}); };
      puzzles.emplace_back(
          output::Record{{"clues", io::texts_of(clues, text_of)}, {"secret", game->text(secret)}});
    }
  } catch (const Stopped& stop) {
    result.stop(control.stop_or(stop));
  }
  result.fields.set("puzzles", std::move(puzzles));
  return result;
}

}  // namespace

Command puzzles_command() {
  return {
      .name = "puzzles",
      .summary = "Make sets of clues that leave exactly one secret",
      .options = with_game_options({{"count", "N", "how many puzzles (default: 1)"},
                                    {"clues", "K", "how many clues each has (default: as many as it needs)"},
                                    {"seed", "N", "another seed gives other puzzles (default: 1)"}}),
      .examples = {"bullpen puzzles --count 5", "bullpen puzzles --game mastermind --clues 3 --seed 7"},
      .run = run_puzzles};
}

}  // namespace bullpen::commands
