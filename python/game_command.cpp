#include "python/game_command.hpp"

#include "commands/codes/game_options.hpp"
#include "commands/invocation.hpp"

namespace bullpen::python {
namespace {

using namespace commands;

std::vector<Option> shared_options() {
  std::vector<Option> options = find_command("compare").options;
  for (const char* other : {"optimal", "suggest", "verify"})
    std::erase_if(options,
                  [&](const Option& option) { return !find_command(other).find_option(option.name); });
  return options;
}

Result run(const Arguments& arguments, Files& files, const RunControl& control) {
  const GameSetup setup = read_game_options(arguments, files);
  return {.rules = setup.record,
          .trees = {{.game = make_game(setup, {.lists_secrets = true}, control)}},
          .make_document = fixed_document({})};
}

}  // namespace

const Command& game_command() {
  static const Command command{.name = "Game", .options = shared_options(), .run = run};
  return command;
}

}  // namespace bullpen::python
