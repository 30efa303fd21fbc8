// The scanner's lists of guesses. A guess is left out only if it tells nothing, if its own bound or its
// group's reaches the limit, if a family of its secrets needs more guesses than are left, or if symmetry
// shows that an earlier guess is just as good. The bounds for sets are in scanner.cpp.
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
// a part as large as the node counts as impossible. Other impossible parts only exceed any total, so that
// their sum cannot overflow.
void Scanner::tabulate_parts(const Node& node) {
  const int depth = one_less(node.depth);
  if (depth != tabulated_depth_ || node.most_parts != tabulated_parts_) part_scores_.clear();
  if (whole_node_ < part_scores_.size()) part_scores_.resize(whole_node_);
  tabulated_depth_ = depth;
  tabulated_parts_ = node.most_parts;
  whole_node_ = node.size();
  for (std::size_t size = part_scores_.size(); size <= node.size(); ++size) {
    part_scores_.push_back({space_.pruning.size_bounds
                                ? std::min(measure_.size_bound(size, depth, node.most_parts), kMaxTotal + 1)
                                : 0,
                            measure_.estimate(size)});
  }
  part_scores_[whole_node_].bound = kImpossible;
  charge_ = space_.pruning.size_bounds ? measure_.charge(node) : 0;
}

template <class Size>
void Scanner::consider(Column guess, const Size* sizes, std::size_t count, std::size_t step) {
  const PartScore* const scores = part_scores_.data();
  PartScore sum{charge_, 0};
  for (std::size_t i = 1; i < count; ++i) {
    sum.bound += scores[sizes[i * step]].bound;
    sum.rank += scores[sizes[i * step]].rank;
  }
  if (sum.bound >= low_ && sum.bound < high_)
    list_->push_back({static_cast<std::int32_t>(sum.rank), guess, sum.bound});
}

void Scanner::consider(Column guess, std::span<const std::uint32_t> sizes) {
  consider(guess, sizes.data(), sizes.size(), 1);
}

void Scanner::want(Column first, Column end) {
  for (; first < end; first = (first / kTileWidth + 1) * kTileWidth) {
    const std::uint64_t lanes =
        ~std::uint64_t{0} >> (kTileWidth - std::min<std::size_t>(kTileWidth, end - first));
    wanted_[first / kTileWidth] |= lanes << first % kTileWidth;
  }
}

// Each further secret adds at least as much to a size bound as the one before, so an even spread costs least.
void Scanner::bound_large_groups(const Node& node) {
  const GuessGroups& groups = *space_.groups;
  const std::uint32_t top = groups.length();
  tabulate_parts(node);
  groups.count_classes(node.secrets, class_sizes_);
  const auto spread = [this](std::uint32_t secrets, std::uint32_t parts) {
    const std::uint32_t each = secrets / parts;
    const std::uint32_t larger = secrets % parts;
    return (parts - larger) * part_scores_[each].bound +
           (larger == 0 ? 0 : larger * part_scores_[each + 1].bound);
  };
  group_bounds_.assign(groups.count(), charge_);
  for (std::size_t group = 0; group < groups.count(); ++group) {
    const std::uint32_t* const sizes = &class_sizes_[group * (top + 1)];
    for (std::uint32_t t = 0; t < top; ++t) group_bounds_[group] += spread(sizes[t], t + 1);
    // One of the top class may win, and the others have one reply fewer than that class's number.
    if (sizes[top] > 1) group_bounds_[group] += spread(sizes[top] - 1, top - 1);
  }
}

template <class IsRuledOut>
void Scanner::want_groups(const Node& node, IsRuledOut is_ruled_out) {
  const GuessGroups& groups = *space_.groups;
  for (std::size_t group = 0, count = groups.count(); group < count; ++group) {
    if (counters.note(Technique::groups, is_ruled_out(group))) continue;
    const Column first = groups.start(group);
    if (!has_symmetry(node) || symmetry_.keeps_an_anagram(space_.game.codes()[table_.guess_at(first)]))
      want(first, groups.start(group + 1));
  }
}

// For a rule that charges every collision: the guesses that make enough parts.
void Scanner::want_by_parts(const Node& node, const PenaltyRule& rule) {
  const Cost least_score = static_cast<Cost>(node.size()) + rule.miss - (high_ - 1 - rule.base);
  if (least_score <= 2) return want(0, pool_.columns());
  pool_.for_each_with_score(node, static_cast<int>(least_score),
                            [&](Column guess, int /*parts*/, bool /*wins*/) { want(guess, guess + 1); });
}

// The first word of wanted_, from this column's on, that has a bit set; else the last, which never has.
std::size_t Scanner::next_wanted(Column from) const {
  std::size_t word = from / kTileWidth;
  while (word + 1 < wanted_.size() && wanted_[word] == 0) ++word;
  return word;
}

// Takes the next tile's lanes off wanted_. A tile that starts on a cache line is read quicker, so it starts
// later only to hold the whole of a group.
std::pair<Column, std::uint64_t> Scanner::take_wanted(Column from) {
  const std::size_t word = next_wanted(from);
  const std::uint64_t lanes = std::exchange(wanted_[word], 0);
  const int skip = lanes >> (kTileWidth - 1) != 0 ? std::countr_zero(lanes) : 0;
  if (skip == 0) return {word * kTileWidth, lanes};
  const std::uint64_t later = wanted_[word + 1] << (kTileWidth - skip);
  wanted_[word + 1] &= ~std::uint64_t{0} << skip;
  return {word * kTileWidth + skip, lanes >> skip | later};
}

void Scanner::list_with_kernels(const Node& node, const PenaltyRule& rule, int most) {
  const bool counted = replies_ <= engine::kMaxCountedReplies;
  if (!counted) part_sizes_.select(node.secrets);
  const bool has_enough_parts = space_.ranked && pool_.notes_parts(node);
  alignas(kTileWidth) engine::LaneBytes penalties;
  alignas(kTileWidth) std::uint8_t counts[engine::kMaxCountedReplies * kTileWidth];
  for (auto [first, lanes] = take_wanted(0); lanes != 0; std::tie(first, lanes) = take_wanted(first)) {
    pool_.spend(node);
    const bool had_symmetry = symmetry_state_ == SymmetryState::some;
    if (counted) {
      const std::size_t ahead = std::max<std::size_t>(next_wanted(first) * kTileWidth, first) - first;
      lanes &= tile_penalties(pool_.tile(first), ahead, replies_, rule, most, penalties, counts);
    } else if (rule.first_free == 1 && !has_enough_parts) {
      lanes = tile_collisions(pool_.tile(first), lanes, most, penalties);
    }
    for (; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      const Column guess = pool_.guess_at(node, first + lane);
      if (!is_distinct(node, guess)) continue;
      counted ? consider(guess, counts + lane, replies_, kTileWidth)
              : consider(guess, part_sizes_.sizes_of(guess));
    }
    // A small set's symmetry is found only now, and may rule out groups that are still to come.
    if (space_.groups && !had_symmetry && symmetry_state_ == SymmetryState::some) {
      std::fill(wanted_.begin(), wanted_.end(), 0);
      want_groups(node, [&](std::size_t group) { return group_penalties_[group] > most; });
      wanted_[first / kTileWidth] = 0;
      wanted_[first / kTileWidth + 1] &= ~std::uint64_t{0} << first % kTileWidth;
    }
  }
}

// A tile is measured as a whole unless symmetry or the pool leaves only a few guesses in it.
void Scanner::list_for_any_size(const Node& node) {
  part_sizes_.select(node.secrets, pool_.own_guesses());
  const int worth_a_tile = replies_ <= engine::kMaxCountedReplies ? tuning::kGuessesWorthATile
                                                                  : tuning::kGuessesWorthAnUncountedTile;
  for (Column first = 0; first < pool_.columns(); first += kTileWidth) {
    std::uint64_t lanes = wanted_[first / kTileWidth];
    for (std::uint64_t left = lanes; left != 0; left &= left - 1) {
      const int lane = std::countr_zero(left);
      if (!is_distinct(node, pool_.guess_at(node, first + lane))) lanes ^= std::uint64_t{1} << lane;
    }
    const bool whole = std::popcount(lanes) >= (table_.stored() ? worth_a_tile : 1);
    if (whole) part_sizes_.measure(first);
    if (lanes != 0) pool_.spend(node);
    for (; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      const Column guess = pool_.guess_at(node, first + lane);
      consider(guess, whole ? part_sizes_.sizes(lane) : part_sizes_.sizes_of(guess));
    }
  }
}

void Scanner::list_by_weight(const Node& node) {
  for (auto [first, lanes] = take_wanted(0); lanes != 0; std::tie(first, lanes) = take_wanted(first)) {
    for (lanes = weigher_->sift(first, lanes, high_); lanes != 0; lanes &= lanes - 1) {
      const Column guess = pool_.guess_at(node, first + std::countr_zero(lanes));
      if (!is_distinct(node, guess)) continue;
      const Candidate candidate = weigher_->weigh(guess);
      if (candidate.bound >= low_ && candidate.bound < high_) list_->push_back(candidate);
    }
  }
}

void Scanner::list_candidates(const Node& node, Cost low, Cost high, std::vector<Candidate>& candidates) {
  candidates.clear();
  list_ = &candidates;
  low_ = low;
  high_ = std::min(high, measure_.ceiling(node) + 1);
  symmetry_state_ = space_.pruning.symmetry && relabels_ ? SymmetryState::unknown : SymmetryState::none;
  const bool bounded = space_.pruning.size_bounds && node.size() > 2 &&
                       measure_.size_bound(node.size(), node.depth) != kImpossible;
  const bool by_kernels = bounded && fits_kernels(node);
  PenaltyRule rule = bounded ? measure_.penalty_rule(node) : PenaltyRule{};
  if (by_kernels) rule = with_prepaid(rule, node);
  if (high_ <= rule.base) return;
  const int most = by_kernels ? static_cast<int>(std::min<Cost>(high_ - 1 - rule.base, 255)) : 255;
  weigher_ ? weigher_->select(node, high_) : tabulate_parts(node);
  pool_.select(node);

  // First the guesses that are worth measuring, then their parts.
  wanted_.assign((pool_.columns() + kTileWidth - 1) / kTileWidth + 1, 0);
  if (space_.groups) {
    if (weigher_) {
      want_groups(node, [&](std::size_t group) { return weigher_->group_bound(group) >= high_; });
    } else if (by_kernels) {
      group_penalties(*space_.groups, node.secrets, rule, group_penalties_.data());
      want_groups(node, [&](std::size_t group) { return group_penalties_[group] > most; });
    } else {
      const bool limited = high_ <= measure_.ceiling(node) || node.depth != kUnlimited;
      if (limited) bound_large_groups(node);
      want_groups(node, [&](std::size_t group) { return limited && group_bounds_[group] >= high_; });
    }
  } else if (node.allowed != nullptr) {
    want(0, pool_.columns());
    for (std::size_t tile = 0; tile + 1 < wanted_.size(); ++tile) wanted_[tile] &= node.allowed->tiles[tile];
  } else if (rule.first_free == 1 && pool_.notes_parts(node) &&
             (space_.ranked || (!secrets_only_ && node.size() <= tuning::kMostSecretsToListByParts))) {
    want_by_parts(node, rule);
  } else {
    want(0, pool_.columns());
  }
  if (sharp_ && space_.families && !secrets_only_)
    space_.families->rule_out(node.secrets, measure_.depth_below(node, high_), wanted_);
  if (weigher_) return list_by_weight(node);
  by_kernels ? list_with_kernels(node, rule, most) : list_for_any_size(node);
}

void put_best_first(std::vector<Candidate>& candidates, std::size_t count) {
  const auto middle = candidates.begin() + static_cast<std::ptrdiff_t>(std::min(count, candidates.size()));
  if (middle == candidates.end()) return std::sort(candidates.begin(), candidates.end());
  std::partial_sort(candidates.begin(), middle, candidates.end());
}

}  // namespace bullpen::strategies::optimal
