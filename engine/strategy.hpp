#pragma once

#include <span>

#include "engine/table/response_table.hpp"
#include "runtime/run_control.hpp"

namespace bullpen::engine {

// All that a strategy may know when it chooses a guess.
struct Position {
  const Game& game;
  const ResponseTable& table;
  Secrets secrets;              // still possible; never empty, and never known
  std::span<const Turn> turns;  // played since the game's own history
  const RunControl& control;
};

class Strategy {
 public:
  virtual ~Strategy() = default;

  // Called once before any choice, for a strategy that plans ahead.
  virtual void prepare(const Position& /*start*/) {}

  // The next guess, which the game's pool must allow. It is asked once for each position, from many threads.
  virtual CodeId choose(const Position& position) const = 0;
};

}  // namespace bullpen::engine
