#pragma once

#include <array>

#include "piles/solution.hpp"

namespace bullpen::piles {

// How many starts have each outcome.
struct Tally {
  std::array<std::int64_t, 4> winners{};  // by Winner
  std::array<std::int64_t, 4> classes{};  // by OutcomeClass, if the players have different moves
  std::int64_t unknown_with_second_to_move = 0;

  std::int64_t of(Winner winner) const { return winners[static_cast<int>(winner)]; }
  std::int64_t starts() const { return winners[0] + winners[1] + winners[2] + winners[3]; }
  bool is_whole() const { return of(Winner::unknown) + unknown_with_second_to_move == 0; }
};

// On all threads, if the starts are many.
Tally count_outcomes(const Solution& solution, const Starts& starts, const RunControl& control);

}  // namespace bullpen::piles
