#pragma once

#include <optional>
#include <string>

#include "expression/expression.hpp"
#include "piles/game.hpp"

// Conditions with their numbers filled in, as reasons.
namespace bullpen::piles {

// Why a part of a formula without calls is true, or is false: "7 + 72 = 79 ≥ 77".
std::string fact(const expression::Expression& formula, std::int32_t node, PositionView variables,
                 Language language);

// Why the game is over here and who has won, or else why it is not over: "40 ≥ 24, but 40 > 38". It may be
// empty.
std::string end_reason(const Game& game, PositionView position, Language language);
// The same after a colon, unless it is empty.
std::string because_of_end(const Game& game, PositionView position, Language language);

// How far the position is from ending, if one comparison decides that.
std::optional<double> distance_to_end(const Game& game, PositionView position);

}  // namespace bullpen::piles
