#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/strategy_tree.hpp"
#include "engine/table/response_table.hpp"
#include "strategies/optimal/least_totals.hpp"

// Where a strategy loses against optimal play. A decision costs the least total after its guess, minus the
// least total of its position. Summed over a tree, the least totals of all inner positions cancel, and what
// is left is the tree's total minus the optimum. In a game with weights or costs, read cost for total.
namespace bullpen::strategies {

struct Mistake {
  std::vector<engine::Turn> turns;  // those before it
  std::size_t secrets;              // still possible then
  engine::CodeId guess;
  engine::CodeId better;  // an optimal guess
  std::int64_t cost;      // in guesses or in cost, over all those secrets
};

struct Regret {
  std::vector<Mistake> mistakes;        // the costliest first
  std::optional<std::int64_t> optimum;  // absent if the run was stopped: then some mistakes are missing
};

// Measures any number of trees of one game, and keeps what the exact search has learnt.
class RegretMeter {
 public:
  // An optimal tree, if one is at hand, saves solving its positions again. It must outlive the meter.
  RegretMeter(const engine::ResponseTable& table, const engine::StrategyTree* optimal,
              const RunControl& control);

  Regret measure(const engine::StrategyTree& tree);

 private:
  struct Findings;
  std::int64_t least_total(const engine::StrategyTree& node, engine::Secrets secrets,
                           const std::vector<engine::Turn>& turns, Findings& findings);

  const engine::Game& game_;
  const engine::StrategyTree* optimal_;
  const RunControl& control_;
  LeastTotals least_totals_;
};

}  // namespace bullpen::strategies
