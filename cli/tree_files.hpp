#pragma once

#include <string>

#include "cli/game_options.hpp"
#include "engine/trees/formats/tree_file.hpp"
#include "engine/trees/strategy_tree.hpp"

namespace bullpen::cli {

// As JSON or DOT if the path ends in .json or .dot, and otherwise as a path list.
void save_tree(const std::string& path, const GameSetup& setup, const engine::Game& game,
               const engine::StrategyTree& tree);

struct LoadedTree {
  std::string path;
  engine::TreeFile file;
};

LoadedTree load_tree(const std::string& path);

// The user's options, followed by those that the tree's header or form adds to them.
Arguments with_options_of_tree(const Arguments& given, const LoadedTree& tree);

// Another pool or first guess is a fair question to ask of a tree, but other codes, words, replies or clues
// are another game: that throws InputError. Other guess words that `given` asks for only add a message.
void check_game_of_tree(GameSetup& setup, const Arguments& given, const LoadedTree& tree);

}  // namespace bullpen::cli
