#include "strategies/one_step/one_step.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_reduce.h>

#include <algorithm>
#include <limits>

#include "engine/symmetry/relabeller.hpp"
#include "engine/table/part_sizes.hpp"

namespace bullpen::strategies {
namespace {

using engine::CodeId;
using engine::Column;
using engine::kTileWidth;
using Sizes = std::span<const std::uint32_t>;

struct Choice {
  std::int64_t rank = std::numeric_limits<std::int64_t>::max();
  bool cannot_win = true;
  CodeId guess = 0;
  auto operator<=>(const Choice&) const = default;
};

// floors[k] is the rank of the evenest split into k parts, which no split into k parts or fewer can beat.
template <class Rank>
std::vector<std::int64_t> rank_floors(std::size_t secrets, std::size_t most_parts, Rank rank) {
  std::vector<std::int64_t> floors(std::min(secrets, most_parts) + 1);
  std::vector<std::uint32_t> sizes;
  for (std::size_t parts = 1; parts < floors.size(); ++parts) {
    sizes.assign(parts, static_cast<std::uint32_t>(secrets / parts));
    std::fill_n(sizes.begin(), secrets % parts, sizes.back() + 1);
    floors[parts] = rank(sizes);
  }
  return floors;
}

// Guesses that a relabelling of the secrets maps onto each other split them alike, and are all possible
// secrets or none, so the tie goes to the first. Only a large set repays the search for relabellings.
std::optional<engine::Symmetry> symmetry_of(const engine::Position& position) {
  if (position.secrets.size() <= engine::kMaxKernelRows) return std::nullopt;
  engine::Relabeller relabeller(position.game, [&] { position.control.throw_if_stopped(); });
  if (!relabeller.enabled()) return std::nullopt;
  engine::Symmetry symmetry;
  relabeller.find_symmetry(position.secrets, symmetry);
  return symmetry.trivial() ? std::nullopt : std::optional(std::move(symmetry));
}

bool keeps_any(const engine::Symmetry& symmetry, const engine::Position& position, Column first, Column end) {
  for (Column column = first; column < end; ++column) {
    if (symmetry.keeps(position.game.codes()[position.table.guess_at(column)])) return true;
  }
  return false;
}

}  // namespace

CodeId OneStepStrategy::choose(const engine::Position& position) const {
  const auto& [game, table, secrets, turns, control] = position;
  if (secrets.size() <= 2) return secrets[0];
  const auto rank_of = [this](Sizes sizes) { return rank(sizes); };
  const auto floors = rank_floors(secrets.size(), std::min(game.feedback().reply_count(), 256), rank_of);
  const engine::Pool pool = game.rules().pool;

  // Few secrets are tried first, one by one. Often one is as good as any guess can be, and it wins the tie.
  Choice best;
  if (secrets.size() <= 24 ||
      (pool == engine::Pool::consistent && secrets.size() * 16 < table.columns() / 16)) {
    engine::PartSizes parts(table);
    parts.select(secrets);
    for (const CodeId secret : secrets) {
      if (secrets.size() > engine::kMaxKernelRows) control.throw_if_stopped();
      best = std::min(best, {rank(parts.sizes_of(table.column_of(secret))), false, secret});
      if (floors.size() > secrets.size() && best.rank == floors.back()) return best.guess;
    }
    if (pool == engine::Pool::consistent) return best.guess;
  }

  const engine::HardMode hard = pool == engine::Pool::hard ? game.hard_mode(turns) : engine::HardMode(0);
  const std::optional<engine::Symmetry> symmetry = symmetry_of(position);
  const auto best_in_tiles = [&position, &floors, &hard, &symmetry, pool, this](
                                 const tbb::blocked_range<Column>& tiles, Choice choice) {
    engine::PartSizes parts(position.table, [&] { position.control.throw_if_stopped(); });
    parts.select(position.secrets);
    for (Column first = tiles.begin() * kTileWidth; first < tiles.end() * kTileWidth; first += kTileWidth) {
      if (position.secrets.size() > engine::kMaxKernelRows || first / kTileWidth % 256 == 255) {
        position.control.throw_if_stopped();
        position.control.report_progress(
            [&] { return fmt::format("ranking guesses for {} secrets", position.secrets.size()); });
      }
      const Column lanes = std::min<Column>(kTileWidth, position.table.columns() - first);
      if (symmetry && !keeps_any(*symmetry, position, first, first + lanes)) continue;
      parts.measure(first);
      for (Column lane = 0; lane < lanes; ++lane) {
        const std::size_t most = parts.most_parts(lane);
        if (most < floors.size() && floors[most] > choice.rank) continue;
        const CodeId guess = position.table.guess_at(first + lane);
        if (pool == engine::Pool::hard && !hard.admits(position.game.codes()[guess])) continue;
        const Sizes sizes = parts.sizes(lane);
        if (pool == engine::Pool::consistent && sizes[0] == 0) continue;
        choice = std::min(choice, {rank(sizes), sizes[0] == 0, guess});
      }
    }
    return choice;
  };

  const Column tiles = (table.columns() + kTileWidth - 1) / kTileWidth;
  const std::size_t tiles_a_task = std::max<std::size_t>(table.stored() ? 1 : 64, (1 << 15) / secrets.size());
  const tbb::blocked_range<Column> all(0, tiles, tiles_a_task);
  if (!all.is_divisible()) return best_in_tiles(all, best).guess;
  tbb::task_group_context context(tbb::task_group_context::isolated);
  return tbb::parallel_reduce(
             all, best, best_in_tiles, [](Choice a, Choice b) { return std::min(a, b); }, context)
      .guess;
}

}  // namespace bullpen::strategies
