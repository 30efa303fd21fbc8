#include "piles/nim/heap_sum.hpp"

#include <algorithm>

namespace bullpen::piles::nim {

void SumSolution::tidy() {
  has_more_moves = winning_moves.size() > kMaxWinningMoves;
  if (has_more_moves) winning_moves.resize(kMaxWinningMoves);
  std::ranges::sort(winning_moves);
  winning_moves.erase(std::unique(winning_moves.begin(), winning_moves.end()), winning_moves.end());
}

std::vector<Heap> after_move(const std::vector<Heap>& heaps, std::size_t place, const Parts& parts) {
  const auto played = heaps.begin() + static_cast<std::ptrdiff_t>(place);
  std::vector<Heap> after(heaps.begin(), played);
  parts.for_each([&](Heap part) { after.push_back(part); });
  after.insert(after.end(), played + 1, heaps.end());
  return after;
}

SumSolution solve_sum(const HeapGame& game, const NimValues& known, const std::vector<Heap>& heaps) {
  SumSolution solution;
  for (const Heap heap : heaps) solution.value ^= known.at(heap);
  auto& moves = solution.winning_moves;
  // A move may raise a heap's value as well as lower it, so every heap is tried.
  for (std::ptrdiff_t i = 0; i < std::ssize(heaps) && solution.value != 0; ++i) {
    const Nimber target = known.at(heaps[i]) ^ solution.value;
    for (const Parts& parts : game.moves_to(heaps[i], target, known, kMaxWinningMoves + 1 - moves.size()))
      moves.push_back(after_move(heaps, i, parts));
  }
  solution.tidy();
  return solution;
}

}  // namespace bullpen::piles::nim
