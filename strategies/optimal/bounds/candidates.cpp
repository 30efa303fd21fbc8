// The scanner's lists of guesses. A guess is left out only if it tells nothing, if its own bound or its
// group's reaches the limit, or if symmetry shows that an earlier guess is just as good. The bounds for sets
// are in scanner.cpp.
#include <bit>

#include "strategies/optimal/bounds/penalty_kernels.hpp"
#include "strategies/optimal/bounds/scanner.hpp"

namespace bullpen::strategies::optimal {

using engine::Column;
using engine::kTileWidth;

bool Scanner::has_symmetry(const Node& node) {
  if (symmetry_state_ == SymmetryState::unknown && (node.size() >= tuning::kLeastSecretsForSymmetry ||
                                                    list_->size() >= tuning::kLeastGuessesForSymmetry)) {
    relabeller_.find_symmetry(node.secrets, symmetry_);
    symmetry_state_ = symmetry_.trivial() ? SymmetryState::none : SymmetryState::some;
  }
  return symmetry_state_ == SymmetryState::some;
}

bool Scanner::is_distinct(const Node& node, Column guess) {
  return !has_symmetry(node) ||
         !counters.note(Technique::symmetry, !symmetry_.keeps(space_.game.codes()[table_.guess_at(guess)]));
}

// A guess that tells nothing uses up a turn and never widens the pool, so a best tree can do without it:
// a part as large as the node counts as impossible.
void Scanner::tabulate_parts(const Node& node) {
  const int depth = one_less(node.depth);
  if (depth != tabulated_depth_) part_scores_.clear();
  if (whole_node_ < part_scores_.size()) part_scores_.resize(whole_node_);
  tabulated_depth_ = depth;
  whole_node_ = node.size();
  for (std::size_t size = part_scores_.size(); size <= node.size(); ++size) {
    part_scores_.push_back(
        {space_.pruning.size_bounds ? measure_.size_bound(size, depth) : 0, measure_.estimate(size)});
  }
  part_scores_[whole_node_].bound = kImpossible;
  charge_ = space_.pruning.size_bounds ? measure_.charge(node) : 0;
}

template <class Size>
void Scanner::consider(Column guess, const Size* sizes, std::size_t count, std::size_t step) {
  if (secrets_only_ && sizes[0] == 0) return;
  const PartScore* const scores = part_scores_.data();
  PartScore sum{charge_, 0};
  for (std::size_t i = 1; i < count; ++i) {
    sum.bound += scores[sizes[i * step]].bound;
    sum.rank += scores[sizes[i * step]].rank;
  }
  if (sum.bound >= low_ && sum.bound < high_)
    list_->push_back({sum.rank, guess, static_cast<std::int32_t>(sum.bound)});
}

void Scanner::consider(Column guess, std::span<const std::uint32_t> sizes) {
  consider(guess, sizes.data(), sizes.size(), 1);
}

void Scanner::list_columns(const Node& node, const PenaltyRule& rule, int most, Column first, Column end) {
  const bool counted = replies_ <= engine::kMaxCountedReplies;
  alignas(kTileWidth) engine::LaneBytes penalties;
  alignas(kTileWidth) std::uint8_t counts[engine::kMaxCountedReplies * kTileWidth];
  for (; first < end; first += kTileWidth) {
    std::uint64_t lanes = ~std::uint64_t{0} >> (kTileWidth - std::min<std::size_t>(kTileWidth, end - first));
    if (node.allowed != nullptr) lanes &= node.allowed->tiles[first / kTileWidth];
    if (lanes == 0) continue;
    spend(node);
    if (counted) {
      lanes &= tile_penalties(reader_.tile(first), replies_, rule, most, penalties, counts);
    } else if (rule.first_free == 1) {
      lanes = tile_collisions(reader_.tile(first), lanes, most, penalties);
    }
    for (; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      if (!is_distinct(node, first + lane)) continue;
      counted ? consider(first + lane, counts + lane, replies_, kTileWidth)
              : consider(first + lane, part_sizes_.sizes_of(first + lane));
    }
  }
}

bool Scanner::is_distinct_group(const Node& node, std::size_t group) {
  return !has_symmetry(node) ||
         symmetry_.keeps_an_anagram(space_.game.codes()[table_.guess_at(space_.groups->start(group))]);
}

void Scanner::list_with_kernels(const Node& node) {
  const PenaltyRule rule = measure_.penalty_rule(node);
  if (high_ <= rule.base) return;
  const int most = static_cast<int>(std::min<Cost>(high_ - 1 - rule.base, 255));
  reader_.select(node.secrets);
  if (replies_ > engine::kMaxCountedReplies) part_sizes_.select(node.secrets);
  if (!space_.groups) return list_columns(node, rule, most, 0, table_.columns());

  const GuessGroups& groups = *space_.groups;
  group_penalties(groups, node.secrets, rule, group_penalties_.data());
  for (std::size_t group = 0; counters.on() && group < groups.count(); ++group)
    counters.note(Technique::groups, group_penalties_[group] > most);
  // A tile costs the same however few of its guesses are wanted, so it takes in the groups that follow.
  Column done = 0;
  for (std::size_t group = 0; group < groups.count(); ++group) {
    if (group_penalties_[group] > most || groups.start(group + 1) <= done || !is_distinct_group(node, group))
      continue;
    const Column first = std::max(done, groups.start(group));
    done = end_of_tiles(first, groups.start(group + 1));
    list_columns(node, rule, most, first, done);
  }
}

// A tile is measured as a whole unless symmetry or the pool leaves only a guess or two in it.
void Scanner::list_columns_of_any_size(const Node& node, Column first, Column end) {
  for (; first < end; first += kTileWidth) {
    std::uint64_t lanes = 0;
    for (Column guess = first; guess < std::min<std::size_t>(first + kTileWidth, end); ++guess) {
      const bool allowed = node.allowed == nullptr || node.allowed->has(guess);
      if (allowed && is_distinct(node, guess)) lanes |= std::uint64_t{1} << (guess - first);
    }
    const bool whole = std::popcount(lanes) >= (table_.stored() ? tuning::kGuessesWorthATile : 1);
    if (whole) part_sizes_.measure(first);
    if (lanes != 0) spend(node);
    for (; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      consider(first + lane, whole ? part_sizes_.sizes(lane) : part_sizes_.sizes_of(first + lane));
    }
  }
}

void Scanner::list_for_any_size(const Node& node) {
  part_sizes_.select(node.secrets);
  if (!space_.groups) return list_columns_of_any_size(node, 0, table_.columns());
  const GuessGroups& groups = *space_.groups;
  for (std::size_t group = 0; group < groups.count(); ++group) {
    const std::size_t first = group;
    while (group < groups.count() && is_distinct_group(node, group)) ++group;
    if (group > first) list_columns_of_any_size(node, groups.start(first), groups.start(group));
  }
}

void Scanner::list_candidates(const Node& node, Cost low, Cost high, std::vector<Candidate>& candidates) {
  candidates.clear();
  list_ = &candidates;
  low_ = low;
  high_ = std::min(high, measure_.ceiling(node) + 1);
  symmetry_state_ = space_.pruning.symmetry && relabels_ ? SymmetryState::unknown : SymmetryState::none;
  tabulate_parts(node);
  if (secrets_only_ && node.size() * tuning::kColumnsForEachLoneSecret <= table_.columns()) {
    part_sizes_.select(node.secrets);
    for (const engine::CodeId secret : node.secrets) {
      spend(node);
      const Column guess = table_.column_of(secret);
      if (is_distinct(node, guess)) consider(guess, part_sizes_.sizes_of(guess));
    }
  } else if (fits_kernels(node)) {
    list_with_kernels(node);
  } else {
    list_for_any_size(node);
  }
}

void put_best_first(std::vector<Candidate>& candidates, std::size_t count) {
  const auto middle = candidates.begin() + static_cast<std::ptrdiff_t>(std::min(count, candidates.size()));
  if (middle == candidates.end()) return std::sort(candidates.begin(), candidates.end());
  std::partial_sort(candidates.begin(), middle, candidates.end());
}

}  // namespace bullpen::strategies::optimal
