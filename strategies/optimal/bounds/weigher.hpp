#pragma once

#include <array>
#include <tuple>
#include <vector>

#include "strategies/optimal/bounds/scanner.hpp"
#include "strategies/optimal/bounds/sieve.hpp"
#include "strategies/optimal/bounds/weight_kernel.hpp"

// The scanner for weights and costs. A guess's bound is its charge plus each part's bound by
// counting, with the part's heaviest secrets in its shallowest places. A kernel rules out most guesses by a
// rounded-down form of that, and the rest are weighed exactly. A group's bound gives each class of secrets
// the places of all its parts together, which no guess of the group can beat.
namespace bullpen::strategies::optimal {

class Weigher final : public Scanner {
 public:
  Weigher(const SearchSpace& space, const WeightedCost& measure, const Pruning& pruning);

  Bound glance(const Node& node, Cost /*enough*/) override { return noted(quick_look(node)); }
  Bound scan(const Node& node, Cost enough, Cost known) override {
    return noted(best_bound(node, enough, known));
  }
  void list_candidates(const Node& node, Cost low, Cost high, std::vector<Candidate>& candidates) override;
  void sieve(const Node& node, Cost limit, std::vector<Candidate>& candidates,
             std::vector<SievedGuess>& sieved) override {
    sieve_.apply(node, limit, candidates, sieved);
  }

 private:
  struct Best;

  Bound quick_look(const Node& node);
  Bound best_bound(const Node& node, Cost enough, Cost known);
  Bound noted(Bound bound);
  // Comes before all that follows. Only bounds below `cut` will matter.
  void select(const Node& node, Cost cut);
  // No guess of the group has a lower bound. For a space with groups.
  Cost group_bound(std::size_t group) const { return bound_of(set_->group_penalties[group]); }
  // Those of the lanes whose bounds may be below `cut`, in the tile from this column on. The pool must have
  // selected the node too.
  std::uint64_t sift(engine::Column first, std::uint64_t lanes, Cost cut);
  // Its bound is kImpossible if it tells nothing, or leaves a part too large for the depth.
  Candidate weigh(engine::Column guess);

  bool tabulate(const Node& node);
  void tabulate_places(const Node& node);
  void set_rule(Cost cut);
  Cost bound_of(std::uint16_t penalty) const;
  void try_guess(engine::Column guess, Best& best);
  void try_secrets(Best& best);
  bool takes_penalties() const;
  void try_columns(engine::Column first, engine::Column end, Best& best);

  const WeightedCost& costs_;
  Sieve sieve_;
  const Node* node_ = nullptr;

  // What is worked out once for a set. The last few are kept, since a part's scan follows its glance.
  struct Tables {
    std::vector<engine::CodeId> secrets;    // none unless the groups' penalties are here too
    std::tuple<int, int, std::size_t> way;  // the node's guesses played, depth and most parts
    std::vector<double> weights;
    double total_weight = 0;
    Cost base = 0;  // if the heaviest secret wins at once, and all others with the next guess
    Cost miss = 0;  // what any guess that cannot win adds to that
    WeightedRule rule;
    int shift = 0;  // a unit of penalty is 2 to this power
    std::vector<std::uint16_t> group_penalties;
  };
  std::array<Tables, 64> recent_;
  Tables* set_ = nullptr;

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

  WeightedPenalties penalties_{};
  std::vector<const std::uint8_t*> group_rows_;
};

}  // namespace bullpen::strategies::optimal
