#pragma once

#include <optional>

#include "piles/questions/question.hpp"

// Why a search of an open range may end.
//
// With +, -, and multiplying, dividing or taking remainders by constants, every number that the rules compute
// in the first few plies is a multiple of the start S plus a bounded part, which repeats with some period.
// A comparison of two such numbers is therefore constant from some S on if their multiples differ, and
// repeats with their period if not. Comparisons alone decide which moves are legal, where the game ends and
// who has won. So beyond all those thresholds, S and S + period have the same tree of plays as far as the
// question looks, and one period shows all that larger starts can do.
namespace bullpen::piles {

struct FarStarts {
  std::int64_t from;    // from this value of the open range on,
  std::int64_t period;  // adding this does not change whether the question's condition holds
};

// For a question whose one open range is that one. Nothing where the argument does not apply: if the question
// looks ahead without limit, or the rules multiply the start by itself, or offer ever more moves.
std::optional<FarStarts> find_far_starts(const Rules& rules, const Question& question, std::size_t range);

}  // namespace bullpen::piles
