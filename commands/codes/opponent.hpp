#pragma once

#include "commands/codes/game_options.hpp"
#include "engine/strategy_tree.hpp"

// The opponent of `optimal --objective duel`.
namespace bullpen::commands {

Option against_option();

// Gives the game the costs of a duel with --against, if that is given, and returns the weight of the secrets
// that the opponent finds in 1, 2, 3… guesses. It plays this game with these weights, but chooses its own
// first guess.
std::optional<engine::TreeSummary> set_up_duel(engine::Game& game, GameSetup& setup,
                                               const Arguments& arguments, Files& files);

}  // namespace bullpen::commands
