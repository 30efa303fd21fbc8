#pragma once

#include <string>

#include "commands/codes/game_options.hpp"
#include "formats/trees/tree_file.hpp"

namespace bullpen::commands {

struct LoadedTree {
  std::string path;
  engine::TreeFile file;
  GameOptions stated;  // in its header
};

LoadedTree load_tree(const std::string& path, Files& files);

// For a tree of this game, which says so if it is from a search that was cut short.
std::vector<engine::HeaderLine> tree_header(const GameSetup& setup, bool is_incomplete);

// The game that the options name, with any gaps filled from the first tree. If they name the codes, only
// `verify` takes more from it; and only there does the tree fix the first guess.
//
// Another pool or first guess is a fair question to ask of a tree, but other codes, words, replies or clues
// are another game: for any of the trees, that throws InputError. Other guess words that were asked for only
// add a note.
enum class TreeUse { verify, play };
GameSetup set_up_game_of_trees(const Arguments& arguments, std::span<const LoadedTree> trees, TreeUse use,
                               Files& files);

}  // namespace bullpen::commands
