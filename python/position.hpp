#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "commands/command.hpp"
#include "engine/state.hpp"

namespace bullpen::python {

// A position as Python holds it. It keeps its game alive.
struct Position {
  Position(std::shared_ptr<const engine::Game> of_game, engine::Secrets secrets,
           std::span<const engine::Turn> played);

  // Each throws InputError for a clue that is malformed, fits no secret or follows the win.
  Position after(const std::string& guess, const std::string& reply) const;
  Position after_history(const std::string& history) const;

  // Adds each secret to sizes[reply][guess], so that numpy's sums over replies add whole rows. `heartbeat` is
  // called now and then, and may throw.
  void count_sizes(std::int64_t* sizes, const std::function<void()>& heartbeat) const;
  std::size_t cells_of_sizes(const RunControl& control) const;

  // For a job. Its result has the field `answer`: the least total, a best guess, or the regret of `guess`. If
  // it is stopped, a number has `bounds` instead.
  enum class Ask { least_total, best, regret };
  commands::Command search(Ask ask, const std::string& guess) const;

  std::shared_ptr<const engine::Game> game;
  engine::State state;
  std::vector<engine::Turn> turns;  // since the game's own history
};

// Users see a table's secrets in the order of its rows.
std::vector<engine::CodeId> as_listed(const engine::Game& game, engine::Secrets secrets);

}  // namespace bullpen::python
