#pragma once

#include "piles/nim/nimbers.hpp"
#include "piles/solver/acyclic_solver.hpp"

namespace bullpen::piles::nim {

// Nim values of any positions of an impartial game. A position that has ended has the value 0, and an end at
// which the last mover loses is an InputError.
class NimSolver final : public AcyclicSolver {
 public:
  // Throws InputError for misère play, for scores, and for a pile game with moves of one player.
  explicit NimSolver(const Game& game);

  // For a game on one heap, where `heaps` holds values that are known already.
  Nimber value_of_heap(std::int64_t heap, const Nimbers& heaps, const RunControl& control);

 private:
  std::int64_t evaluate(PositionView position) override;
  std::int64_t value_of_part(PositionView part);

  const Nimbers* heaps_ = nullptr;
  Moves moves_;
  std::vector<std::uint8_t> is_option_;
};

}  // namespace bullpen::piles::nim
