#pragma once

#include "commands/codes/game_options.hpp"

// The options that say what a strategy costs.
namespace bullpen::commands {

// The options of a game, of its weights and costs, and a command's own.
std::vector<Option> with_cost_options(const std::vector<Option>& own);

// As make_game, with the weights and costs that the options give. It adds them to the setup's record.
std::shared_ptr<engine::Game> make_game_with_costs(GameSetup& setup, GameUse use, const Arguments& arguments,
                                                   Files& files);

// The game, its weights and its costs, as a page states them.
std::vector<std::string> inputs_in_words(const GameSetup& setup);

}  // namespace bullpen::commands
