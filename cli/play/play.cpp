#include "cli/play/play.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include "cli/play/match.hpp"
#include "commands/codes/game_options.hpp"
#include "commands/codes/strategy_options.hpp"
#include "engine/game/mix.hpp"
#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::cli {
namespace {

using namespace commands;

const std::vector<std::string> kRoles = {"guess", "keep", "duel"};

MatchSettings read_settings(const Arguments& arguments, const engine::Game& game) {
  const std::uint64_t seed = read_seed(arguments).value_or(std::random_device()());
  MatchSettings settings{.role = static_cast<Role>(arguments.choice("role", kRoles)),
                         .secret = game.secrets()[engine::mix(~seed) % game.secrets().size()],
                         .strategy = read_one_strategy(arguments),
                         .strategy_settings = {seed}};
  const auto secret = arguments.text("secret");
  if (!secret) return settings;
  if (settings.role == Role::keep)
    throw InputError("with --role keep the secret is yours; leave out --secret");
  settings.secret = game.parse_secret(*secret, "--secret");
  if (!std::ranges::binary_search(game.secrets(), settings.secret)) {
    throw InputError("--secret: {} is not a possible secret of this game; choose another",
                     io::in_quotes(*secret));
  }
  return settings;
}

template <Dialogue Where>
Result run_play(const Arguments& arguments, Files& files, const RunControl& control) {
  const GameSetup setup = set_up_game(GameOptions(arguments), files);
  const auto shared_game = make_game(setup, {}, control);
  const engine::Game& game = *shared_game;
  const MatchSettings settings = read_settings(arguments, game);
  Terminal terminal(Where == Dialogue::on_output ? stdout : stderr, control);
  for (const auto& note : std::exchange(files.notes, {})) terminal.say(note.text);
  const RunControl thinking(without_progress(control));

  Match match(game, settings, terminal, thinking);
  Result result{.rules = setup.record};
  try {
    match.play();
  } catch (const Stopped&) {
    result.stop(control.stop().followed_by(" before the game was over"));
  }
  result.fields = {{"role", kRoles[static_cast<int>(settings.role)]}, {"outcome", match.outcome()}};
  if (settings.role != Role::keep) {
    result.fields.set("secret", game.text(settings.secret));
    result.fields.set("person", game.history_text(match.person().turns));
  }
  if (settings.role != Role::guess) result.fields.set("program", game.history_text(match.program().turns));
  result.make_document = Where == Dialogue::on_output ? fixed_document({}) : fields_in_one_row;
  return result;
}

}  // namespace

Command play_command(Dialogue dialogue) {
  return {
      .name = "play",
      .summary = "Play a game in the terminal",
      .options = with_game_options({
          {"role", "ROLE", "guess (default): you guess; keep: you keep the secret; duel: both at once"},
          one_strategy_option(),
          heuristic_option(false),
          {"seed", "N", "makes the program's secret the same each time"},
          {"secret", "CODE", "the program's secret, to set a puzzle for somebody else"},
      }),
      .examples = {"bullpen play", "bullpen play --role keep --game mastermind",
                   "bullpen play --role duel --words system --length 4 --isograms"},
      .run = dialogue == Dialogue::on_output ? run_play<Dialogue::on_output> : run_play<Dialogue::on_errors>};
}

}  // namespace bullpen::cli
