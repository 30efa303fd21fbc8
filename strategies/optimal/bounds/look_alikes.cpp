#include "strategies/optimal/bounds/look_alikes.hpp"

#include <utility>
#include "engine/table/part_sizes.hpp"

namespace bullpen::strategies::optimal {
namespace {

// The k of the header, or anything above `enough`.
std::size_t most_taken_out(const SearchSpace& space, PoolReader& pool, const Node& node, std::size_t enough) {
  engine::PartSizes parts(space.table, space.heartbeat);
  pool.select(node);
  parts.select(node.secrets, pool.own_guesses());
  std::size_t most = 1;
  for (engine::Column column = 0; column < pool.columns() && most <= enough; ++column) {
    const std::size_t lane = column % engine::kTileWidth;
    if (lane == 0) {
      pool.spend(node);
      parts.measure(column);
    }
    if (parts.most_parts(lane) > 1 && (node.allowed == nullptr || node.allowed->has(column)))
      most = std::max<std::size_t>(most, node.size() - std::ranges::max(parts.sizes(lane)));
  }
  return most;
}

// In nearly every set, a look at one guess shows that the secrets are not alike.
bool may_look_alike(const SearchSpace& space, const Node& node, std::size_t most) {
  const engine::Column guess = space.ends_known ? 0 : space.table.column_of(node.secrets[0]);
  // A part that lacks no more than `most` secrets has the majority of any 2 * most + 1.
  engine::Reply commonest = 0;
  std::size_t lead = 0;
  for (const engine::CodeId secret : node.secrets.first(2 * most + 1)) {
    const engine::Reply reply = space.reply(secret, guess);
    if (lead == 0) commonest = reply;
    lead = reply == commonest ? lead + 1 : lead - 1;
  }
  const auto differs = [&](engine::CodeId secret) { return space.reply(secret, guess) != commonest; };
  return std::cmp_less_equal(std::ranges::count_if(node.secrets, differs), most);
}

}  // namespace

Cost bound_of_look_alikes(const SearchSpace& space, const Measure& measure, PoolReader& pool,
                          const Node& node) {
  const std::size_t enough =
      std::min(node.size() / tuning::kLookAlikesForEachTakenOut, tuning::kMostLookAlikesTakenOut);
  // A guess takes out a secret for each part but one.
  if (enough == 0 || (node.most_parts != kAnyParts && node.most_parts > enough + 1) ||
      !may_look_alike(space, node, enough))
    return 0;
  const std::size_t each = most_taken_out(space, pool, node, enough);
  if (each > enough) return 0;

  // Each guess charges the secrets that are not found before it, which at best are the lightest.
  Cost sum = 0;
  Node left = node;
  for (int guesses = 1; left.size() > (space.ends_known ? 1 : 0); ++guesses) {
    if (left.depth == 0) return kImpossible;
    sum = std::min(kImpossible, sum + measure.charge(left));
    const std::size_t found = space.ends_known ? each * guesses : each * (guesses - 1) + 1;
    left = left.child(
        node.secrets.subspan(std::min({node.size(), found, measure.capacity(guesses, node.most_parts)})));
  }
  return sum;
}

}  // namespace bullpen::strategies::optimal
