#pragma once

#include <memory>
#include <vector>

#include "strategies/optimal/bounds/shortlist.hpp"

// Looks one guess ahead. Every tree starts with some guess, and a guess costs at least its charge plus its
// parts' bounds by counting. So a set costs at least as much as its best guess does by that count, and a
// guess whose count reaches the limit need not be tried. A SizeScanner counts the sizes of parts, and a
// Weigher or a PlainScanner their weights.
namespace bullpen::strategies::optimal {

// One for each task. All functions are for nodes of three or more secrets that fit their depth.
class Scanner {
 public:
  // The kind that suits the measure. `pruning` is the space's, or has fewer rules.
  static std::unique_ptr<Scanner> make(const SearchSpace& space, const Measure& measure,
                                       const Pruning& pruning);
  virtual ~Scanner() = default;

  // The cheapest look: at groups of guesses where there are any, else at the possible secrets. It may stop
  // short once the bound reaches `enough`.
  virtual Bound glance(const Node& node, Cost enough = kImpossible) = 0;
  // The best guess's bound. It may stop short, at the stage `rough`, once that is known to reach `enough`,
  // and it ends at a guess that does not raise the bound that is `known`.
  virtual Bound scan(const Node& node, Cost enough, Cost known = 0) = 0;
  // The guesses that split the node and whose bounds are from `low` to below `high`. Of equally good ones,
  // some or all but the first are left out.
  virtual void list_candidates(const Node& node, Cost low, Cost high, std::vector<Candidate>& candidates) = 0;
  // May drop listed guesses that cannot beat the limit, and raise the bounds of the others.
  virtual void sieve(const Node& /*node*/, Cost /*limit*/, std::vector<Candidate>& /*candidates*/,
                     std::vector<SievedGuess>& /*sieved*/) {}

  // Whether a scan is quicker than a search would be, and whether it looks at only a few of the guesses.
  bool scans_quickly(const Node& node) const;
  bool scans_few_guesses() const { return space_.groups || pool_.own_guesses() != nullptr; }
  // A value for Node::most_parts, which is at most its present one.
  std::size_t most_parts(const Node& node);
  // As bound_of_look_alikes.
  Cost look_alike_bound(const Node& node);

  Counters counters;

 protected:
  Scanner(const SearchSpace& space, const Measure& measure, const Pruning& pruning);

  const SearchSpace& space_;
  const Measure& measure_;
  const Pruning pruning_;
  const int replies_;
  PoolReader pool_;
  Shortlist shortlist_;
};

}  // namespace bullpen::strategies::optimal
