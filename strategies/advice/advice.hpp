#pragma once

#include "strategies/registry.hpp"

// Choosing a guess for somebody who is waiting for it.
namespace bullpen::strategies {

// The strongest strategy that answers within seconds: optimal, else entropy, else simple.
const StrategyEntry& strongest_quick_strategy(const engine::Game& game);

// The strategy's next guess, after the game's history.
engine::CodeId next_guess(const StrategyEntry& entry, const Settings& settings, const engine::Game& game,
                          const RunControl& control);

}  // namespace bullpen::strategies
