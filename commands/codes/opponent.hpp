#pragma once

#include "commands/command.hpp"
#include "engine/game/game.hpp"
#include "engine/trees/strategy_tree.hpp"

// The opponent of `optimal --objective duel`.
namespace bullpen::commands {

Option against_option();

// The weight of the secrets that --against finds in 1, 2, 3… guesses. It plays this game with these weights,
// but chooses its own first guess.
engine::TreeSummary read_opponent(const engine::Game& game, const Arguments& arguments, Files& files);

}  // namespace bullpen::commands
