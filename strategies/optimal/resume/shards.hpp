#pragma once

#include <vector>

#include "strategies/optimal/recursion/solver.hpp"

// One search on many machines that never talk to each other. From narrow searches, each shard draws up the
// same plan: a list of large sets, with the limit that the whole search will want of each. The sets' guesses
// are dealt out among the shards. Every guess is tried by one of them, so the least of all shards' results
// for a set is a true bound on it, or its cost. The limits are estimates: where one proves too low, the
// resumed search does the rest.
namespace bullpen::strategies::optimal {

struct SetResult {
  Key key;
  Cost limit;
  Cost cost;  // the least among this shard's guesses, or `limit` if none is below that
  std::uint16_t secrets;
};

struct ShardReport {
  Shard shard;
  std::uint64_t plan = 0;  // a hash of who tries which guess: only shards that agree on it cover all guesses
  std::vector<SetResult> results;
};

// `tree` is the narrow search's tree for `root`.
ShardReport search_shard(Solver& solver, const Node& root, const engine::StrategyTree& tree, Shard shard);

// What all the shards of one search show together. Throws InputError if they do not follow one plan.
std::vector<Memo::Entry> combine_reports(const std::vector<ShardReport>& reports);

}  // namespace bullpen::strategies::optimal
