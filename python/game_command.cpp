#include "python/game_command.hpp"

#include "commands/codes/cost_options.hpp"

namespace bullpen::python {
namespace {

using namespace commands;

Result run(const Arguments& arguments, Files& files, const RunControl& /*control*/) {
  GameSetup setup = set_up_game(GameOptions(arguments), files);
  const auto game = make_game_with_costs(setup, {.lists_secrets = true}, arguments, files);
  return {.rules = setup.record, .trees = {{.game = game}}, .make_document = fixed_document({})};
}

}  // namespace

const Command& game_command() {
  static const Command command{.name = "Game", .options = with_cost_options({}), .run = run};
  return command;
}

}  // namespace bullpen::python
