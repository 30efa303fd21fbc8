#pragma once

#include <string>
#include <vector>

#include "strategies/registry.hpp"

namespace bullpen::strategies {

// A row for each turn, of which the last serves all later turns. The guesses of a history count.
using ScoresByTurn = std::vector<std::vector<double>>;

// The one-step strategy that plays the guess with the least sum, over its parts, of by_size[n] times
// by_reply[reply]; or of by_size[n] alone, if by_reply has no rows. It sees no weights. Throws InputError for
// numbers that are not finite; so does the strategy, for rows that are too short for its game.
StrategyEntry part_scores(std::string name, ScoresByTurn by_size, ScoresByTurn by_reply = {});

}  // namespace bullpen::strategies
