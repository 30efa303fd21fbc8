#pragma once

#include <string>

#include "piles/game.hpp"
#include "piles/nim/nimbers.hpp"
#include "piles/solver/position_set.hpp"
#include "runtime/run_control.hpp"

namespace bullpen::piles::nim {

inline constexpr std::size_t kMaxPlayLength = 4'000'000;  // moves in a row through positions of unknown value

// Nim values of any positions of an impartial game, found depth first and kept. A position that has ended has
// the value 0. The game must outlive it.
class NimSolver {
 public:
  // Throws InputError for misère play, and for a pile game with moves of one player.
  explicit NimSolver(const Game& game);

  // Throws Stopped, and InputError for a cycle, play without end, or an end at which the last mover loses.
  // `heaps` may hold values that are known already, in a game on one heap.
  Nimber value(PositionView position, const RunControl& control, const Nimbers& heaps = {});

 private:
  static constexpr Nimber kUnknown = ~Nimber{0};
  static constexpr Nimber kOnPath = kUnknown - 1;

  [[noreturn]] void refuse(const std::string& cause) const;
  std::uint32_t number_of(PositionView position);
  Nimber value_or_push(PositionView position, const Nimbers& heaps);
  Nimber value_or_push_options(std::uint32_t number, const Nimbers& heaps);

  const Game& game_;
  PositionSet positions_;
  std::vector<Nimber> values_;  // by the positions' numbers
  std::vector<std::uint32_t> stack_;
  Moves moves_;
  std::vector<std::uint8_t> is_option_;
};

}  // namespace bullpen::piles::nim
