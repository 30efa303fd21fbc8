#pragma once

#include <cmath>
#include <vector>

#include "strategies/optimal/measure.hpp"
#include "strategies/optimal/tuning.hpp"

// The measure of a game with weights or costs: the sum of weight times cost, shifted as engine::Costs says.
//
// A guess charges every secret of its set the step from the cost of the guesses so far to that of one more.
// Counting gives a tree so many places at each depth, and a deeper place never costs less. So no tree beats
// the fullest one with its heaviest secrets in its shallowest places. Every set of the search is kept with
// its heaviest secrets first, which makes that bound one pass.
//
// With the ending `known`, the places within k guesses are r^k - 1 unless they hold the whole set, for one
// must stay open. That bound lets all depths have their fill at once, which no tree does. Huffman's tree has
// the least sum of weight times depth, so the excess of that sum is added, at the price of the cheapest guess
// that may come.
namespace bullpen::strategies::optimal {

class WeightedCost final : public Measure {
 public:
  // `costs` hold the weight of alike secrets in the first of them.
  WeightedCost(const engine::Game& game, engine::Costs costs, const Pruning& pruning);
  // As late_secrets, but by those weights.
  static std::unique_ptr<WeightedCost> of_late_secrets(const engine::Game& game,
                                                       std::vector<std::int64_t> weights,
                                                       const Pruning& pruning);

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
    return shifted_[std::min(played(node) + guesses, last)] -
           shifted_[std::min<std::size_t>(played(node), last)];
  }
  // The same for a mean number of guesses.
  double price_between(const Node& node, double guesses) const {
    const auto fewer = static_cast<std::size_t>(guesses);
    return std::lerp(price(node, fewer), price(node, fewer + 1), guesses - std::floor(guesses));
  }
  // About how many guesses a set's secret takes if so many are heavier. It proves nothing.
  double likely_guesses(std::size_t heavier) const {
    return static_cast<double>(estimate(heavier + 1) - estimate(heavier)) / tuning::kEstimateUnit;
  }

 private:
  // Late secrets are those that need guess number kMaxGuesses, if a node is placed by its depth.
  int played(const Node& node) const {
    return counts_late_ ? std::max(0, engine::kMaxGuesses - node.depth) : node.played;
  }
  Bound count_leaves(const Node& node) const;

  const engine::Costs costs_;
  const Pruning pruning_;
  const bool ends_known_;
  bool counts_late_ = false;
  std::vector<double> weights_;      // by code
  std::vector<double> shifted_;      // by guesses
  std::vector<double> least_steps_;  // by guesses: the least that a further one adds
  int steady_from_;                  // after so many guesses, every further one adds the same
};

}  // namespace bullpen::strategies::optimal
