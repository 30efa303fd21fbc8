#include "piles/nim/nim_solver.hpp"

#include "piles/pile_game.hpp"

namespace bullpen::piles::nim {

NimSolver::NimSolver(const Game& game)
    : AcyclicSolver(game, "nim values", "plain 'pile solve' finds its winners") {
  if (game.is_misere()) refuse("the last mover loses");
  if (game.is_scoring()) refuse("the score decides who wins");
  if (is_partizan(game)) refuse("the players have different moves");
}

Nimber NimSolver::value_of_heap(std::int64_t heap, const Nimbers& heaps, const RunControl& control) {
  heaps_ = &heaps;
  return static_cast<std::uint64_t>(heap) < heaps.size() ? heaps[heap]
                                                         : static_cast<Nimber>(value({&heap, 1}, control));
}

std::int64_t NimSolver::value_of_part(PositionView part) {
  return heaps_ != nullptr && static_cast<std::uint64_t>(part[0]) < heaps_->size() ? (*heaps_)[part[0]]
                                                                                   : option(part);
}

std::int64_t NimSolver::evaluate(PositionView position) {
  const Ending ending = game_.ending(position);
  if (ending == Ending::last_mover_loses) refuse("the last mover loses at " + game_.position_text(position));
  moves_.clear();
  if (ending == Ending::none) game_.list_moves(position, moves_);
  is_option_.assign(moves_.size() + 1, 0);
  const std::size_t width = game_.width();
  for (std::size_t i = 0; i < moves_.size(); ++i) {
    const PositionView to = moves_.to(i);
    std::int64_t sum = value_of_part(to.first(width));
    // A heap that splits leaves further heaps.
    for (std::size_t part = width; part < to.size() && to[part] != 0; ++part)
      sum ^= value_of_part(to.subspan(part, 1));
    if (sum < std::ssize(is_option_)) is_option_[sum] = 1;
  }
  return std::ranges::find(is_option_, 0) - is_option_.begin();
}

}  // namespace bullpen::piles::nim
