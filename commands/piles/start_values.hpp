#pragma once

#include "reports/solve_page.hpp"

// What `pile solve` says of its starts besides their winners.
namespace bullpen::commands {

// For a game whose players have different moves: L, R, N or P for each start, or null if play can be drawn
// or is not known. The solution must cover both players' starting. Returns how many there are of each.
output::Record add_classes(const piles::Solution& solution, const piles::Starts& starts,
                           std::vector<reports::SolvedStart>& rows, const RunControl& control);

// Throws InputError for a game without nim values, and Stopped.
void add_nim_values(const piles::Game& game, std::vector<reports::SolvedStart>& rows,
                    const RunControl& control);

}  // namespace bullpen::commands
