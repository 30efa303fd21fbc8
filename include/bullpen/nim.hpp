// Nim values of games on one heap, their periods, and sums of heaps. Link bullpen::piles.
//
//   #include <bullpen/nim.hpp>
//   #include <iostream>
//
//   int main() {
//     using namespace bullpen::piles::nim;
//     OctalGame kayles(OctalCode::parse("0.77"));
//     const NimValues known = compute_values(kayles, 1000, {});
//     std::cout << known.period->preperiod << ' ' << known.period->length << '\n';  // prints 71 12
//     std::cout << solve_sum(kayles, known, {1, 2, 3}).value << '\n';               // prints 0
//   }
#pragma once

#include "piles/nim/heap_sum.hpp"
#include "piles/nim/octal_game.hpp"
#include "runtime/machine.hpp"
