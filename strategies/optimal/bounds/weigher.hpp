#pragma once

#include <vector>

#include "strategies/optimal/bounds/candidate.hpp"
#include "strategies/optimal/bounds/pool_reader.hpp"
#include "strategies/optimal/bounds/weight_kernel.hpp"
#include "strategies/optimal/weighted_cost.hpp"

// The scanner's look ahead under weights and costs. A guess's bound is its charge plus each part's bound by
// counting, with the part's heaviest secrets in its shallowest places. A kernel rules out most guesses by a
// rounded-down form of that, and the rest are weighed exactly. A group's bound gives each class of secrets
// the places of all its parts together, which no guess of the group can beat.
namespace bullpen::strategies::optimal {

// One for each task. Nodes are as the Scanner takes them.
class Weigher {
 public:
  Weigher(const SearchSpace& space, const WeightedCost& measure, PoolReader& pool);

  // As the Scanner's.
  Bound glance(const Node& node);
  Bound scan(const Node& node, Cost enough, Cost known);

  // Comes before all that follows. Only bounds below `cut` will matter.
  void select(const Node& node, Cost cut);
  // No guess of the group has a lower bound. For a space with groups.
  Cost group_bound(std::size_t group) const { return bound_of(group_penalties_[group]); }
  // Those of the lanes whose bounds may be below `cut`, in the tile from this column on. The pool must have
  // selected the node too.
  std::uint64_t sift(engine::Column first, std::uint64_t lanes, Cost cut);
  // Its bound is kImpossible if it tells nothing, or leaves a part too large for the depth.
  Candidate weigh(engine::Column guess);

 private:
  struct Best;

  void tabulate_places(const Node& node);
  void set_rule(Cost cut);
  Cost bound_of(std::uint16_t penalty) const;
  void try_guess(engine::Column guess, Best& best);
  void try_secrets(Best& best);
  void try_columns(engine::Column first, engine::Column end, Best& best);

  const SearchSpace& space_;
  const WeightedCost& measure_;
  PoolReader& pool_;
  const int replies_;

  const Node* node_ = nullptr;
  std::vector<double> weights_;  // of the node's secrets
  double total_weight_ = 0;
  Cost base_ = 0;  // if the heaviest secret wins at once, and all others with the next guess
  Cost miss_ = 0;  // what any guess that cannot win adds to that

  // For a secret with so many heavier ones in its part.
  struct Place {
    double price;
    double likely_price;
    double likely_guesses;
  };
  std::vector<Place> places_;
  std::pair<int, std::size_t> tabulated_{-1, 0};  // the guesses played, and the most parts
  std::vector<std::uint32_t> sizes_;              // by reply; all zero between calls
  std::vector<engine::Reply> own_replies_;
  std::uint32_t largest_part_ = 0;  // of the guess that was weighed last

  WeightedRule rule_;
  int shift_ = 0;  // a unit of penalty is 2 to this power
  WeightedPenalties penalties_{};
  std::vector<const std::uint8_t*> group_rows_;
  std::vector<std::uint16_t> group_penalties_;
  std::vector<std::uint64_t> open_groups_;
};

}  // namespace bullpen::strategies::optimal
