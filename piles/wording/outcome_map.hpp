#pragma once

#include <string>

#include "piles/pile_game.hpp"
#include "piles/solution.hpp"
#include "piles/solver/acyclic_solver.hpp"
#include "piles/starts.hpp"

namespace bullpen::piles {

// HTML with two pictures of a solved game, who wins, and how long it takes or by what lead: a map for two
// piles and a strip for one. With more piles it is the slice through the first start, along two piles in
// which the starts differ. It shows all positions where play may go, or just the starts if those would be too
// many.
std::string outcome_maps(const PileGame& game, const Starts& starts, const Solution& solution,
                         Language language, const RunControl& control);

// A map of the nim values of these starts, in the same slice.
std::string nim_value_map(const PileGame& game, const Starts& starts, const AcyclicSolver& values,
                          Language language, const RunControl& control);

}  // namespace bullpen::piles
