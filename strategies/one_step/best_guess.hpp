#pragma once

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_reduce.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <limits>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "engine/strategy.hpp"
#include "engine/symmetry/symmetry.hpp"
#include "engine/table/part_sizes.hpp"
#include "strategies/one_step/part_weights.hpp"

// The one loop of all one-step strategies: the guess of the pool whose split ranks lowest. Ties go to a
// possible secret, the heavier the better, then to the first in order. A guess that splits nothing is never
// ranked.
//
// For a small set the kernels count each guess's parts, and most guesses are dismissed by that number alone.
// So a Ranking, which serves one position, has:
//
//   Rank                       any ordered type
//   rank(split)                as OneStepStrategy::rank, but any function of the split
//   floor(parts, may_win)      no split into just so many parts ranks lower; of those without a winning part,
//                              unless `may_win`. It is used only where the weights are the sizes.
//   favours_even_splits()      whether evening out a split never raises its rank. Then the evenest split
//                              that a group of anagrams allows is a floor for the whole group.
//   screen(), screened(rank)   if its first key may be a sum over the parts: perhaps a Screen for that key,
//                              and the key's value
namespace bullpen::strategies::one_step {

// Guesses that a relabelling of the secrets maps onto each other split them alike, and are all possible
// secrets or none, so the tie goes to the first. Only a large set repays the search for relabellings.
std::optional<engine::Symmetry> symmetry_of(const engine::Position& position);
bool keeps_any(const engine::Symmetry& symmetry, const engine::Position& position, engine::Column first,
               engine::Column end);
// Calls visit(group, sizes) with the evenest split of each of the table's groups that symmetry does not rule
// out.
void for_each_evenest_split(const engine::Position& position, const std::optional<engine::Symmetry>& symmetry,
                            const std::function<void(std::size_t, Sizes)>& visit);
// Throws Stopped.
void report_ranking(const engine::Position& position);

template <class Ranking>
class BestGuess {
 public:
  // For two secrets or more. `weights` are those of weights_at.
  BestGuess(const engine::Position& position, const Ranking& ranking, Sizes weights)
      : position_(position), ranking_(ranking), weights_(weights), pool_(position.game.rules().pool) {}

  engine::CodeId find() {
    if (!weights_.empty()) return best_of_pool({}).guess;
    const std::size_t secrets = position_.secrets.size();
    const bool is_consistent = pool_ == engine::Pool::consistent;
    others_may_win_ = position_.game.rules().has_wins();
    set_floors();
    Choice best;
    if (others_may_win_ &&
        (secrets <= kFewSecrets || (is_consistent && secrets * 16 < position_.table.columns() / 16))) {
      best = best_secret();
      if (is_consistent || is_unbeatable(best)) return best.guess;
      others_may_win_ = false;
      set_floors();
      if (is_unbeatable(best)) return best.guess;
    }
    return best_of_pool(best).guess;
  }

 private:
  using Rank = typename Ranking::Rank;

  // These are tried first, one by one. Often one is as good as any guess can be, and it wins the tie.
  static constexpr std::size_t kFewSecrets = 24;
  static constexpr std::size_t kFewestParts = 2;
  static constexpr engine::CodeId kNoEnd = std::numeric_limits<engine::CodeId>::max();
  static constexpr bool kMayScreen = requires(const Ranking& ranking) { ranking.screen(); };

  struct Choice {
    bool is_absent = true;
    Rank rank{};
    bool cannot_win = true;
    engine::CodeId guess = 0;
    std::int64_t lightness = 0;

    auto order() const { return std::tie(is_absent, rank, cannot_win, lightness, guess); }
    auto operator<=>(const Choice& other) const { return order() <=> other.order(); }
    bool operator==(const Choice&) const = default;
  };

  // Neighbouring columns, none of which beats `floor`.
  struct Stretch {
    Choice floor;
    engine::Column first;
    engine::Column end;
    bool is_group = true;
  };
  using Stretches = std::span<const Stretch>;

  void set_floors() {
    const std::size_t secrets = position_.secrets.size();
    if (secrets > engine::kMaxKernelRows) return;
    const std::size_t most_parts = std::min<std::size_t>(secrets, position_.table.reply_count());
    floors_.resize(most_parts + 1);
    for (std::size_t parts = kFewestParts; parts <= most_parts; ++parts)
      floors_[parts] = ranking_.floor(parts, others_may_win_);
    least_floor_ = *std::min_element(floors_.begin() + kFewestParts, floors_.end());
  }

  // For a possible secret that comes before all those not yet tried.
  bool is_unbeatable(const Choice& choice) const { return least_floor_ && choice.rank <= *least_floor_; }

  Choice best_secret() const {
    engine::PartSizes parts(position_.table);
    parts.select(position_.secrets);
    Choice best;
    for (const engine::CodeId secret : position_.secrets) {
      if (position_.secrets.size() > engine::kMaxKernelRows) position_.control.throw_if_stopped();
      const Sizes sizes = parts.sizes_of(position_.table.column_of(secret));
      best = std::min(best, {false, ranking_.rank({sizes, sizes, parts.replies(), secret}), false, secret});
      if (is_unbeatable(best)) break;
    }
    return best;
  }

  // Only a guess before ends[parts] can beat the choice with that many parts.
  void set_ends(const Choice& choice, std::vector<engine::CodeId>& ends) const {
    ends.resize(floors_.size());
    for (std::size_t parts = kFewestParts; parts < floors_.size(); ++parts) {
      const Choice at_best{false, floors_[parts], !others_may_win_, choice.guess};
      ends[parts] = at_best < choice ? kNoEnd : at_best == choice ? choice.guess : 0;
    }
  }

  std::optional<Screen> screen_of_ranking() const {
    if constexpr (kMayScreen) return ranking_.screen();
    return std::nullopt;
  }

  bool splits_nothing(Sizes sizes) const {
    return *std::ranges::find_if(sizes, [](std::uint32_t size) { return size > 0; }) ==
           position_.secrets.size();
  }

  Choice best_by_size(Stretches stretches, Choice choice, const engine::HardMode& hard,
                      const std::optional<engine::Symmetry>& symmetry) const {
    engine::PartSizes parts(position_.table, [this] { position_.control.throw_if_stopped(); });
    parts.select(position_.secrets);
    std::vector<engine::CodeId> ends;
    set_ends(choice, ends);
    std::optional<Screen> screen = screen_of_ranking();
    for (const Stretch& stretch : stretches) {
      if (stretch.floor.is_absent || stretch.floor < choice)
        try_stretch(stretch, parts, choice, ends, screen, hard, symmetry);
    }
    return choice;
  }

  void try_stretch(const Stretch& stretch, engine::PartSizes& parts, Choice& choice,
                   std::vector<engine::CodeId>& ends, std::optional<Screen>& screen,
                   const engine::HardMode& hard, const std::optional<engine::Symmetry>& symmetry) const {
    using engine::Column;
    using engine::kTileWidth;
    const engine::ResponseTable& table = position_.table;
    const bool is_large = position_.secrets.size() > engine::kMaxKernelRows;
    for (Column first = stretch.first; first < stretch.end; first += kTileWidth) {
      if (is_large || first / kTileWidth % 256 == 255) report_ranking(position_);
      const Column lanes = std::min<Column>(kTileWidth, stretch.end - first);
      if (symmetry && !keeps_any(*symmetry, position_, first, first + lanes)) continue;
      stretch.is_group ? parts.measure({first, engine::first_lanes(lanes)}) : parts.measure(first);
      std::uint64_t open = engine::first_lanes(lanes);
      if constexpr (kMayScreen) {
        if (screen && !choice.is_absent) open &= screen->passing(parts, Ranking::screened(choice.rank));
      }
      for (; open != 0; open &= open - 1) {
        const Column lane = std::countr_zero(open);
        const engine::CodeId end = is_large ? kNoEnd : ends[parts.most_parts(lane)];
        if (end == 0) continue;
        const engine::CodeId guess = table.guess_at(first + lane);
        if (guess >= end) continue;
        if (pool_ == engine::Pool::hard && !hard.admits(position_.game.codes()[guess])) continue;
        const Sizes sizes = parts.sizes(lane);
        if (sizes[0] == 0 && (pool_ == engine::Pool::consistent || (is_large && splits_nothing(sizes))))
          continue;
        const Choice rival{false, ranking_.rank({sizes, sizes, parts.replies(), guess}), sizes[0] == 0,
                           guess};
        if (rival < choice) set_ends(choice = rival, ends);
      }
    }
  }

  Choice best_by_weight(const Stretch& stretch, Choice choice, const engine::HardMode& hard,
                        const std::optional<engine::Symmetry>& symmetry) const {
    using engine::kTileWidth;
    const engine::Game& game = position_.game;
    PartWeights parts(position_, weights_);
    for (engine::Column first = stretch.first; first < stretch.end; first += kTileWidth) {
      report_ranking(position_);
      parts.measure(first);
      for (engine::Column lane = 0; lane < kTileWidth && first + lane < position_.table.columns(); ++lane) {
        const engine::CodeId guess = position_.table.guess_at(first + lane);
        if (symmetry && !symmetry->keeps(game.codes()[guess])) continue;
        if (pool_ == engine::Pool::hard && !hard.admits(game.codes()[guess])) continue;
        if (pool_ == engine::Pool::consistent && !std::ranges::binary_search(position_.secrets, guess))
          continue;
        const Split split = parts.split(lane, guess);
        if (splits_nothing(split.sizes)) continue;
        const bool cannot_win = split.sizes[0] == 0;
        choice = std::min(choice, {false, ranking_.rank(split), cannot_win, guess,
                                   cannot_win ? 0 : -game.costs().weight(guess)});
      }
    }
    return choice;
  }

  // The groups that may hold a better guess, the most promising first. Within a group, the first guess is the
  // first in order.
  std::vector<Stretch> promising_groups(const Choice& best,
                                        const std::optional<engine::Symmetry>& symmetry) const {
    const engine::AnagramGroups& groups = *position_.table.groups();
    std::vector<Stretch> stretches;
    for_each_evenest_split(position_, symmetry, [&](std::size_t group, Sizes sizes) {
      const engine::Column first = groups.start(group);
      const Choice floor{false, ranking_.rank({sizes, sizes}), sizes[0] == 0 || !others_may_win_,
                         position_.table.guess_at(first)};
      if (floor < best && (sizes[0] > 0 || pool_ != engine::Pool::consistent))
        stretches.push_back({floor, first, groups.start(group + 1)});
    });
    std::ranges::sort(stretches, {}, &Stretch::floor);
    return stretches;
  }

  Choice best_of_pool(Choice best) const {
    const auto& [game, table, secrets, turns, control] = position_;
    const engine::HardMode hard = game.hard_mode(turns);
    const std::optional<engine::Symmetry> symmetry = symmetry_of(position_);
    const auto best_in = [&](Stretches stretches, Choice choice) {
      if (weights_.empty()) return best_by_size(stretches, choice, hard, symmetry);
      for (const Stretch& stretch : stretches) choice = best_by_weight(stretch, choice, hard, symmetry);
      return choice;
    };
    const std::size_t columns_a_task =
        engine::kTileWidth * std::max<std::size_t>(table.stored() ? 1 : 64, (1 << 15) / secrets.size());
    std::vector<Stretch> stretches;
    if (Ranking::favours_even_splits() && weights_.empty() && table.groups() != nullptr) {
      stretches = promising_groups(best, symmetry);
      // The best group's guess rules out most of the others.
      if (stretches.empty()) return best;
      best = best_in({stretches.data(), 1}, best);
      stretches.erase(stretches.begin());
      std::erase_if(stretches, [&](const Stretch& group) { return group.floor >= best; });
    } else {
      for (std::size_t first = 0; first < table.columns(); first += columns_a_task)
        stretches.push_back(
            {{},
             static_cast<engine::Column>(first),
             static_cast<engine::Column>(std::min<std::size_t>(table.columns(), first + columns_a_task)),
             false});
    }
    if (stretches.empty()) return best;
    const tbb::blocked_range<std::size_t> all(
        0, stretches.size(),
        std::max<std::size_t>(1, columns_a_task / (stretches[0].end - stretches[0].first)));
    if (!all.is_divisible()) return best_in(stretches, best);
    tbb::task_group_context context(tbb::task_group_context::isolated);
    return tbb::parallel_reduce(
        all, best,
        [&](const auto& some, const Choice& choice) {
          return best_in(Stretches(stretches).subspan(some.begin(), some.size()), choice);
        },
        [](const Choice& a, const Choice& b) { return std::min(a, b); }, context);
  }

  const engine::Position& position_;
  const Ranking& ranking_;
  Sizes weights_;
  engine::Pool pool_;
  bool others_may_win_ = true;  // false once every possible secret has been tried
  std::vector<Rank> floors_;    // by the number of parts; none for a large set
  std::optional<Rank> least_floor_;
};

}  // namespace bullpen::strategies::one_step
