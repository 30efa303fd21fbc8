#pragma once

#include "piles/solve.hpp"

// The solver for any game: a breadth-first search from the starts, then retrograde analysis.
namespace bullpen::piles {

struct GraphLimits {
  std::uint64_t positions = UINT64_MAX;
  std::uint64_t moves = UINT64_MAX;
  std::uint64_t starts = 0;  // how many will come, if that is known
  std::string advice;        // what to tell the user at a limit, if there is something better than the usual
};

// At a limit it returns what is known, with Solution::stop set.
std::unique_ptr<Solution> solve_as_graph(const Game& game, std::span<const Starts> starts, const Goal& goal,
                                         const GraphLimits& limits, const RunControl& control);

// At a limit it returns null.
std::unique_ptr<Solution> try_graph(const Game& game, std::span<const Starts> starts, const Goal& goal,
                                    const GraphLimits& limits, const RunControl& control);

}  // namespace bullpen::piles
