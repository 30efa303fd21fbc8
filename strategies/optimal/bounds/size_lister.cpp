#include "strategies/optimal/bounds/size_lister.hpp"

#include <bit>

namespace bullpen::strategies::optimal {

using engine::Column;
using engine::kTileWidth;

SizeLister::SizeLister(const SearchSpace& space, const Measure& measure, const Pruning& pruning,
                       PoolReader& pool, Shortlist& shortlist)
    : space_(space),
      measure_(measure),
      pruning_(pruning),
      pool_(pool),
      shortlist_(shortlist),
      replies_(space.table.reply_count()),
      part_sizes_(space.table, [&space] { space.heartbeat(); }),
      group_penalties_(space.groups ? space.groups->width() : 0) {}

// A large set's penalties would not fit a byte. But no guess makes more parts than there are replies, so
// every guess pays the first charge for all other secrets, and that much can move to the base.
PenaltyRule SizeLister::with_prepaid(PenaltyRule rule, const Node& node) const {
  if (rule.first_free != 1 || replies_ > engine::kMaxCountedReplies || 2 * node.size() <= 255) return rule;
  rule.prepaid = static_cast<std::uint8_t>(node.size() - replies_);
  rule.base += rule.prepaid;
  rule.exact_up_to = -1;
  return rule;
}

// A guess that tells nothing uses up a turn and never widens the pool, so a best tree can do without it:
// a part as large as the node counts as impossible. Other impossible parts only exceed any total, so that
// their sum cannot overflow.
void SizeLister::tabulate_parts(const Node& node) {
  const int depth = one_less(node.depth);
  if (depth != tabulated_depth_ || node.most_parts != tabulated_parts_) part_scores_.clear();
  if (whole_node_ < part_scores_.size()) part_scores_.resize(whole_node_);
  tabulated_depth_ = depth;
  tabulated_parts_ = node.most_parts;
  whole_node_ = node.size();
  for (std::size_t size = part_scores_.size(); size <= node.size(); ++size) {
    part_scores_.push_back({pruning_.size_bounds
                                ? std::min(measure_.size_bound(size, depth, node.most_parts), kMaxTotal + 1)
                                : 0,
                            measure_.estimate(size)});
  }
  part_scores_[whole_node_].bound = kImpossible;
  charge_ = pruning_.size_bounds ? measure_.charge(node) : 0;
}

template <class Size>
void SizeLister::consider(Column guess, const Size* sizes, std::size_t count, std::size_t step) {
  const PartScore* const scores = part_scores_.data();
  PartScore sum{charge_, 0};
  for (std::size_t i = 1; i < count; ++i) {
    sum.bound += scores[sizes[i * step]].bound;
    sum.estimate += scores[sizes[i * step]].estimate;
  }
  if (sum.bound < low_ || sum.bound >= high_) return;
  list_->push_back({static_cast<std::int32_t>(sum.estimate), guess, sum.bound});
  if (floor_) high_ = sum.bound;
}

// Each further secret adds at least as much to a size bound as the one before, so an even spread costs least.
// That is not so with the ending `known`.
const std::vector<Cost>& SizeLister::bound_large_groups(const Node& node) {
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
  return group_bounds_;
}

// For a rule that charges every collision: the guesses that make enough parts.
void SizeLister::shortlist_by_parts(const Node& node, const PenaltyRule& rule) {
  const Cost least_score = static_cast<Cost>(node.size()) + rule.miss - (high_ - 1 - rule.base);
  if (least_score <= 2) return shortlist_.add(0, pool_.columns());
  pool_.for_each_with_score(
      node, static_cast<int>(least_score),
      [&](Column guess, int /*parts*/, bool /*wins*/) { shortlist_.add(guess, guess + 1); });
}

void SizeLister::list_with_kernels(const Node& node, const PenaltyRule& rule) {
  const bool counted = replies_ <= engine::kMaxCountedReplies;
  if (!counted) part_sizes_.select(node.secrets);
  const bool has_enough_parts = space_.sorted && pool_.notes_parts(node);
  alignas(kTileWidth) engine::LaneBytes penalties;
  alignas(kTileWidth) std::uint8_t counts[engine::kMaxCountedReplies * kTileWidth];
  for (auto [first, lanes] = shortlist_.take_tile(0); lanes != 0 && !is_done();
       std::tie(first, lanes) = shortlist_.take_tile(first)) {
    const int most = most_penalty(rule);
    pool_.spend(node);
    if (counted) {
      const std::size_t ahead = std::max(shortlist_.next_tile(first), first) - first;
      lanes &= tile_penalties(pool_.tile(first), ahead, replies_, rule, most, penalties, counts);
    } else if (rule.first_free == 1 && !has_enough_parts) {
      lanes = tile_collisions(pool_.tile(first), lanes, most, penalties);
    }
    for (; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      const Column guess = pool_.guess_at(node, first + lane);
      if (!shortlist_.is_distinct(guess)) continue;
      counted ? consider(guess, counts + lane, replies_, kTileWidth)
              : consider(guess, part_sizes_.sizes_of(guess));
    }
    shortlist_.use_late_symmetry(first, [&](std::size_t group) { return group_penalties_[group] > most; });
  }
}

// A tile is measured as a whole unless symmetry or the pool leaves only a few guesses in it.
void SizeLister::list_for_any_size(const Node& node) {
  part_sizes_.select(node.secrets, pool_.own_guesses());
  const int worth_a_tile = replies_ <= engine::kMaxCountedReplies ? tuning::kGuessesWorthATile
                                                                  : tuning::kGuessesWorthAnUncountedTile;
  for (Column first = 0; first < pool_.columns() && !is_done(); first += kTileWidth) {
    std::uint64_t lanes = shortlist_.lanes_at(first);
    for (std::uint64_t left = lanes; left != 0; left &= left - 1) {
      const int lane = std::countr_zero(left);
      if (!shortlist_.is_distinct(pool_.guess_at(node, first + lane))) lanes ^= std::uint64_t{1} << lane;
    }
    const bool whole = std::popcount(lanes) >= (space_.table.stored() ? worth_a_tile : 1);
    if (whole) part_sizes_.measure(first);
    if (lanes != 0) pool_.spend(node);
    for (; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      const Column guess = pool_.guess_at(node, first + lane);
      consider(guess, whole ? part_sizes_.sizes(lane) : part_sizes_.sizes_of(guess));
    }
  }
}

void SizeLister::list(const Node& node, Cost low, Cost high, std::vector<Candidate>& candidates) {
  floor_.reset();
  list_below(node, low, high, candidates);
}

Cost SizeLister::least_bound(const Node& node, Cost floor, Cost high) {
  floor_ = floor;
  list_below(node, 0, high, improving_);
  return improving_.empty() ? high : improving_.back().bound;
}

void SizeLister::list_below(const Node& node, Cost low, Cost high, std::vector<Candidate>& candidates) {
  candidates.clear();
  list_ = &candidates;
  low_ = low;
  high_ = std::min(high, measure_.ceiling(node) + 1);
  const bool bounded =
      pruning_.size_bounds && node.size() > 2 && measure_.size_bound(node.size(), node.depth) != kImpossible;
  const bool by_kernels = bounded && fits_kernels(node);
  PenaltyRule rule = bounded ? measure_.penalty_rule(node) : PenaltyRule{};
  if (by_kernels) rule = with_prepaid(rule, node);
  if (high_ <= rule.base) return;
  tabulate_parts(node);

  shortlist_.start(node, candidates);
  if (space_.groups && by_kernels) {
    group_penalties(*space_.groups, node.secrets, rule, group_penalties_.data());
    shortlist_.add_groups(
        [&, most = most_penalty(rule)](std::size_t group) { return group_penalties_[group] > most; });
  } else if (space_.groups) {
    const bool limited = !space_.ends_known && (high_ <= measure_.ceiling(node) || node.depth != kUnlimited);
    if (limited) bound_large_groups(node);
    shortlist_.add_groups([&](std::size_t group) { return limited && group_bounds_[group] >= high_; });
  } else if (rule.first_free == 1 && pool_.notes_parts(node) &&
             (space_.sorted ||
              (pool_.own_guesses() == nullptr && node.size() <= tuning::kMostSecretsToListByParts))) {
    shortlist_by_parts(node, rule);
  } else {
    shortlist_.add_whole_pool();
  }
  shortlist_.keep_within(measure_.depth_below(node, high_));
  by_kernels ? list_with_kernels(node, rule) : list_for_any_size(node);
}

}  // namespace bullpen::strategies::optimal
