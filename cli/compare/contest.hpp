#pragma once

#include <optional>

#include "cli/compare/contestants.hpp"
#include "engine/table/response_table.hpp"

namespace bullpen::cli {

// Plays the contestants of one game, and keeps what was found when one fails or the run is stopped.
class Contest {
 public:
  Contest(const engine::Game& game, strategies::Settings settings, const RunControl& control)
      : game_(game), settings_(settings), control_(control) {}

  // Adds a row and returns it, or adds a dropout and returns null. Throws Stopped.
  const Standing* enter(const Contestant& contestant);
  // Measures every row that has a tree. Throws Stopped, having kept the mistakes found so far.
  void measure_regret();

  const Standings& standings() const { return standings_; }

 private:
  void play(const Contestant& contestant, const engine::ResponseTable* table, const RunControl& own,
            Standing& row) const;
  // The stored table can take gigabytes, so it is built only when somebody needs it.
  const engine::ResponseTable& table(bool stored);

  const engine::Game& game_;
  strategies::Settings settings_;
  const RunControl& control_;
  std::optional<engine::ResponseTable> table_;
  bool asked_to_store_ = false;
  Standings standings_;
};

}  // namespace bullpen::cli
