#pragma once

#include <optional>
#include <vector>

#include "engine/symmetry/relabeller.hpp"
#include "engine/table/part_sizes.hpp"
#include "strategies/optimal/bounds/sieve.hpp"
#include "strategies/optimal/bounds/weigher.hpp"
#include "strategies/optimal/search_space.hpp"
#include "strategies/optimal/tuning.hpp"

// Looks one guess ahead. Every tree starts with some guess, and a guess costs at least its charge plus the
// size bounds of its parts. So a set costs at least as much as its best guess does by that count, and a guess
// whose count reaches the limit need not be tried. Under weights and costs, a Weigher does the counting.
namespace bullpen::strategies::optimal {

// Sorts the `count` most promising candidates to the front, and leaves the rest in any order.
void put_best_first(std::vector<Candidate>& candidates, std::size_t count);

// One for each task. All functions are for nodes of three or more secrets that fit their depth.
class Scanner {
 public:
  // Without `sharp`, it uses neither most parts nor families, which the narrow search and proofs do not know.
  Scanner(const SearchSpace& space, const Measure& measure, bool sharp);

  // Whether a scan is quicker than a search would be, and whether it looks at only a few of the guesses.
  bool scans_quickly(const Node& node) const;
  bool scans_few_guesses() const { return space_.groups || secrets_only_; }

  // The cheapest look: at groups of guesses where there are any, else at the possible secrets.
  Bound glance(const Node& node);
  // The best guess's bound. It may stop short, at the stage `rough`, once that is known to reach `enough`,
  // and it ends at a guess that does not raise the bound that is `known`.
  Bound scan(const Node& node, Cost enough, Cost known = 0);
  // A value for Node::most_parts, which is at most its present one.
  std::size_t most_parts(const Node& node);
  // The guesses that split the node and whose bounds are from `low` to below `high`. Of equally good ones,
  // some or all but the first are left out.
  void list_candidates(const Node& node, Cost low, Cost high, std::vector<Candidate>& candidates);
  // As Sieve::apply.
  void sieve(const Node& node, Cost limit, std::vector<Candidate>& candidates) {
    if (!weigher_) sieve_.apply(node, limit, candidates);
  }

  // Sets that differ only in their labels mostly have the same relabelled key.
  Key key(const Node& node, bool relabelled);

  Counters counters;

 private:
  bool fits_kernels(const Node& node) const;
  PenaltyRule with_prepaid(PenaltyRule rule, const Node& node) const;
  Bound to_bound(const Node& node, const PenaltyRule& rule, int penalty, Stage stage);
  int least_among_secrets(const Node& node, const PenaltyRule& rule);
  Bound glance_at_secrets(const Node& node, const PenaltyRule& rule);
  int least_in_columns(const PenaltyRule& rule, engine::Column first, engine::Column end, const Node& node,
                       int best, int floor, engine::Column later = 0);
  Bound scan_groups(const Node& node, const PenaltyRule& rule, Cost enough);

  bool has_symmetry(const Node& node);
  bool is_distinct(const Node& node, engine::Column guess);
  void tabulate_parts(const Node& node);
  template <class Size>
  void consider(engine::Column guess, const Size* sizes, std::size_t count, std::size_t step);
  void consider(engine::Column guess, std::span<const std::uint32_t> sizes);
  void want(engine::Column first, engine::Column end);
  void bound_large_groups(const Node& node);
  template <class IsRuledOut>
  void want_groups(const Node& node, IsRuledOut is_ruled_out);
  void want_by_parts(const Node& node, const PenaltyRule& rule);
  std::size_t next_wanted(engine::Column from) const;
  std::pair<engine::Column, std::uint64_t> take_wanted(engine::Column from);
  void list_with_kernels(const Node& node, const PenaltyRule& rule, int most);
  void list_for_any_size(const Node& node);
  void list_by_weight(const Node& node);
  Bound noted(Bound bound);

  const SearchSpace& space_;
  const engine::ResponseTable& table_;
  const Measure& measure_;
  const int replies_;
  const bool secrets_only_;
  const bool sharp_;
  PoolReader pool_;
  engine::PartSizes part_sizes_;
  engine::Relabeller relabeller_;
  const bool relabels_;
  std::vector<std::uint8_t> group_penalties_;
  std::vector<std::uint32_t> class_sizes_;
  std::vector<Cost> group_bounds_;     // of a large set
  std::vector<std::uint32_t> stamps_;  // by reply
  std::uint32_t stamp_ = 0;
  std::vector<Candidate> scanned_;
  Sieve sieve_;
  std::optional<Weigher> weigher_;

  // The listing in progress.
  std::vector<Candidate>* list_ = nullptr;
  Cost low_ = 0;
  Cost high_ = 0;
  engine::Symmetry symmetry_;
  enum class SymmetryState { unknown, none, some } symmetry_state_ = SymmetryState::unknown;
  std::vector<std::uint64_t> wanted_;  // a bit for each column, and a word to spare
  Cost charge_ = 0;
  struct PartScore {
    Cost bound;
    std::int64_t rank;
  };
  std::vector<PartScore> part_scores_;  // by size
  int tabulated_depth_ = 0;
  std::size_t tabulated_parts_ = 0;
  std::size_t whole_node_ = 0;
};

}  // namespace bullpen::strategies::optimal
