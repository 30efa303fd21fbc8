#pragma once

#include "commands/codes/game_options.hpp"

// A game that stays open between commands. They neither read it again nor make again what it keeps.
namespace bullpen::commands {

struct OpenGame {
  Arguments arguments;
  // What set_up_game made of the options, but for the history and the first guess, which a command may
  // change.
  GameOptions options;
  GameSetup setup;
  std::vector<Files::Note> notes;
  // What make_game_with_costs made of that, with those two.
  std::shared_ptr<const engine::Game> game;
  output::Record cost_rules;
  std::vector<Files::Note> cost_notes;
};

// It only makes a game, which is the result's `game`.
const Command& game_command();

// Adds the options of `arguments.game` that the command takes and is not given. If it is given another one
// than the history or the first guess, it is about another game, and only the files of the open one serve.
void take_options_of_game(const Command& command, Arguments& arguments);

}  // namespace bullpen::commands
