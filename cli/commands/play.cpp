#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "cli/game_options.hpp"
#include "cli/one_row_table.hpp"
#include "cli/play/match.hpp"
#include "cli/strategy_options.hpp"
#include "engine/game/mix.hpp"
#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::cli {
namespace {

const std::vector<std::string> kRoles = {"guess", "keep", "duel"};

MatchSettings read_settings(const Arguments& arguments, const engine::Game& game) {
  const std::uint64_t seed = read_seed(arguments).value_or(std::random_device()());
  const auto strategy = arguments.text("strategy");
  MatchSettings settings{.role = static_cast<Role>(arguments.choice("role", kRoles)),
                         .secret = game.secrets()[engine::mix(~seed) % game.secrets().size()],
                         .strategy = strategy ? &strategies::find_strategy(*strategy) : nullptr,
                         .strategy_settings = {seed}};
  const auto secret = arguments.text("secret");
  if (!secret) return settings;
  if (settings.role == Role::keep)
    throw InputError("with --role keep the secret is yours; leave out --secret");
  settings.secret = game.parse_guess(*secret, "--secret");
  if (!std::binary_search(game.secrets().begin(), game.secrets().end(), settings.secret)) {
    throw InputError(fmt::format("--secret: {} is not a possible secret of this game; choose another",
                                 io::in_quotes(*secret)));
  }
  return settings;
}

Result run(const Arguments& arguments, const RunControl& control) {
  const GameSetup setup = read_game_options(arguments);
  const engine::Game game(setup.rules);
  const MatchSettings settings = read_settings(arguments, game);
  // In any other format, standard output holds the result alone.
  const bool plain = arguments.text("format").value_or("table") == "table";
  Terminal terminal(plain ? stdout : stderr, control);
  for (const std::string& message : setup.messages) terminal.say(message);
  RunControl::Settings silent = control.nested();
  silent.on_progress = nullptr;  // a progress line would run into the prompts
  const RunControl thinking(std::move(silent));

  Match match(game, settings, terminal, thinking);
  Result result{.rules = setup.record};
  try {
    match.play();
  } catch (const Stopped&) {
    result.exit_code = ExitCode::stopped;
    result.messages.push_back(fmt::format("stopped by {} before the game was over", control.stop_cause()));
  }
  result.fields = {{"role", kRoles[static_cast<int>(settings.role)]}, {"outcome", match.outcome()}};
  if (settings.role != Role::keep) {
    result.fields.set("secret", game.text(settings.secret));
    result.fields.set("person", game.history_text(match.person().turns));
  }
  if (settings.role != Role::guess) result.fields.set("program", game.history_text(match.program().turns));
  result.present = [plain, fields = result.fields] {
    return plain ? output::Document() : output::Document{one_row_table(fields)};
  };
  return result;
}

}  // namespace

Command play_command() {
  return {.name = "play",
          .summary = "Play a game in the terminal",
          .options = with_game_options({
              {"role", "ROLE", "guess (default): you guess; keep: you keep the secret; duel: both at once"},
              one_strategy_option(),
              {"seed", "N", "makes the program's secret the same each time"},
              {"secret", "CODE", "the program's secret, to set a puzzle for somebody else"},
          }),
          .examples = {"bullpen play", "bullpen play --role keep --game mastermind",
                       "bullpen play --role duel --words system --length 4 --isograms"},
          .run = run};
}

}  // namespace bullpen::cli
