#pragma once

#include <string_view>

#include "strategies/registry.hpp"

namespace bullpen::strategies {

// The one-step strategy of "NAME=KEY; KEY…", which plays the guess with the least first key, then the least
// second, and so on. The entry's summary is the keys. Throws InputError with the column of a mistake; so does
// the strategy, with the position, if a key overflows or divides by zero for any guess that it may play.
StrategyEntry parse_heuristic(std::string_view definition);

}  // namespace bullpen::strategies
