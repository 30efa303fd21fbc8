#pragma once

#include <vector>

#include "strategies/optimal/bounds/candidate.hpp"
#include "strategies/optimal/bounds/pool_reader.hpp"
#include "strategies/optimal/bounds/set_replies.hpp"
#include "strategies/optimal/bounds/sieve_kernel.hpp"
#include "strategies/optimal/bounds/weight_sieve.hpp"

// A glance at the parts of many guesses of one set, in a small table of that set's own.
//
// The table has a column for each group of guesses, or for each guess where there are no groups, but only for
// those that can win and for the best of the others. The rest cannot win, and make no more parts of a subset
// than they make of the set. That gives them one penalty, by the subset's size, and a part's bound is the
// lesser of that and the table's best. Where only possible secrets may be guessed, there is no rest.
namespace bullpen::strategies::optimal {

// How much a glance or a scan of a part of this size gains for its time, in no unit. Counting lets a part
// have as many parts of its own as the node can have, so it is furthest off for a part of that many secrets.
inline std::uint32_t priority(const Node& node, std::size_t size, std::size_t replies) {
  const std::size_t most = std::min(replies, node.most_parts);
  return static_cast<std::uint32_t>(size <= most ? size : std::max(most * most / size, most / 3 + 4));
}

// One for each task.
class Sieve {
 public:
  Sieve(const SearchSpace& space, const Measure& measure, PoolReader& pool, Counters& counters);

  // Drops the listed guesses that cannot beat the limit, and raises the bounds of the others. It glances only
  // where that is quicker than trying the guesses one by one. `sieved` gets what it has found, by column.
  void apply(const Node& node, Cost limit, std::vector<Candidate>& candidates,
             std::vector<SievedGuess>& sieved);

 private:
  bool is_worthwhile(const Node& node, std::size_t guesses) const;
  void fill(const Node& node);
  void tabulate_sizes(const Node& node, int rest);
  void score_columns(const Node& node);
  int copy_best_columns(const Node& node);
  void score_own_columns(const Node& node);

  const SearchSpace& space_;
  const engine::ResponseTable& table_;
  const Measure& measure_;
  PoolReader& pool_;
  Counters& counters_;
  const int replies_;
  const bool secrets_only_;
  SetReplies replies_to_;
  const WeightedCost* const weighted_;  // the measure, if it is one
  WeightSieve weights_;
  SieveTable own_{};
  std::vector<std::uint8_t> rows_;
  std::vector<std::uint8_t> scores_;
  std::vector<engine::Column> chosen_;
};

}  // namespace bullpen::strategies::optimal
