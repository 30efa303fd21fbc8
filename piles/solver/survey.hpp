#pragma once

#include "piles/pile_game.hpp"
#include "piles/starts.hpp"

namespace bullpen::piles {

// The values of one pile, in the order in which play passes through them.
struct Axis {
  std::int64_t origin = 0;
  std::int64_t direction = 1;  // or -1
  std::int64_t extent = 1;

  std::int64_t value(std::int64_t place) const { return origin + direction * place; }
  // At least `extent` for a value that is not on the axis.
  std::uint64_t place(std::int64_t value) const {
    return (static_cast<std::uint64_t>(value) - static_cast<std::uint64_t>(origin)) *
           static_cast<std::uint64_t>(direction);
  }
};

// A quick look at a game's shape. Apart from `starts` and the box holding them all, it is a guess from a few
// positions, on which no answer rests: the table solver checks every move against it.
struct Survey {
  std::uint64_t starts = 0;
  Position first_start;
  std::vector<Axis> start_box;  // empty if there are no starts, or they lie too far out
  std::vector<Axis> box;        // where play seems to stay; empty if no end is in sight
  double volume = 0;
  double branching = 1;
  bool suits_table = false;  // each pile only grows or only shrinks, and no earlier move matters
};

Survey survey_game(const PileGame& game, std::span<const Starts> starts, const RunControl& control);

}  // namespace bullpen::piles
