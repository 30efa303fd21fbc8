#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "strategies/optimal/search.hpp"

// The guesses at a game's start, by the least total that each allows. In a game with weights or costs, it is
// the least cost, and so are all bounds.
namespace bullpen::strategies {

struct RankOptions {
  std::size_t top = std::numeric_limits<std::size_t>::max();  // rows
  std::vector<engine::CodeId> guesses;  // if there are any, the rows are theirs; the pool must allow them
  bool wants_best = false;              // with `guesses`: look for the best of all even where that is slow
  SearchOptions search;                 // only max_guesses, pruning, the checkpoint and the team count
};

struct RankRow {
  engine::CodeId guess;
  std::int64_t equivalent;  // the guesses that are alike by symmetry, this one included
  // Optimal if the total is known, and then it is both bounds.
  SearchStatus status;
  std::optional<std::int64_t> lower_bound;  // absent if it is infeasible
  std::optional<std::int64_t> upper_bound;
  std::optional<std::int64_t> total;  // of a best tree with this guess

  bool operator==(const RankRow&) const = default;
};

struct Ranking {
  // By upper bound, then by code. After those without a tree so far, the infeasible ones come last.
  std::vector<RankRow> rows;
  std::optional<std::int64_t> best;  // of all guesses, if that is known and there is a tree
  // Of that best: what no guess can beat, and the least that one is known to reach.
  std::optional<std::int64_t> best_lower_bound, best_upper_bound;
  std::optional<std::int64_t> best_count;  // the guesses that reach it, if that is known
  std::int64_t unsettled = 0;              // guesses that a stop left with neither a total nor a refutation
  bool stopped = false;
  std::int64_t nodes = 0;
  std::vector<std::int64_t> nodes_by_process;  // with a team
};

// A finished ranking is the same at any thread count. A stop is no error. With given guesses, the best of all
// is looked for only where that is quick, or wanted. Throws InputError if the game fixes its first guess.
Ranking rank_guesses(const engine::ResponseTable& table, const RankOptions& options,
                     const RunControl& control);

}  // namespace bullpen::strategies
