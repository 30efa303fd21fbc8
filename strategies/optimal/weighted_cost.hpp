#pragma once

#include <vector>

#include "strategies/optimal/measure.hpp"
#include "strategies/optimal/tuning.hpp"

// The measure of a game with weights or costs: the sum of weight times cost, shifted as engine::Costs says.
//
// A guess charges every secret of its set the step from the cost of the guesses so far to that of one more.
// Counting gives a tree so many places at each depth, and a deeper place never costs less. So no tree beats
// the fullest one with its heaviest secrets in its shallowest places. Every set of the search is kept with
// its heaviest secrets first, which makes that bound one pass.
namespace bullpen::strategies::optimal {

class WeightedCost final : public Measure {
 public:
  WeightedCost(const engine::Game& game, const Pruning& pruning);

  Cost charge(const Node& node) const override;
  Cost cost_of(const engine::StrategyTree& tree, const Node& node) const override;
  Cost size_bound(std::size_t secrets, int depth, std::size_t most_parts) const override;
  Cost ceiling(const Node& node) const override;
  Bound count(const Node& node) const override;
  Cost count_parts(Split& split) const override;
  Key key(const Node& node, std::uint64_t width) const override;
  double step_cost(const Node& node) const override;

  double weight(engine::CodeId secret) const { return weights_[secret]; }
  double weight_of(engine::Secrets secrets) const;
  // What a unit of weight adds to the cost if it takes so many guesses from this node on.
  double price(const Node& node, std::size_t guesses) const {
    const std::size_t last = shifted_.size() - 1;
    return shifted_[std::min(node.played + guesses, last)] -
           shifted_[std::min<std::size_t>(node.played, last)];
  }
  // About how many guesses a set's secret takes if so many are heavier. It proves nothing.
  double likely_guesses(std::size_t heavier) const {
    return static_cast<double>(estimate(heavier + 1) - estimate(heavier)) / tuning::kEstimateUnit;
  }

 private:
  const engine::Costs& costs_;
  const Pruning pruning_;
  std::vector<double> weights_;  // by code
  std::vector<double> shifted_;  // by guesses
  int steady_from_;              // after so many guesses, every further one adds the same
};

}  // namespace bullpen::strategies::optimal
