#include "strategies/optimal/bounds/size_lister.hpp"

#include <oneapi/tbb/task_arena.h>

#include <bit>

#include "strategies/optimal/recursion/tasks.hpp"

namespace bullpen::strategies::optimal {

using engine::Column;
using engine::kTileWidth;
using engine::TileLanes;

SizeLister::SizeLister(const SearchSpace& space, const Measure& measure, const Pruning& pruning,
                       PoolReader& pool, Shortlist& shortlist)
    : space_(space),
      measure_(measure),
      pruning_(pruning),
      pool_(pool),
      shortlist_(shortlist),
      replies_(space.table.reply_count()),
      part_sizes_(space.table, [&space] { space.heartbeat(); }) {}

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
  if (depth != tabulated_depth_ || node.most_parts != tabulated_parts_) {
    part_scores_.clear();
    class_bounds_.clear();
  }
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
Candidate SizeLister::judge(Column guess, const Size* sizes, std::size_t count, std::size_t step) const {
  const PartScore* const scores = part_scores_.data();
  PartScore sum{charge_, 0};
  for (std::size_t i = 1; i < count; ++i) {
    sum.bound += scores[sizes[i * step]].bound;
    sum.estimate += scores[sizes[i * step]].estimate;
  }
  return {static_cast<std::int32_t>(sum.estimate), guess, sum.bound};
}

void SizeLister::consider(const Candidate& candidate, std::vector<Candidate>& list) {
  if (candidate.bound < low_ || candidate.bound >= high_) return;
  list.push_back(candidate);
  if (floor_) high_ = candidate.bound;
}

// Each further secret adds at least as much to a size bound as the one before, so an even spread costs least.
// That is not so with the ending `known`.
const std::vector<Cost>& SizeLister::bound_large_groups(const Node& node) {
  const GuessGroups& groups = *space_.groups;
  const int top = groups.length();
  tabulate_parts(node);
  // These classes have two parts or more, so none is the whole node.
  for (auto size = static_cast<std::uint32_t>(class_bounds_.size()); size <= node.size(); ++size) {
    auto& by_class = class_bounds_.emplace_back();
    for (int t = 1; t <= top; ++t) {
      const engine::AnagramGroups::Spread spread = space_.table.groups()->spread(t, size);
      by_class[t - 1] = (spread.parts - spread.larger) * part_scores_[spread.each].bound +
                        spread.larger * part_scores_[spread.each + 1].bound;
    }
  }
  pool_.tally(node).count_classes(class_sizes_);
  group_bounds_.resize(groups.count());
  for (std::size_t group = 0; group < groups.count(); ++group) {
    Cost bound = charge_;
    std::size_t rest = node.size();
    for (int t = 1; t <= top; ++t) {
      const std::uint32_t size = class_sizes_[(t - 1) * groups.width() + group];
      bound += class_bounds_[size][t - 1];
      rest -= size;
    }
    group_bounds_[group] = bound + part_scores_[rest].bound;
  }
  return group_bounds_;
}

// For a rule that charges every collision: the guesses that make enough parts.
void SizeLister::shortlist_by_parts(const Node& node, const PenaltyRule& rule) {
  const Cost least_score = static_cast<Cost>(node.size()) + rule.miss - (high_ - 1 - rule.base);
  if (least_score <= 2) return shortlist_.add_whole_pool();
  pool_.for_each_with_score(node, static_cast<int>(least_score),
                            [&](Column guess, int /*parts*/, bool /*wins*/) { shortlist_.add(guess); });
}

void SizeLister::list_groups(const Node& node, const PenaltyRule& rule) {
  pool_.tally(node).find_penalties(rule);
  const std::span<const std::uint8_t> penalties = pool_.group_penalties();
  shortlist_.add_groups_up_to(most_penalty(rule));
  pool_.select_for_anagrams(node);
  alignas(kTileWidth) engine::LaneBytes excess;
  alignas(kTileWidth) engine::LaneBytes counts[engine::kMaxCountedReplies];
  for (TileLanes tile; !is_done() && (tile = shortlist_.take_tile()).lanes != 0;) {
    // A penalty of 255 stands for any that is greater.
    const int most = most_penalty(rule);
    const int most_excess =
        most == 255 ? most : most - penalties[space_.groups->group_of(space_.table.guess_at(tile.first))];
    if (most_excess < 0) continue;
    pool_.spend(node);
    for (std::uint64_t lanes = pool_.measure_anagrams(tile, rule, most_excess, excess, counts); lanes != 0;
         lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      if (shortlist_.is_distinct(tile.first + lane))
        consider(judge(tile.first + lane, counts[0] + lane, replies_, kTileWidth), *list_);
    }
  }
}

void SizeLister::list_with_kernels(const Node& node, const PenaltyRule& rule) {
  const bool counted = replies_ <= engine::kMaxCountedReplies;
  if (!counted) part_sizes_.select(node.secrets);
  const bool has_enough_parts = space_.sorted && pool_.notes_parts(node);
  alignas(kTileWidth) engine::LaneBytes penalties;
  alignas(kTileWidth) std::uint8_t counts[engine::kMaxCountedReplies * kTileWidth];
  for (TileLanes tile; !is_done() && (tile = shortlist_.take_tile()).lanes != 0;) {
    auto [first, lanes] = tile;
    const int most = most_penalty(rule);
    pool_.spend(node);
    if (counted) {
      lanes &= tile_penalties(pool_.tile(first), shortlist_.distance_to_next(), replies_, rule, most,
                              penalties, counts);
    } else if (rule.first_free == 1 && !has_enough_parts) {
      lanes = tile_collisions(pool_.tile(first), lanes, most, penalties);
    }
    for (; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      const Column guess = pool_.guess_at(node, first + lane);
      if (!shortlist_.is_distinct(guess)) continue;
      consider(counted ? judge(guess, counts + lane, replies_, kTileWidth)
                       : judge(guess, part_sizes_.sizes_of(guess)),
               *list_);
    }
  }
}

// A tile is measured as a whole unless symmetry or the pool leaves only a few guesses in it.
void SizeLister::list_tile(const Node& node, TileLanes tile, engine::PartSizes& parts,
                           std::vector<Candidate>& list) {
  const int worth_a_tile = replies_ <= engine::kMaxCountedReplies ? tuning::kGuessesWorthATile
                                                                  : tuning::kGuessesWorthAnUncountedTile;
  const bool whole =
      std::popcount(tile.lanes) >= (space_.table.stored() && !space_.groups ? worth_a_tile : 1);
  if (whole) space_.groups ? parts.measure(tile) : parts.measure(tile.first);
  for (std::uint64_t lanes = tile.lanes; lanes != 0; lanes &= lanes - 1) {
    const int lane = std::countr_zero(lanes);
    const Column guess = pool_.guess_at(node, tile.first + lane);
    consider(judge(guess, whole ? parts.sizes(lane) : parts.sizes_of(guess)), list);
  }
}

void SizeLister::list_for_any_size(const Node& node) {
  std::vector<TileLanes> tiles;
  for (TileLanes tile; (tile = shortlist_.take_tile()).lanes != 0;) {
    for (std::uint64_t left = tile.lanes; left != 0; left &= left - 1) {
      const int lane = std::countr_zero(left);
      if (!shortlist_.is_distinct(pool_.guess_at(node, tile.first + lane)))
        tile.lanes ^= std::uint64_t{1} << lane;
    }
    if (tile.lanes != 0) tiles.push_back(tile);
  }
  // The least bound is sought on one thread, since each guess lowers the limit for the next.
  const std::size_t tiles_a_task = floor_ ? tiles.size() + 1 : 1 + tuning::kTileRowsForATask / node.size();
  std::vector<std::vector<Candidate>> lists((tiles.size() + tiles_a_task - 1) / tiles_a_task);
  // Isolated, so that this thread starts no other work with this lister while it waits.
  tbb::this_task_arena::isolate([&] {
    take_tasks(lists.size(), [&](const NextTask& next) {
      engine::PartSizes parts(space_.table, space_.heartbeat);
      parts.select(node.secrets, pool_.own_guesses());
      std::size_t tile_rows = 0;
      while (const std::optional<std::size_t> task = next()) {
        for (std::size_t i = *task * tiles_a_task;
             i < std::min(tiles.size(), (*task + 1) * tiles_a_task) && !is_done(); ++i) {
          list_tile(node, tiles[i], parts, lists[*task]);
          space_.spend(tile_rows, node.size());
        }
      }
    });
  });
  for (const std::vector<Candidate>& list : lists) list_->insert(list_->end(), list.begin(), list.end());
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
  if (space_.groups && by_kernels) return list_groups(node, rule);
  if (space_.groups) {
    const bool limited = node.size() > 2 && !space_.ends_known &&
                         (high_ <= measure_.ceiling(node) || node.depth != kUnlimited);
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
