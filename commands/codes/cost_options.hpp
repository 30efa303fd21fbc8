#pragma once

#include "commands/codes/game_options.hpp"
#include "engine/game/units.hpp"
#include "engine/trees/strategy_tree.hpp"

// The options that say what a strategy costs, and how results state that.
namespace bullpen::commands {

// The options of a game, of its weights and costs, and a command's own.
std::vector<Option> with_cost_options(const std::vector<Option>& own);

// As make_game, with the weights and costs that the options give. It adds them to the setup's record.
std::shared_ptr<engine::Game> make_game_with_costs(GameSetup& setup, GameUse use, const Arguments& arguments,
                                                   Files& files);

// `cost` and `weight`, or nothing for a game without either. The tree may be null.
output::Record cost_fields(const engine::Game& game, const engine::StrategyTree* tree);
// Blank for no cost, or no weight.
output::Cell mean_cost(const output::Value& cost, const output::Value& weight);
// Adds those fields, if there are any, to a table of one row, before the column of this name.
void add_cost_columns(output::Table& table, const output::Record& fields, std::string_view before);

}  // namespace bullpen::commands
