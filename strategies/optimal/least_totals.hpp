#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "engine/table/response_table.hpp"
#include "runtime/run_control.hpp"

// Least totals for many positions of one game, with one memo for all, as regret needs them.
namespace bullpen::strategies {

// In a game with weights or costs they are costs, as engine::Costs::further gives them.
// Its members may be called from many threads, and throw Stopped when the run is stopped.
class LeastTotals {
 public:
  LeastTotals(const engine::ResponseTable& table, const RunControl& control);
  ~LeastTotals();

  // `secrets` are those left after `turns`; totals count further guesses only. `known_total` is that of any
  // strategy for them, and speeds the search.
  std::int64_t least_total(engine::Secrets secrets, std::span<const engine::Turn> turns,
                           std::int64_t known_total);
  // A guess that reaches the least total, the same on every run.
  engine::CodeId best_guess(engine::Secrets secrets, std::span<const engine::Turn> turns,
                            std::int64_t least_total);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace bullpen::strategies
