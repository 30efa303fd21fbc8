#include "piles/nim/nim_solver.hpp"

#include <fmt/format.h>

#include "piles/memory_stop.hpp"
#include "piles/pile_game.hpp"

namespace bullpen::piles::nim {

NimSolver::NimSolver(const Game& game) : game_(game), positions_(game.width()) {
  if (game.is_misere()) refuse("the last mover loses");
  const auto* piles = dynamic_cast<const PileGame*>(&game);
  if (piles != nullptr && piles->rules().is_partizan()) refuse("the players have different moves");
}

void NimSolver::refuse(const std::string& cause) const {
  const auto* piles = dynamic_cast<const PileGame*>(&game_);
  throw InputError("{}{}, so the game has no nim values; plain 'pile solve' finds its winners",
                   piles != nullptr ? piles->rules().source + ": " : "", cause);
}

std::uint32_t NimSolver::number_of(PositionView position) {
  const std::uint32_t number = positions_.insert(position);
  if (number == values_.size()) values_.push_back(kUnknown);
  return number;
}

Nimber NimSolver::value_or_push(PositionView position, const Nimbers& heaps) {
  if (static_cast<std::uint64_t>(position[0]) < heaps.size()) return heaps[position[0]];
  const std::uint32_t number = number_of(position);
  if (values_[number] == kOnPath) refuse("play can return to " + game_.position_text(position));
  if (values_[number] == kUnknown) stack_.push_back(number);
  return values_[number];
}

// kOnPath if some options must be solved first.
Nimber NimSolver::value_or_push_options(std::uint32_t number, const Nimbers& heaps) {
  const PositionView position = positions_[number];
  const Ending ending = game_.ending(position);
  if (ending == Ending::last_mover_loses) refuse("the last mover loses at " + game_.position_text(position));
  moves_.clear();
  if (ending == Ending::none) game_.list_moves(position, moves_);
  is_option_.assign(moves_.size() + 1, 0);
  const std::size_t height = stack_.size();
  const std::size_t width = game_.width();
  for (std::size_t i = 0; i < moves_.size(); ++i) {
    const PositionView to = moves_.to(i);
    Nimber option = value_or_push(to.first(width), heaps);
    // A heap that splits leaves further heaps.
    for (std::size_t part = width; part < to.size() && to[part] != 0; ++part)
      option ^= value_or_push(to.subspan(part, 1), heaps);
    if (option < is_option_.size()) is_option_[option] = 1;
  }
  if (stack_.size() > height) return kOnPath;
  return static_cast<Nimber>(std::ranges::find(is_option_, 0) - is_option_.begin());
}

// Moves may lead far, so the stack is our own.
Nimber NimSolver::value(PositionView position, const RunControl& control, const Nimbers& heaps) {
  // An earlier call may have been cut short.
  for (; !stack_.empty(); stack_.pop_back()) {
    if (values_[stack_.back()] == kOnPath) values_[stack_.back()] = kUnknown;
  }
  const std::size_t bytes_each = 16 * game_.width() + 32;
  std::size_t depth = 0;
  if (const Nimber known = value_or_push(position, heaps); known != kUnknown) return known;
  for (std::size_t steps = values_.size(); !stack_.empty(); ++steps) {
    if (steps % 64 == 0) {
      control.throw_if_stopped();
      control.report_progress([&] { return fmt::format("nim values of {} positions", values_.size()); });
    }
    if (values_.size() * bytes_each + stack_.size() * 8 > control.memory_bytes()) {
      throw memory_stop(control, "the nim values that {1} needs pass the memory limit of {0}; raise --memory",
                        game_.position_text(position));
    }
    const std::uint32_t number = stack_.back();
    if (values_[number] == kUnknown) {
      values_[number] = kOnPath;
      if (++depth > kMaxPlayLength)
        refuse(fmt::format("play from {} has not ended after {} moves", game_.position_text(position),
                           kMaxPlayLength));
    }
    if (values_[number] == kOnPath) {
      const Nimber found = value_or_push_options(number, heaps);
      if (found == kOnPath) continue;
      values_[number] = found;
      --depth;
    }
    stack_.pop_back();
  }
  return values_[number_of(position)];
}

}  // namespace bullpen::piles::nim
