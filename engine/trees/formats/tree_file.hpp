#pragma once

#include <optional>
#include <string_view>

#include "engine/trees/formats/knuth_notation.hpp"
#include "engine/trees/formats/path_list.hpp"
#include "engine/trees/verifier.hpp"
#include "runtime/run_control.hpp"

// Tree files. When one is read, its form shows in the text, whatever the file is called.
namespace bullpen::engine {

enum class TreeForm { path_list, json, selby, knuth };

struct TreeFile {
  TreeForm form = TreeForm::path_list;
  PathList list;  // Knuth's notation leaves the secrets unsaid, so it fills only the header
  std::optional<KnuthTree> knuth;
};

// Throws InputError, naming `source` and the line, for text that is no tree.
TreeFile parse_tree_file(std::string_view text, std::string_view source);
TreeFile read_tree_file(const std::string& path);

Verdict verify(const Game& game, const TreeFile& file);

// By the name's ending as .json, as .dot, or drawn as .svg; under any other name as a path list.
void save_tree(const std::string& path, const Game& game, const StrategyTree& tree,
               const std::vector<HeaderLine>& header = {}, const RunControl& control = {});

}  // namespace bullpen::engine
