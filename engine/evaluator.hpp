#pragma once

#include "engine/strategy.hpp"
#include "engine/strategy_tree.hpp"

namespace bullpen::engine {

// Plays a strategy against every secret of the table's game at once: each position is visited one time, and
// its parts in parallel. The game's fixed first guess, if it has one, is played without asking. Throws
// Failure if the strategy breaks the pool's rule or never wins, and Stopped if the run is stopped.
StrategyTree evaluate(Strategy& strategy, const ResponseTable& table, const RunControl& control);

}  // namespace bullpen::engine
