#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "engine/state.hpp"
#include "engine/table/response_table.hpp"
#include "runtime/run_control.hpp"

// Least totals for any positions of one game. They share the memo that the game keeps.
namespace bullpen::strategies {

// What is proved of a number: it is one of these, or lies between them.
struct Bounds {
  std::int64_t lower = 0;
  std::int64_t upper = 0;

  bool is_exact() const { return lower == upper; }
  bool operator==(const Bounds&) const = default;
};

// Totals count further guesses only. In a game with weights or costs they are costs, as Costs::further gives
// them. Its members may be called from many threads, and throw Stopped when the run is stopped.
class LeastTotals {
 public:
  // Calls `work` with a new one, on as many threads as fit the memory limit. `describe_progress` may be
  // empty.
  static void run(const engine::Game& game, const RunControl& control,
                  const std::function<std::string()>& describe_progress,
                  const std::function<void(LeastTotals&)>& work);

  LeastTotals(const engine::ResponseTable& table, const RunControl& control);
  ~LeastTotals();

  // `known_total` is that of any strategy for the position, and speeds the search.
  std::int64_t least_total(const engine::State& state, std::int64_t known_total = engine::kCostLimit);
  // With this guess next, whether the game allows it or not. Play must not be over.
  std::int64_t least_total_after(const engine::State& state, const engine::Guess& guess);
  // A guess that reaches the least total, the same on every run.
  engine::CodeId best_guess(const engine::State& state, std::int64_t least_total);

  // For a run that has been stopped, on one thread: what is known of those totals, or is found in a moment.
  Bounds bounds(const engine::State& state);
  Bounds bounds_after(const engine::State& state, const engine::Guess& guess);

 private:
  struct Search;
  std::unique_ptr<Search> search_;
};

// What a guess loses, from the totals after it and of its position. No guess that the game allows can gain.
Bounds regret_within(Bounds after, Bounds least, bool is_legal);

}  // namespace bullpen::strategies
