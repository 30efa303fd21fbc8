#include "python/game_command.hpp"

#include "commands/codes/game_options.hpp"

namespace bullpen::python {
namespace {

using namespace commands;

Result run(const Arguments& arguments, Files& files, const RunControl& control) {
  const GameSetup setup = read_game_options(arguments, files);
  return {.rules = setup.record,
          .trees = {{.game = make_game(setup, {.lists_secrets = true}, control)}},
          .make_document = fixed_document({})};
}

}  // namespace

const Command& game_command() {
  static const Command command{.name = "Game", .options = with_game_options({}), .run = run};
  return command;
}

}  // namespace bullpen::python
