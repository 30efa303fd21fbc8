#include "strategies/optimal/bounds/size_scanner.hpp"

#include <bit>
#include <cassert>
#include <cstring>

namespace bullpen::strategies::optimal {

using engine::Column;
using engine::kTileWidth;

SizeScanner::SizeScanner(const SearchSpace& space, const Measure& measure, const Pruning& pruning)
    : Scanner(space, measure, pruning),
      table_(space.table),
      secrets_only_(pool_.own_guesses() != nullptr),
      lister_(space, measure, pruning_, pool_, shortlist_),
      sieve_(space, measure, pool_, counters),
      stamps_(replies_) {}

// Only a whole scan knows that some guess reaches its penalty, so only that can find an ending.
Bound SizeScanner::to_bound(const Node& node, const PenaltyRule& rule, int penalty, Stage stage) {
  const Cost cost = rule.base + penalty;
  if (cost > measure_.ceiling(node)) return {kImpossible, Stage::exact};
  const bool is_ending = stage == Stage::scanned && penalty <= rule.exact_up_to;
  return {cost, counters.note(Technique::endings, is_ending) ? Stage::exact : stage};
}

// The least penalty of a possible secret, for a rule that charges every collision: every secret beyond the
// first of its part. Collisions do not show how large a part is, so the second charge, for secrets beyond
// `second_free`, is left out unless it too falls on every collision. That only lowers a lower bound.
int SizeScanner::least_among_secrets(const Node& node, const PenaltyRule& rule) {
  assert(rule.first_free == 1);
  const int size = static_cast<int>(node.size());
  int least = size;
  for (int i = 0; i < size && least > 0; ++i) {
    const Column guess = table_.column_of(node.secrets[i]);
    if (replies_ <= engine::kMaxCountedReplies) {
      std::uint32_t present = 0;
      for (const engine::CodeId secret : node.secrets) present |= 1U << space_.reply(secret, guess);
      least = std::min(least, size - std::popcount(present));
      continue;
    }
    if (++stamp_ == 0) std::fill(stamps_.begin(), stamps_.end(), stamp_++);
    const std::uint32_t stamp = stamp_;
    int collisions = 0;
    for (const engine::CodeId secret : node.secrets)
      collisions += std::exchange(stamps_[table_.reply(secret, guess)], stamp) == stamp ? 1 : 0;
    least = std::min(least, collisions);
  }
  return least * (rule.second_free == 1 ? 2 : 1);
}

// Every other guess pays `miss`, so a possible secret that does no worse is the best of all.
Bound SizeScanner::glance_at_secrets(const Node& node, const PenaltyRule& rule) {
  const int least = least_among_secrets(node, rule);
  if (least <= rule.miss || secrets_only_) return to_bound(node, rule, least, Stage::scanned);
  return to_bound(node, rule, rule.miss, Stage::rough);
}

// A strategy for a set also finds each of its subsets, no later. So where the question is whether any secret
// is late, an even sample that fits the kernels mostly has the answer.
Bound SizeScanner::glance_at_large_set(const Node& node, Cost enough) {
  if (pruning_.samples && pruning_.size_bounds && enough == 1) {
    engine::CodeId sample[engine::kMaxKernelRows];
    for (std::size_t i = 0; i < std::size(sample); ++i)
      sample[i] = node.secrets[i * node.size() / std::size(sample)];
    Node subset = node;
    subset.secrets = sample;
    if (glance(subset, enough).cost >= enough) return {enough, Stage::rough};
  }
  const Cost least = std::ranges::min(lister_.bound_large_groups(node));
  return least > measure_.ceiling(node) ? Bound{kImpossible, Stage::exact} : Bound{least, Stage::rough};
}

Bound SizeScanner::glance(const Node& node, Cost enough) {
  if (!lister_.fits_kernels(node))
    return space_.groups && !space_.ends_known ? glance_at_large_set(node, enough) : Bound{0, Stage::rough};
  const PenaltyRule rule = lister_.with_prepaid(measure_.penalty_rule(node), node);
  if (space_.groups && (node.size() > tuning::kMostSecretsToSkipGroups || rule.first_free > 1)) {
    return to_bound(node, rule, pool_.tally(node).find_penalties(rule), Stage::rough);
  }
  if (rule.first_free > 1 || space_.ends_known) return {0, Stage::rough};
  const bool scan_is_quicker = secrets_only_ && replies_ <= engine::kMaxCountedReplies;
  if (node.size() > std::min<std::size_t>(replies_ + 1, scan_is_quicker ? tuning::kMostSecretsToScoreSingly
                                                                        : tuning::kMostSecretsToTryOwn))
    return {rule.base, Stage::rough};
  return glance_at_secrets(node, rule);
}

// The least of `best` and the penalties of the pool, or anything at `floor`. The last tile is filled up with
// copies of a guess.
int SizeScanner::least_in_pool(const Node& node, const PenaltyRule& rule, int best, int floor) {
  const bool counted = replies_ <= engine::kMaxCountedReplies;
  // Collisions do not show a miss. The caller has tried the possible secrets, so every other guess pays for
  // one.
  const int unseen = counted ? 0 : rule.miss;
  alignas(kTileWidth) engine::LaneBytes penalties;
  for (Column first = 0; first < pool_.columns() && best > std::max(floor, unseen); first += kTileWidth) {
    const std::uint64_t wanted =
        node.allowed != nullptr ? node.allowed->tiles[first / kTileWidth] : ~std::uint64_t{0};
    if (wanted == 0) continue;
    pool_.spend(node);
    const engine::Tile tile = pool_.tile(first);
    const int each = !counted && rule.second_free == 1 ? 2 : 1;
    std::uint64_t better =
        counted ? tile_penalties(tile, kTileWidth, replies_, rule, best - 1, penalties, nullptr) & wanted
                : tile_collisions(tile, wanted, (best - 1 - unseen) / each, penalties);
    for (; better != 0; better &= better - 1)
      best = std::min(best, penalties[std::countr_zero(better)] * each + unseen);
  }
  return best;
}

// The least of `best` and the penalties of a group's guesses, none of which is below `level`.
int SizeScanner::least_in_group(const Node& node, const PenaltyRule& rule, std::size_t group, int level,
                                int best) {
  alignas(kTileWidth) engine::LaneBytes excess;
  const Column end = space_.groups->start(group + 1);
  for (Column first = space_.groups->start(group); first < end && best > level; first += kTileWidth) {
    pool_.spend(node);
    std::uint64_t better = pool_.measure_anagrams({first, engine::first_lanes(end - first)}, rule,
                                                  best - 1 - level, excess, nullptr);
    for (; better != 0; better &= better - 1) best = std::min(best, level + excess[std::countr_zero(better)]);
  }
  return best;
}

// Groups are opened in the order of their bounds, until those reach the best guess found.
Bound SizeScanner::scan_groups(const Node& node, const PenaltyRule& rule, Cost enough) {
  const GuessGroups& groups = *space_.groups;
  const std::uint8_t* const penalties = pool_.group_penalties().data();
  int level = pool_.tally(node).find_penalties(rule);
  // Only a guess below the cut matters, and the closer the cut, the sooner the kernel gives up on a group.
  const int cut = static_cast<int>(
      std::clamp<Cost>(std::min(enough, measure_.ceiling(node) + 1) - rule.base, level, 255));
  int best = cut;
  if (level < cut) pool_.select_for_anagrams(node);
  for (; level < best; ++level) {
    for (std::size_t group = 0; best > level; ++group) {
      const void* found = std::memchr(penalties + group, level, groups.count() - group);
      if (found == nullptr) break;
      group = static_cast<const std::uint8_t*>(found) - penalties;
      best = least_in_group(node, rule, group, level, best);
    }
  }
  return to_bound(node, rule, best, best < cut || cut == 255 ? Stage::scanned : Stage::rough);
}

// Where penalties do not give the best guess's bound, the sizes of its parts do.
Bound SizeScanner::scan_by_listing(const Node& node, const PenaltyRule& rule, Cost enough, Cost known) {
  const Cost least = lister_.least_bound(node, known, enough);
  if (least > measure_.ceiling(node)) return {kImpossible, Stage::exact};
  if (least >= enough) return {enough, Stage::rough};
  const bool is_ending = least - rule.base <= rule.exact_up_to;
  return {least, counters.note(Technique::endings, is_ending) ? Stage::exact : Stage::scanned};
}

Bound SizeScanner::scan(const Node& node, Cost enough, Cost known) {
  if (!pruning_.size_bounds) return {0, Stage::scanned};
  PenaltyRule rule = measure_.penalty_rule(node);
  const bool counted = replies_ <= engine::kMaxCountedReplies;
  const int size = static_cast<int>(node.size());
  if (size <= rule.first_free) return {rule.base, Stage::scanned};
  const bool by_parts =
      rule.first_free == 1 && pool_.notes_parts(node) && (lister_.fits_kernels(node) || !counted);
  if (space_.ends_known || (!by_parts && (!lister_.fits_kernels(node) || (!counted && rule.first_free > 1))))
    return scan_by_listing(node, rule, enough, known);
  if (secrets_only_ && rule.first_free == 1 && (!counted || node.size() <= tuning::kMostSecretsToScoreSingly))
    return glance_at_secrets(node, rule);
  if (space_.groups) return scan_groups(node, lister_.with_prepaid(rule, node), enough);

  pool_.select(node);
  int floor = size > rule.second_free ? 0 : static_cast<int>(std::clamp<Cost>(known - rule.base, 0, 255));
  if (by_parts) {
    const int each = rule.second_free == 1 ? 2 : 1;
    const bool by_score = each == 1 && rule.miss == 1;
    const PoolReader::MostParts most = pool_.find_most_parts(node, size + 1 - (by_score ? floor : 0));
    const int penalty = std::min(each * (size - most.of_any) + rule.miss, each * (size - most.of_secret));
    if (penalty <= floor) return to_bound(node, rule, penalty, Stage::scanned);
    if (pruning_.most_parts) {
      Node measured = node;
      measured.most_parts = most.of_any;
      rule = measure_.penalty_rule(measured);
    }
    // No part of that guess is large enough for the second charge, or else parts have to be counted.
    if (!counted || each == 2 || size - most.of_any < rule.second_free)
      return to_bound(node, rule, penalty, Stage::scanned);
    if (rule.base + penalty >= enough) return to_bound(node, rule, penalty, Stage::rough);
    floor = penalty;
  }

  rule = lister_.with_prepaid(rule, node);
  floor = std::max(0, floor - rule.prepaid);
  // Nothing at or past the ceiling matters, and the closer the cut, the sooner the kernel gives up on a tile.
  const Cost cut = std::min(enough, measure_.ceiling(node) + 1) - rule.base;
  const int own = counted ? 255 : std::min(255, least_among_secrets(node, rule));
  const int start = static_cast<int>(std::clamp<Cost>(cut, 0, own));
  const int best = least_in_pool(node, rule, start, floor);
  return to_bound(node, rule, best, best < start || start == own ? Stage::scanned : Stage::rough);
}

}  // namespace bullpen::strategies::optimal
