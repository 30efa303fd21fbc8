#pragma once

#include "piles/nim/heap_game.hpp"

namespace bullpen::piles::nim {

inline constexpr std::size_t kMaxWinningMoves = 10'000;

struct SumSolution {
  Nimber value = 0;  // the first player wins unless it is 0
  // The positions that winning moves lead to, sorted. Heaps keep their places: an emptied one is 0, and a
  // split one becomes two, the smaller first.
  std::vector<std::vector<Heap>> winning_moves;
  bool has_more_moves = false;  // than kMaxWinningMoves

  // Sorts the moves, and drops repeats and those beyond the limit.
  void tidy();
};

std::vector<Heap> after_move(const std::vector<Heap>& heaps, std::size_t place, const Parts& parts);

// Solves heaps that are played together, a move being made in any one. `known` must know them all.
SumSolution solve_sum(const HeapGame& game, const NimValues& known, const std::vector<Heap>& heaps);

}  // namespace bullpen::piles::nim
