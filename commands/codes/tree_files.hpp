#pragma once

#include <string>

#include "commands/codes/game_options.hpp"
#include "engine/trees/formats/tree_file.hpp"

namespace bullpen::commands {

struct LoadedTree {
  std::string path;
  engine::TreeFile file;
};

LoadedTree load_tree(const std::string& path, Files& files);

// For a tree of this game, which says so if it is from a search that was cut short.
std::vector<engine::HeaderLine> tree_header(const GameSetup& setup, bool is_incomplete);

// The user's options, followed by those that the tree's header or form adds to them.
Arguments with_options_of_tree(const Arguments& given, const LoadedTree& tree);

// Another pool or first guess is a fair question to ask of a tree, but other codes, words, replies or clues
// are another game: that throws InputError. Other guess words that `given` asks for only add a note.
void check_game_of_tree(const GameSetup& setup, const Arguments& given, const LoadedTree& tree, Files& files);

// The game that the options name, or else that of the first tree without its fixed opener. It checks all
// trees.
GameSetup read_game_with_trees(const Arguments& given, const std::vector<LoadedTree>& trees, Files& files);

}  // namespace bullpen::commands
