#pragma once

#include "piles/pile_game.hpp"
#include "piles/starts.hpp"

// What can happen in a small game, whoever wins it.
namespace bullpen::piles {

struct Exploration {
  bool has_stuck_player = false;             // somewhere the game goes on and there is no move
  std::optional<std::int64_t> longest_play;  // nothing if a position can repeat
};

// Nothing if more positions than that can arise, or a range is open.
std::optional<Exploration> explore(const Game& game, std::span<const Starts> starts,
                                   std::size_t most_positions, const RunControl& control);

// False only if it is certain that the player to move always has a move. With no starts, in any position.
bool may_be_stuck(const Rules& rules, std::span<const Starts> starts, const RunControl& control);

// Whether the formula may be negative though no pile is.
bool may_be_negative(const expression::Expression& formula);
// Whether the move may leave a negative pile though none was.
bool may_overdraw(const MoveRule& move);

}  // namespace bullpen::piles
