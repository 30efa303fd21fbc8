#pragma once

#include <vector>

#include "commands/command.hpp"
#include "engine/game/game.hpp"
#include "engine/trees/formats/path_list.hpp"

// The options that describe a code-breaking game, and the ways in which results and files state it again.
namespace bullpen::commands {

// The game's options, followed by a command's own.
std::vector<Option> with_game_options(const std::vector<Option>& own);

struct GameSetup {
  engine::Rules rules;
  output::Record record;                   // the `rules` object of a result
  std::vector<std::string> options;        // words that give this game again
  std::vector<engine::HeaderLine> header;  // for tree files
};

GameSetup read_game_options(const Arguments& arguments, Files& files);

// What a command will hold besides the game.
struct GameUse {
  std::size_t trees = 0;
  bool lists_secrets = false;  // as text, in its result or in a file
};

// Throws InputError at once if that would not fit the memory limit.
std::shared_ptr<engine::Game> make_game(const GameSetup& setup, GameUse use, const RunControl& control);

// Whether the options say which codes the game has.
bool names_a_game(const Arguments& arguments);

}  // namespace bullpen::commands
