#pragma once

#include <optional>
#include <string_view>

#include "engine/verifier.hpp"
#include "formats/trees/knuth_notation.hpp"
#include "formats/trees/path_list.hpp"
#include "runtime/run_control.hpp"

// Tree files. When one is read, its form shows in the text, whatever the file is called.
namespace bullpen::engine {

enum class TreeForm { path_list, json, selby, knuth, dot };

struct TreeFile {
  TreeForm form = TreeForm::path_list;
  PathList list;  // Knuth's notation leaves the secrets unsaid, so it fills only the header
  std::optional<KnuthTree> knuth;
  std::string source;
  std::string
      unversioned_text;  // of a path list that states no version, to be read again if the game is a table
};

// Throws InputError, naming `source` and the line, for text that is no tree.
TreeFile parse_tree_file(std::string_view text, std::string_view source, const RunControl& control = {});
TreeFile read_tree_file(const std::string& path);

// Throws InputError if the file turns out to be in no form that is known.
Verdict verify(const Game& game, const TreeFile& file, const RunControl& control = {});

// By the name's ending as .json, as .dot, or drawn as .svg; under any other name as a path list.
// Throws InputError for a tree that would be too large to read back.
void save_tree(const std::string& path, const Game& game, const StrategyTree& tree,
               const std::vector<HeaderLine>& header = {}, const RunControl& control = {});

}  // namespace bullpen::engine
