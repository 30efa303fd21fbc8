#pragma once

#include "piles/solve.hpp"
#include "piles/solver/acyclic_solver.hpp"

namespace bullpen::piles {

// The lead of the player to move, with best play: the most, over his moves, of a move's score less his
// opponent's lead after it. In a game that is not scoring, a win counts 1 and a loss −1.
class ScoreSolver final : public AcyclicSolver {
 public:
  explicit ScoreSolver(const Game& game);

 private:
  std::int64_t evaluate(PositionView position) override;

  Moves moves_;
};

// For a scoring game. At a limit it returns what is known, with Solution::stop set.
std::unique_ptr<Solution> solve_scores(const Game& game, std::span<const Starts> starts, const Goal& goal,
                                       const RunControl& control);

}  // namespace bullpen::piles
