#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/strategy_tree.hpp"
#include "engine/table/response_table.hpp"
#include "runtime/run_control.hpp"
#include "strategies/optimal/counters.hpp"

// The exact search, as callers see it.
namespace bullpen::strategies {

namespace optimal {
struct SearchSpace;
}
struct SearchResult;

enum class Objective {
  total,         // the least total, or the least cost if the game has weights or costs
  worst,         // the least worst case, then the same within it
  fewest_worst,  // the least worst case, then the fewest secrets that need it
  duel,          // as `total`, for a game whose costs come from duel_costs
};
constexpr bool settles_worst_case(Objective objective) {
  return objective == Objective::worst || objective == Objective::fewest_worst;
}

// The names that options and files use, in the order of the enumeration.
const std::vector<std::string>& objective_names();

// The lower, the better by that objective.
std::pair<int, std::int64_t> standing(const engine::StrategyTree& tree, Objective objective,
                                      const engine::Costs& costs);

// Each rule can be switched off, for tests and measurements. The optimum stays the same.
struct Pruning {
  bool memo = true;             // remember the bounds of sets
  bool relabelled_keys = true;  // also for sets that differ only by a relabelling
  bool symmetry = true;         // try one guess of each symmetry class
  bool group_bounds = true;     // bound all the anagrams of a guess at once
  bool size_bounds = true;      // bound a guess by the sizes of its parts, and a part by its best such guess
  bool endings = true;          // settle small sets without a search
  bool quotas = true;           // ask each part for only a piece of a refutation
  bool most_parts = true;       // no guess makes more parts of a subset than the best makes of the set
  bool sorted_table = true;     // so a scan can end at the guesses that make too few parts of all the secrets
  bool sieve = true;            // glance at the parts of a set's guesses in a small table of its own
  bool families = true;         // a set needs as many guesses as its hardest family of look-alikes
  bool recent_parts = true;     // each task keeps the bounds of the parts that it has met lately
  bool samples = true;          // if a sample of a large set has a late secret, so has the set
  bool look_alikes = true;      // a set from which each guess takes only a few secrets has a deep tree

  bool operator==(const Pruning&) const = default;

  // For a narrow search, whose choice of guesses must not depend on the way to a set or on the limit, and for
  // proofs, whose checker knows none of these rules.
  Pruning by_counting_alone() const {
    Pruning fewer = *this;
    fewer.most_parts = fewer.families = fewer.look_alikes = false;
    return fewer;
  }
};

inline constexpr int kMaxShards = 4096;
inline constexpr std::int64_t kMaxTotal = 2'000'000'000;  // checkpoints hold totals in 32 bits

struct Shard {
  int index = 0;
  int count = 1;
  bool operator==(const Shard&) const = default;
};

struct SearchOptions {
  Objective objective = Objective::total;
  std::optional<int> max_guesses;
  std::optional<int> width;  // try only this many guesses at each node, which proves nothing
  Pruning pruning;
  std::string checkpoint;  // a file to resume from and to save to
  double checkpoint_seconds = 30;
  std::optional<Shard> shard;  // do only this piece of the search, into the checkpoint
  // Called at the very end, while the memo still holds what the search learnt.
  std::function<void(optimal::SearchSpace&, const SearchResult&)> afterwards;
  bool count_techniques = false;
  // Neither use nor add to what the game keeps of other searches, so that its time is that of a first call.
  bool starts_cold = false;
  // A valid tree for the game, within `max_guesses`. The result is no worse by the objective.
  std::optional<engine::StrategyTree> start_tree;
  // Look only for totals, or costs, below this. If there is none the status is `infeasible`, with this lower
  // bound or more.
  std::optional<std::int64_t> below;
  // Each of its processes makes the same call. The leader's returns the result; the others' throw Stopped
  // when it has left.
  Team* team = nullptr;
};

enum class SearchStatus { optimal, infeasible, upper_bound, unknown };

struct SearchResult {
  SearchStatus status = SearchStatus::unknown;
  bool stopped = false;  // by a limit or a signal
  std::optional<engine::StrategyTree> tree;
  // No tree within the limit on guesses has a smaller total. Absent if there is no such tree.
  std::optional<std::int64_t> lower_bound;
  int worst_lower_bound = 1;  // no tree has a smaller worst case
  std::int64_t nodes = 0;
  // For Objective::fewest_worst: no tree with the least worst case has fewer secrets that need it.
  std::optional<std::int64_t> fewest_lower_bound;
  optimal::TechniqueCounts techniques;  // all 0 unless the options ask for them
  // As `lower_bound`, for the game's weights and costs. If it has any, that one comes from counting alone.
  std::optional<std::int64_t> cost_lower_bound;
  std::vector<std::int64_t> nodes_by_process;  // with a team
};

// Solves the table's game from its history on. The same tree comes out at any thread count.
// A stop is no error: the result then holds the best tree and bounds found.
SearchResult search(const engine::ResponseTable& table, const SearchOptions& options,
                    const RunControl& control);

// After a stop it stores nothing, since a search still has bounds to give and a checkpoint to keep.
engine::ResponseTable table_for_search(const engine::Game& game, const RunControl& control);

// Whether the least total takes seconds at most, judged from the game alone so that every run agrees.
bool is_quick_to_solve(const engine::Game& game);
namespace optimal {
// The same from the game's size, without the trial that a table needs.
bool is_known_to_be_quick(const engine::Game& game);
}  // namespace optimal

}  // namespace bullpen::strategies
