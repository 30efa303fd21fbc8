#pragma once

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_reduce.h>

#include <algorithm>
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
//   rank(sizes, weights)       as OneStepStrategy::rank, but any function of the split
//   floor(parts, may_win)      no split into just so many parts ranks lower; of those without a winning part,
//                              unless `may_win`. It is used only where the weights are the sizes.
namespace bullpen::strategies::one_step {

using Sizes = std::span<const std::uint32_t>;

// Guesses that a relabelling of the secrets maps onto each other split them alike, and are all possible
// secrets or none, so the tie goes to the first. Only a large set repays the search for relabellings.
std::optional<engine::Symmetry> symmetry_of(const engine::Position& position);
bool keeps_any(const engine::Symmetry& symmetry, const engine::Position& position, engine::Column first,
               engine::Column end);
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
  using Tiles = tbb::blocked_range<engine::Column>;

  // These are tried first, one by one. Often one is as good as any guess can be, and it wins the tie.
  static constexpr std::size_t kFewSecrets = 24;
  static constexpr std::size_t kFewestParts = 2;
  static constexpr engine::CodeId kNoEnd = std::numeric_limits<engine::CodeId>::max();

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
      best = std::min(best, {false, ranking_.rank(sizes, sizes), false, secret});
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

  bool splits_nothing(Sizes sizes) const {
    return *std::ranges::find_if(sizes, [](std::uint32_t size) { return size > 0; }) ==
           position_.secrets.size();
  }

  Choice best_in_tiles(const Tiles& tiles, Choice choice, const engine::HardMode& hard,
                       const std::optional<engine::Symmetry>& symmetry) const {
    using engine::Column;
    using engine::kTileWidth;
    const engine::ResponseTable& table = position_.table;
    const bool is_large = position_.secrets.size() > engine::kMaxKernelRows;
    engine::PartSizes parts(table, [this] { position_.control.throw_if_stopped(); });
    parts.select(position_.secrets);
    std::vector<engine::CodeId> ends;
    set_ends(choice, ends);
    for (Column first = tiles.begin() * kTileWidth; first < tiles.end() * kTileWidth; first += kTileWidth) {
      if (is_large || first / kTileWidth % 256 == 255) report_ranking(position_);
      const Column lanes = std::min<Column>(kTileWidth, table.columns() - first);
      if (symmetry && !keeps_any(*symmetry, position_, first, first + lanes)) continue;
      parts.measure(first);
      for (Column lane = 0; lane < lanes; ++lane) {
        const engine::CodeId end = is_large ? kNoEnd : ends[parts.most_parts(lane)];
        if (end == 0) continue;
        const engine::CodeId guess = table.guess_at(first + lane);
        if (guess >= end) continue;
        if (pool_ == engine::Pool::hard && !hard.admits(position_.game.codes()[guess])) continue;
        const Sizes sizes = parts.sizes(lane);
        if (sizes[0] == 0 && (pool_ == engine::Pool::consistent || (is_large && splits_nothing(sizes))))
          continue;
        const Choice rival{false, ranking_.rank(sizes, sizes), sizes[0] == 0, guess};
        if (rival < choice) set_ends(choice = rival, ends);
      }
    }
    return choice;
  }

  Choice best_by_weight(const Tiles& tiles, Choice choice, const engine::HardMode& hard,
                        const std::optional<engine::Symmetry>& symmetry) const {
    using engine::kTileWidth;
    const engine::Game& game = position_.game;
    PartWeights parts(position_, weights_);
    for (engine::Column first = tiles.begin() * kTileWidth; first < tiles.end() * kTileWidth;
         first += kTileWidth) {
      report_ranking(position_);
      parts.measure(first);
      for (engine::Column lane = 0; lane < kTileWidth && first + lane < position_.table.columns(); ++lane) {
        const engine::CodeId guess = position_.table.guess_at(first + lane);
        if (symmetry && !symmetry->keeps(game.codes()[guess])) continue;
        if (pool_ == engine::Pool::hard && !hard.admits(game.codes()[guess])) continue;
        if (pool_ == engine::Pool::consistent && !std::ranges::binary_search(position_.secrets, guess))
          continue;
        const auto [sizes, weights] = parts.parts(lane);
        if (splits_nothing(sizes)) continue;
        const bool cannot_win = sizes[0] == 0;
        choice = std::min(choice, {false, ranking_.rank(sizes, weights), cannot_win, guess,
                                   cannot_win ? 0 : -game.costs().weight(guess)});
      }
    }
    return choice;
  }

  Choice best_of_pool(const Choice& best) const {
    const auto& [game, table, secrets, turns, control] = position_;
    const engine::HardMode hard = pool_ == engine::Pool::hard ? game.hard_mode(turns) : engine::HardMode(0);
    const std::optional<engine::Symmetry> symmetry = symmetry_of(position_);
    const auto best_in = [&](const Tiles& tiles, const Choice& choice) {
      return weights_.empty() ? best_in_tiles(tiles, choice, hard, symmetry)
                              : best_by_weight(tiles, choice, hard, symmetry);
    };
    const std::size_t tiles_a_task =
        std::max<std::size_t>(table.stored() ? 1 : 64, (1 << 15) / secrets.size());
    const Tiles all(0, (table.columns() + engine::kTileWidth - 1) / engine::kTileWidth, tiles_a_task);
    if (!all.is_divisible()) return best_in(all, best);
    tbb::task_group_context context(tbb::task_group_context::isolated);
    return tbb::parallel_reduce(
        all, best, best_in, [](const Choice& a, const Choice& b) { return std::min(a, b); }, context);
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
