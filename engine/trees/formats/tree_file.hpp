#pragma once

#include <optional>
#include <string_view>

#include "engine/trees/formats/knuth_notation.hpp"
#include "engine/trees/formats/path_list.hpp"
#include "engine/trees/verifier.hpp"

// A tree file in any form that can be read. The form shows in the text, whatever the file is called.
namespace bullpen::engine {

enum class TreeForm { path_list, json, selby, knuth };

struct TreeFile {
  TreeForm form = TreeForm::path_list;
  PathList list;  // Knuth's notation leaves the secrets unsaid, so it fills only the header
  std::optional<KnuthTree> knuth;
};

// Throws InputError, naming `source` and the line, for text that is no tree.
TreeFile parse_tree_file(std::string_view text, std::string_view source);

Verdict verify(const Game& game, const TreeFile& file);

}  // namespace bullpen::engine
