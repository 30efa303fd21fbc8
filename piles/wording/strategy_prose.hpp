#pragma once

#include <set>
#include <string>
#include <vector>

#include "piles/solution.hpp"

// The reasoning about one position, in which the first player is to move.
namespace bullpen::piles {

// Indented by two spaces a level.
using Lines = std::vector<std::string>;

// How the position is won, lost or drawn, move by move. `told` collects the lost positions that have been
// gone through, which later lines refer back to.
Lines explain_strategy(const Solution& solution, PositionView position, Language language,
                       std::set<Position>& told);

// Why that side cannot force a win within so many plies, which must be so.
Lines explain_no_forced_win(const Solution& solution, PositionView position, Winner side, std::int64_t plies,
                            Language language);

// A play of exactly `plies` that the last mover wins. Solution::has_play must hold.
std::string example_play(const Solution& solution, PositionView position, std::int64_t plies,
                         Language language, const RunControl& control);

// Why there is no such play.
struct NoPlay {
  std::string reason;              // empty if the plays are too many to go through
  std::optional<double> distance;  // the least from the end, if no play of that length ends at all
};
NoPlay explain_no_play(const Game& game, PositionView position, std::int64_t plies, Language language);

// "the first player moves to 40 [×2] and so loses: 40 ≥ 24, but 40 > 38".
std::string move_clause(const Game& game, Winner mover, const std::vector<Move>& moves, PositionView to,
                        Language language);

}  // namespace bullpen::piles
