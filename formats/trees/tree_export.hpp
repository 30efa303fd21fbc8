#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "formats/trees/path_list.hpp"

// Trees for other programs, and back: JSON, and Graphviz's DOT.
namespace bullpen::engine {

// With the ending `known` every secret is shown as a leaf, so a win is the first branch.
template <class Visit>
void for_each_branch(const Game& game, const StrategyTree& node, Visit visit) {
  if (node.wins && game.rules().ending == Ending::known) visit(StrategyTree::known({&node.guess, 1}));
  for (const StrategyTree& branch : node.branches) visit(branch);
}

std::string tree_json_text(const Game& game, const StrategyTree& tree, const std::vector<HeaderLine>& header);

// Plays are numbered in the file's order. Throws InputError, naming `source`.
PathList parse_tree_json(std::string_view text, std::string_view source, const RunControl& control);

std::string tree_dot_text(const Game& game, const StrategyTree& tree, const std::vector<HeaderLine>& header);

bool starts_like_dot(std::string_view text);
// A node's label is its guess, and an edge's the reply. Throws InputError, naming `source`.
PathList parse_tree_dot(std::string_view text, std::string_view source, const RunControl& control);

}  // namespace bullpen::engine
