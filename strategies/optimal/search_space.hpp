#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <span>

#include "engine/table/response_table.hpp"
#include "strategies/optimal/guess_groups.hpp"
#include "strategies/optimal/memo.hpp"
#include "strategies/optimal/node.hpp"
#include "strategies/optimal/search.hpp"

namespace bullpen::strategies::optimal {

// What all the solvers and threads of one run share.
struct SearchSpace {
  SearchSpace(const engine::ResponseTable& response_table, const Pruning& rules,
              const RunControl& run_control);

  // The node that these turns lead to. In hard mode it points into `storage`.
  Node node_after(std::span<const engine::Turn> turns, engine::Secrets secrets, int depth,
                  AllowedGuesses& storage) const;
  // The node that one turn leads to, likewise.
  Node child_of(const Node& parent, engine::Turn turn, engine::Secrets secrets,
                AllowedGuesses& storage) const;

  const engine::ResponseTable& table;
  const engine::Game& game;
  const Pruning pruning;
  const RunControl& control;
  const std::unique_ptr<const GuessGroups> groups;       // may be null
  const std::unique_ptr<const HardModeIndex> hard_mode;  // null unless that is the pool
  Memo memo;

  // Called about every millisecond by each working thread. It may throw Stopped.
  std::function<void()> heartbeat;
  std::atomic<std::int64_t> nodes{0};
};

}  // namespace bullpen::strategies::optimal
