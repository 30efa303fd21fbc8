#pragma once

#include "engine/game.hpp"
#include "engine/game/units.hpp"
#include "engine/strategy_tree.hpp"
#include "output/document.hpp"

namespace bullpen::reports {

// How every result states a tree's figures.
inline output::Record tree_fields(const engine::TreeSummary& summary) {
  return {{"total", summary.total()},
          {"worst", summary.worst()},
          {"distribution", summary.distribution},
          {"mean", summary.average()}};
}

// `cost` and `weight`, or nothing for a game without either. The tree may be null.
output::Record cost_fields(const engine::Game& game, const engine::StrategyTree* tree);
// Blank for no cost, or no weight.
output::Cell mean_cost(const output::Value& cost, const output::Value& weight);
// Adds those fields, if there are any, to a table of one row, before the column of this name.
void add_cost_columns(output::Table& table, const output::Record& fields, std::string_view before);

// With the ending `known`, the field `alike`: the lists of secrets that nothing tells apart.
output::Record alike_fields(const engine::Game& game);
// Adds a sentence about them, if these fields have any.
void add_alike_note(output::Document& document, const output::Record& fields);

// For a cell that lists names with blanks between them.
std::vector<std::string> quoted_names(const std::vector<std::string>& names);

}  // namespace bullpen::reports
