#pragma once

#include <string>
#include <vector>

#include "piles/solution.hpp"
#include "piles/starts.hpp"

namespace bullpen::piles {

// The starts sorted by who wins and how soon, from the end of the game backwards, as on a blackboard.
// It holds the games of so many plies, and is empty unless the starts have one range, of a readable size.
std::vector<std::string> overview(const Solution& solution, const Starts& starts, std::int64_t fewest_plies,
                                  std::int64_t most_plies, Language language, const RunControl& control);

}  // namespace bullpen::piles
