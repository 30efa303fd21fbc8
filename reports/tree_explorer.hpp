#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "reports/standings.hpp"

// The report's tree: one column for each guess on the way that the reader has clicked.
namespace bullpen::reports {

// The place where it is drawn, and the trees of `rows` as data. Large trees lose their deepest levels.
std::string tree_explorer(const engine::Game& game, const std::vector<const Standing*>& rows);

// Draws it, and works the report's tabs and the buttons beside its costliest decisions.
std::string_view tree_explorer_script();

}  // namespace bullpen::reports
