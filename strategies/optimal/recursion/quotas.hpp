#pragma once

#include <span>

#include "strategies/optimal/measure.hpp"

// How the parts of a guess share what is missing from its refutation. The work of raising a part's bound
// grows steeply as the bound nears the cost, so it is least if all parts go about equally far, each for its
// size. A part that earlier searches have taken that far is asked for nothing. Quotas are estimates, and only
// order the work: each answer is a true bound.
namespace bullpen::strategies::optimal {

// A part whose cost is not known yet.
struct Prospect {
  Part* part;
  double headroom;  // how much searches can add to its scan's bound, in no unit
  double gained;    // what they have added
};

// In guesses, for the measure of totals.
double headroom(const Measure& total, std::size_t secrets);

// How far, for their headroom, these parts have to go if together they are to gain `missing`.
double level_of(std::span<const Prospect> prospects, Cost missing);
// What to ask of one of them. It is not positive for a part that is that far already.
Cost quota_of(const Prospect& prospect, double level, Cost missing);

}  // namespace bullpen::strategies::optimal
