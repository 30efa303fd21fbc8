#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "engine/symmetry/key.hpp"
#include "strategies/optimal/least_totals.hpp"

namespace bullpen::strategies {

// The regrets of many guesses at many positions of one game. Each is worked out once, however often it was
// played.
class Decisions {
 public:
  struct Verdict {
    Bounds regret;
    std::optional<engine::CodeId> better;  // an optimal guess, if this one is none and one was found
  };

  // From any thread. The verdict is filled in by judge().
  const Verdict& add(const engine::State& state, const engine::Guess& guess);
  // Returns false if the run was stopped. The regrets that were still open then have only bounds.
  bool judge(const engine::Game& game, const RunControl& control);

 private:
  struct Choice {
    Verdict verdict;
    std::optional<std::int64_t> total;  // the least after this guess
  };
  struct Spot {
    engine::State state;
    std::map<engine::Guess, Choice> choices;
    bool is_judged = false;
  };
  static void judge_exactly(Spot& spot, LeastTotals& totals);
  static void judge_by_bounds(Spot& spot, LeastTotals& totals);

  std::mutex mutex_;
  std::map<std::pair<std::size_t, engine::Key>, Spot> spots_;  // by the number of secrets first
};

}  // namespace bullpen::strategies
