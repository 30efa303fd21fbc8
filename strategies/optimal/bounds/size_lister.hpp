#pragma once

#include <vector>

#include "engine/table/part_sizes.hpp"
#include "strategies/optimal/bounds/shortlist.hpp"

// Lists the guesses at a node whose secrets all count alike, each with the bound that the sizes of its parts
// give. Of those on the shortlist, a guess is left out only if it tells nothing, or if that bound reaches the
// limit.
namespace bullpen::strategies::optimal {

class SizeLister {
 public:
  SizeLister(const SearchSpace& space, const Measure& measure, const Pruning& pruning, PoolReader& pool,
             Shortlist& shortlist);

  // As Scanner::list_candidates.
  void list(const Node& node, Cost low, Cost high, std::vector<Candidate>& candidates);
  // The least bound of any guess, or `high` if that is less. It ends at a guess that reaches `floor`.
  Cost least_bound(const Node& node, Cost floor, Cost high);
  // For each group, a bound that none of its guesses beats. It is for sets that do not fit the kernels.
  const std::vector<Cost>& bound_large_groups(const Node& node);

  bool fits_kernels(const Node& node) const {
    return node.size() <= engine::kMaxKernelRows && pruning_.size_bounds;
  }
  // The same rule in a form whose penalties fit a byte.
  PenaltyRule with_prepaid(PenaltyRule rule, const Node& node) const;

 private:
  void list_below(const Node& node, Cost low, Cost high, std::vector<Candidate>& candidates);
  void tabulate_parts(const Node& node);
  template <class Size>
  Candidate judge(engine::Column guess, const Size* sizes, std::size_t count, std::size_t step) const;
  Candidate judge(engine::Column guess, std::span<const std::uint32_t> sizes) const {
    return judge(guess, sizes.data(), sizes.size(), 1);
  }
  void consider(const Candidate& candidate, std::vector<Candidate>& list);
  void shortlist_by_parts(const Node& node, const PenaltyRule& rule);
  int most_penalty(const PenaltyRule& rule) const {
    return static_cast<int>(std::clamp<Cost>(high_ - 1 - rule.base, 0, 255));
  }
  bool is_done() const { return floor_ && high_ <= *floor_; }
  void list_groups(const Node& node, const PenaltyRule& rule);
  void list_with_kernels(const Node& node, const PenaltyRule& rule);
  void list_tile(const Node& node, engine::TileLanes tile, engine::PartSizes& parts,
                 std::vector<Candidate>& list);
  void list_for_any_size(const Node& node);

  const SearchSpace& space_;
  const Measure& measure_;
  const Pruning& pruning_;
  PoolReader& pool_;
  Shortlist& shortlist_;
  const int replies_;
  engine::PartSizes part_sizes_;
  std::vector<std::uint32_t> class_sizes_;
  std::vector<Cost> group_bounds_;

  // The listing in progress.
  std::vector<Candidate>* list_ = nullptr;
  Cost low_ = 0;
  Cost high_ = 0;
  Cost charge_ = 0;
  std::optional<Cost> floor_;  // if only the least bound is wanted: each guess then lowers high_
  std::vector<Candidate> improving_;
  struct PartScore {
    Cost bound;
    std::int64_t estimate;
  };
  std::vector<PartScore> part_scores_;                                              // by size
  std::vector<std::array<Cost, engine::AnagramGroups::kMostLength>> class_bounds_;  // [size][t - 1]
  int tabulated_depth_ = 0;
  std::size_t tabulated_parts_ = 0;
  std::size_t whole_node_ = 0;
};

}  // namespace bullpen::strategies::optimal
