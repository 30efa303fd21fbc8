#pragma once

#include "piles/solver/survey.hpp"

namespace bullpen::piles {

// A move that takes or adds any amount: it leads from p to p + k·step, for k from a fixed least value as far
// as the line goes. So its targets from p are the nearest one and those from p + step, and what those offer
// need not be looked at again.
struct LineMove {
  std::size_t kind;
  std::size_t pile;
  MoveRule unguarded;  // without its `when`, which says only where the move may be used
  std::int64_t least_k;
  Position step;  // towards later cells
};

// Each is proved from its formulas to be one, within the box.
std::vector<LineMove> find_line_moves(const Rules& rules, const std::vector<Axis>& box);

}  // namespace bullpen::piles
