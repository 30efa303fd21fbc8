#pragma once

#include "output/html.hpp"
#include "reports/solved_game.hpp"

// The page of `pile solve`.
namespace bullpen::reports {

inline constexpr std::int64_t kMostStartsOnAPage = 2000;

// Throws Stopped, for it goes through all the positions again.
std::string solve_page(const SolvedGame& solved, const output::PageOrigin& origin, const RunControl& control);
// What can be written at once, after a stop.
std::string solve_page_without_maps(const SolvedGame& solved, output::PageOrigin origin);

}  // namespace bullpen::reports
