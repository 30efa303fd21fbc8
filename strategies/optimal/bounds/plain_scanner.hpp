#pragma once

#include "strategies/optimal/bounds/scanner.hpp"
#include "strategies/optimal/recursion/split.hpp"

// The scanner for weights and costs with the ending `known`, whose bounds no kernel works out. It splits the
// set by every guess, and asks the measure for the bounds of the parts.
namespace bullpen::strategies::optimal {

class PlainScanner final : public Scanner {
 public:
  PlainScanner(const SearchSpace& space, const WeightedCost& measure, const Pruning& pruning);

  Bound glance(const Node& /*node*/, Cost /*enough*/) override { return {0, Stage::rough}; }
  Bound scan(const Node& node, Cost enough, Cost known) override;
  void list_candidates(const Node& node, Cost low, Cost high, std::vector<Candidate>& candidates) override;

 private:
  // Calls visit(guess, bound) for the guesses of the shortlist that split the node, while it returns true.
  // Meanwhile split_ holds the guess's parts.
  template <class Visit>
  void for_each_guess(const Node& node, const std::vector<Candidate>& listed, Visit visit);
  std::int32_t estimate_of_split(const Node& node, Cost bound);

  const WeightedCost& costs_;
  Split split_;
};

}  // namespace bullpen::strategies::optimal
