#pragma once

#include "strategies/optimal/bounds/pool_reader.hpp"

// A bound for sets such as bills, fills, hills, in which every guess leaves nearly all secrets together.
// Counting sees room for a bushy tree there, so the search would try every order of the secrets.
//
// Say that no guess takes more than k secrets out of the set's largest part, the winner included. Then none
// takes more out of any subset, and a pool never grows. So every tree has one long branch, from which at most
// k secrets leave at each guess. Within d guesses it finds at most k for each of the first d - 1, and one at
// the last. With the ending `known`, k at each guess, and the one that stays behind.
namespace bullpen::strategies::optimal {

// No tree for the node costs less. It is 0 if some guess takes out too many for that to tell anything.
Cost bound_of_look_alikes(const SearchSpace& space, const Measure& measure, PoolReader& pool,
                          const Node& node);

}  // namespace bullpen::strategies::optimal
