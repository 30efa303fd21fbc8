#include "strategies/optimal/bounds/weigher.hpp"

#include <bit>
#include <cassert>
#include <cmath>
#include <utility>

namespace bullpen::strategies::optimal {

using engine::Column;
using engine::cut_off;
using engine::kTileWidth;

namespace {

// In a form that compilers turn into SIMD.
std::uint16_t least_of(std::span<const std::uint16_t> penalties) {
  std::uint16_t least = kSaturatedPenalty;
  for (const std::uint16_t penalty : penalties) least = std::min(least, penalty);
  return least;
}

}  // namespace

// The best guess of a scan so far.
struct Weigher::Best {
  Cost bound;
  Cost floor;  // no guess is better
  bool is_found = false;
  bool is_ending = false;  // it leaves only single secrets and pairs, whose bounds are their costs

  bool is_final() const { return bound <= floor; }
};

Weigher::Weigher(const SearchSpace& space, const WeightedCost& measure, const Pruning& pruning)
    : Scanner(space, measure, pruning),
      costs_(measure),
      sieve_(space, measure, pool_, counters),
      sizes_(replies_) {}

// Returns whether the set's tables are there already, with those of the groups.
bool Weigher::tabulate(const Node& node) {
  // The bounds give the heaviest secrets the best places, by their order.
  assert(std::ranges::is_sorted(node.secrets, std::greater<>(),
                                [&](engine::CodeId secret) { return costs_.weight(secret); }));
  node_ = &node;
  tabulate_places(node);
  // Large sets share one place, so that only that one takes much memory.
  set_ = &recent_[node.size() <= engine::kMaxKernelRows ? node.secrets[0] % recent_.size() : 0];
  const std::tuple way(node.played, node.depth, node.most_parts);
  if (std::exchange(set_->way, way) == way && std::ranges::equal(set_->secrets, node.secrets)) return true;
  set_->secrets.clear();
  set_->weights.clear();
  for (const engine::CodeId secret : node.secrets) set_->weights.push_back(costs_.weight(secret));
  set_->total_weight = costs_.weight_of(node.secrets);
  set_->base = cut_off(set_->weights[0] * costs_.price(node, 1) +
                       (set_->total_weight - set_->weights[0]) * costs_.price(node, 2));
  set_->miss = cut_off(set_->weights[0] * (costs_.price(node, 2) - costs_.price(node, 1)));
  return false;
}

void Weigher::tabulate_places(const Node& node) {
  own_replies_.resize(node.size());
  const std::pair wanted(node.played, node.most_parts);
  if (std::exchange(tabulated_, wanted) != wanted) places_.clear();
  for (int guesses = 1; places_.size() < node.size();) {
    while (places_.size() >= costs_.capacity(guesses, node.most_parts)) ++guesses;
    const double likely = 1 + costs_.likely_guesses(places_.size());
    places_.push_back({costs_.price(node, 1 + guesses), costs_.price_between(node, likely), likely});
  }
}

// A secret pays beyond the base if another one heads its part, and more if it is beyond the places that two
// guesses have there. And the winner, if any, saves less than the heaviest would: each row before the
// winner's pays for the drop in weight to the next.
void Weigher::set_rule(Cost cut) {
  const Node& node = *node_;
  const double second = costs_.price(node, 2) - costs_.price(node, 1);
  const double third = costs_.price(node, 3) - costs_.price(node, 2);
  const double fourth = costs_.price(node, 4) - costs_.price(node, 2);
  const Cost most = std::min(cut - set_->base, set_->miss + cut_off(set_->total_weight * fourth));
  set_->shift = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(most / kSaturatedPenalty)));
  const double unit = 1 / static_cast<double>(Cost{1} << set_->shift);
  const auto rounded = [unit](double cost) { return static_cast<int>(std::min(cost * unit, 65535.0)); };

  if (set_->rule.rows.size() < node.size()) set_->rule.rows.resize(node.size());
  int missed = 0;
  for (std::size_t i = 0; i < node.size(); ++i) {
    const double next = i + 1 < node.size() ? set_->weights[i + 1] : 0;
    const int before = std::exchange(missed, rounded((set_->weights[0] - next) * second));
    const int charges[] = {0, node.depth < 3 ? 65535 : rounded(set_->weights[i] * third),
                           node.depth < 4 ? 65535 : rounded(set_->weights[i] * fourth)};
#pragma GCC unroll 3
    for (int beyond = 0; beyond < 3; ++beyond) {
      set_->rule.rows[i].by_case[beyond] = static_cast<std::uint16_t>(charges[beyond]);
      set_->rule.rows[i].by_case[beyond + WeightedRule::kBeforeTheWin] =
          static_cast<std::uint16_t>(std::min(65535, charges[beyond] + missed - before));
    }
  }
}

Cost Weigher::bound_of(std::uint16_t penalty) const {
  return penalty >= kSaturatedPenalty ? kImpossible
                                      : std::min(kImpossible, set_->base + (Cost{penalty} << set_->shift));
}

void Weigher::select(const Node& node, Cost cut) {
  if (tabulate(node)) return;
  const GuessGroups* const groups = space_.groups.get();
  // Groups are opened in an order that does not depend on the cut, so that no result does.
  set_rule(groups != nullptr ? kImpossible : std::max(cut, set_->base));
  const auto second_free =
      static_cast<std::uint8_t>(std::min<std::size_t>(255, costs_.capacity(2, node.most_parts)));
  set_->rule.first_free[0] = 1;
  set_->rule.second_free[0] = second_free;
  if (groups == nullptr) return;

  const GroupRooms rooms(groups->length(), {.first_free = 1, .second_free = second_free});
  std::ranges::copy(rooms.first_free, set_->rule.first_free.begin());
  std::ranges::copy(rooms.second_free, set_->rule.second_free.begin());
  set_->secrets.assign(node.secrets.begin(), node.secrets.end());
  set_->group_penalties.resize(groups->width());
  group_rows_.clear();
  for (const engine::CodeId secret : node.secrets) group_rows_.push_back(groups->row(secret));
  for (std::size_t first = 0; first < groups->width(); first += kTileWidth) {
    weigh_groups({group_rows_.data(), static_cast<int>(node.size()), first, 0}, groups->length(), set_->rule,
                 penalties_);
    std::ranges::copy(penalties_, &set_->group_penalties[first]);
  }
}

std::uint64_t Weigher::sift(Column first, std::uint64_t lanes, Cost cut) {
  pool_.spend(*node_);
  if (cut <= set_->base) return 0;
  const bool fits =
      node_->size() <= engine::kMaxKernelRows ||
      (replies_ <= engine::kMaxCountedReplies && space_.table.stored() && pool_.own_guesses() == nullptr);
  if (!fits || space_.table.wide_replies()) return lanes;
  const auto most =
      static_cast<int>(std::min<Cost>((cut - 1 - set_->base) >> set_->shift, kSaturatedPenalty - 1));
  return weigh_guesses(pool_.tile(first), replies_, set_->rule, lanes, most, penalties_);
}

Candidate Weigher::weigh(Column guess) {
  const Node& node = *node_;
  // One guess without SIMD takes about as long as a tile with it, and longer if it must be scored first.
  pool_.spend(node, space_.table.stored() ? 1 : tuning::kTilesForAScoredGuess);
  for (std::size_t i = 0; i < node.size(); ++i) own_replies_[i] = space_.table.reply(node.secrets[i], guess);
  const Place win{costs_.price(node, 1), costs_.price(node, 1), 1};
  Place sum{};
  std::uint32_t largest = 0;
  for (std::size_t i = 0; i < node.size(); ++i) {
    const std::uint32_t heavier = sizes_[own_replies_[i]]++;
    const Place& place = own_replies_[i] == engine::kWin ? win : places_[heavier];
    sum.price += set_->weights[i] * place.price;
    sum.likely_price += set_->weights[i] * place.likely_price;
    sum.likely_guesses += place.likely_guesses;
    largest = std::max(largest, heavier + 1);
  }
  for (const engine::Reply reply : own_replies_) sizes_[reply] = 0;
  largest_part_ = largest;
  if (largest == node.size() || largest > costs_.capacity(one_less(node.depth), node.most_parts))
    return {.guess = guess, .bound = kImpossible};

  // The likely total breaks ties, so a tree stays short where further guesses cost nothing.
  const auto deepest = static_cast<std::size_t>(places_[node.size() - 1].likely_guesses) + 2;
  const double share = sum.likely_price / std::max(1.0, set_->total_weight * costs_.price(node, deepest));
  return {Candidate::estimate_of(share, sum.likely_guesses / static_cast<double>(node.size())), guess,
          cut_off(sum.price)};
}

void Weigher::try_guess(Column guess, Best& best) {
  const Cost bound = weigh(guess).bound;
  if (bound < best.bound) best = {bound, best.floor, true, pruning_.endings && largest_part_ <= 2};
}

// A secret that is too light to be worth winning ends the loop, since all later ones are lighter.
void Weigher::try_secrets(Best& best) {
  const Node& node = *node_;
  const double second = costs_.price(node, 2) - costs_.price(node, 1);
  for (std::size_t i = 0; i < node.size() && !best.is_final(); ++i) {
    if (set_->base + cut_off((set_->weights[0] - set_->weights[i]) * second) >= best.bound) return;
    try_guess(space_.table.column_of(node.secrets[i]), best);
  }
}

// Whether the kernel's rounded bounds will do for a scan. A larger set has no ending to find, and with groups
// the rounding depends on the set alone.
bool Weigher::takes_penalties() const {
  return space_.groups && space_.table.stored() &&
         node_->size() > costs_.capacity(2, node_->most_parts) + tuning::kMostPairsInAnEnding;
}

void Weigher::try_columns(Column first, Column end, Best& best) {
  for (; first < end && !best.is_final(); first += kTileWidth) {
    std::uint64_t lanes = engine::first_lanes(end - first);
    if (node_->allowed != nullptr) lanes &= node_->allowed->tiles[first / kTileWidth];
    penalties_.fill(0);  // for a set that the kernel does not take
    lanes = lanes == 0 ? 0 : sift(first, lanes, best.bound);
    if (lanes == 0) continue;
    // The least penalty goes first, since that guess mostly spares weighing the others.
    int least = std::countr_zero(lanes);
    for (std::uint64_t left = lanes; left != 0; left &= left - 1)
      least = penalties_[std::countr_zero(left)] < penalties_[least] ? std::countr_zero(left) : least;
    if (takes_penalties()) {
      best = {bound_of(penalties_[least]), best.floor, true, false};
      continue;
    }
    try_guess(first + least, best);
    for (lanes ^= std::uint64_t{1} << least; lanes != 0 && !best.is_final(); lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      if (bound_of(penalties_[lane]) < best.bound) try_guess(first + lane, best);
    }
  }
}

Bound Weigher::quick_look(const Node& node) {
  if (space_.groups && node.size() > tuning::kMostSecretsToSkipGroups) {
    select(node, kImpossible);
    const Cost least = bound_of(least_of(set_->group_penalties));
    return {least, least == kImpossible ? Stage::exact : Stage::rough};
  }
  if (node.size() > tuning::kMostSecretsToTryOwn) return {0, Stage::rough};
  // Every other guess pays for a miss, so a possible secret that does no worse is the best of all.
  tabulate(node);
  Best best{std::min(kImpossible, set_->base + set_->miss + 1), set_->base};
  try_secrets(best);
  if (best.is_found) return {best.bound, best.is_ending ? Stage::exact : Stage::scanned};
  return {std::min(kImpossible, set_->base + set_->miss), Stage::rough};
}

Bound Weigher::best_bound(const Node& node, Cost enough, Cost known) {
  const Cost ceiling = costs_.ceiling(node);
  Best best{std::min(enough, ceiling + 1), known};
  if (space_.groups) {
    select(node, best.bound);
    pool_.select(node);
    // Few groups are opened, so finding each anew is quicker than sorting them. That uses up their penalties.
    set_->secrets.clear();
    const std::span penalties = std::span(set_->group_penalties).first(space_.groups->count());
    for (std::uint16_t least = 0; bound_of(least = least_of(penalties)) < best.bound && !best.is_final();) {
      const std::size_t group = std::ranges::find(penalties, least) - penalties.begin();
      best.floor = std::max(best.floor, group_bound(group));
      try_columns(space_.groups->start(group), space_.groups->start(group + 1), best);
      penalties[group] = kSaturatedPenalty;
    }
  } else {
    tabulate(node);
    try_secrets(best);
    best.floor = std::max(best.floor, set_->base + set_->miss);
    if (pool_.own_guesses() == nullptr && !best.is_final()) {
      select(node, best.bound);
      pool_.select(node);
      try_columns(0, pool_.columns(), best);
    }
  }
  if (best.is_found) return {best.bound, best.is_ending ? Stage::exact : Stage::scanned};
  return best.bound > ceiling ? Bound{kImpossible, Stage::exact} : Bound{best.bound, Stage::rough};
}

Bound Weigher::noted(Bound bound) {
  counters.note(Technique::endings, bound.exact() && bound.cost != kImpossible);
  return bound;
}

void Weigher::list_candidates(const Node& node, Cost low, Cost high, std::vector<Candidate>& candidates) {
  candidates.clear();
  high = std::min(high, costs_.ceiling(node) + 1);
  if (high <= 0) return;
  select(node, high);
  shortlist_.start(node, candidates);
  space_.groups ? shortlist_.add_groups([&](std::size_t group) { return group_bound(group) >= high; })
                : shortlist_.add_whole_pool();
  shortlist_.keep_within(costs_.depth_below(node, high));
  // Most groups of a large set are left, so one tile is sifted for all that it holds.
  const bool shares_tiles = space_.groups && node.size() > tuning::kMostSecretsForTwoLists;
  engine::TileLanes sifted{pool_.columns()};
  for (engine::TileLanes tile; (tile = shortlist_.take_tile()).lanes != 0;) {
    auto [first, lanes] = tile;
    if (!shares_tiles || first < sifted.first || first + std::bit_width(lanes) > sifted.first + kTileWidth)
      sifted = {first, sift(first, shares_tiles ? ~std::uint64_t{0} : lanes, high)};
    for (lanes &= sifted.lanes >> (first - sifted.first); lanes != 0; lanes &= lanes - 1) {
      const Column guess = pool_.guess_at(node, first + std::countr_zero(lanes));
      if (!shortlist_.is_distinct(guess)) continue;
      const Candidate candidate = weigh(guess);
      if (candidate.bound >= low && candidate.bound < high) candidates.push_back(candidate);
    }
  }
}

}  // namespace bullpen::strategies::optimal
