#include "piles/game.hpp"

#include "runtime/errors.hpp"

namespace bullpen::piles {

bool Game::can_move(PositionView from) const {
  Moves moves;
  list_moves(from, moves);
  return moves.size() > 0;
}

std::string Game::position_text(PositionView position) const {
  std::string text;
  for (const std::int64_t number : position.first(shown_width()))
    text += (text.empty() ? "" : ", ") + std::to_string(number);
  return shown_width() == 1 ? text : "(" + text + ")";
}

output::Value Game::position_value(PositionView position) const {
  const PositionView shown = position.first(shown_width());
  return output::List(shown.begin(), shown.end());
}

void refuse_if_scoring(const Game& game, std::string_view what) {
  if (!game.is_scoring()) return;
  throw InputError(
      "{} is about plies and the last move, but the score decides this game; use 'pile solve', or ask about "
      "score()",
      what);
}

std::optional<bool> result_for_last_mover(const Game& game, PositionView position) {
  if (const Ending ending = game.ending(position); ending != Ending::none)
    return ending == Ending::last_mover_wins;
  return game.can_move(position) ? std::nullopt : std::optional(!game.is_misere());
}

}  // namespace bullpen::piles
