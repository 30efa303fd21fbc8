#include "strategies/optimal/bounds/scanner.hpp"

#include <limits>

#include "strategies/optimal/bounds/look_alikes.hpp"
#include "strategies/optimal/bounds/plain_scanner.hpp"
#include "strategies/optimal/bounds/size_scanner.hpp"
#include "strategies/optimal/bounds/weigher.hpp"

namespace bullpen::strategies::optimal {

std::unique_ptr<Scanner> Scanner::make(const SearchSpace& space, const Measure& measure,
                                       const Pruning& pruning) {
  const auto* const weighted = dynamic_cast<const WeightedCost*>(&measure);
  if (weighted == nullptr || !pruning.size_bounds)
    return std::make_unique<SizeScanner>(space, measure, pruning);
  if (space.ends_known) return std::make_unique<PlainScanner>(space, *weighted, pruning);
  return std::make_unique<Weigher>(space, *weighted, pruning);
}

Scanner::Scanner(const SearchSpace& space, const Measure& measure, const Pruning& pruning)
    : counters(space.counts_techniques),
      space_(space),
      measure_(measure),
      pruning_(pruning),
      replies_(space.table.reply_count()),
      pool_(space),
      shortlist_(space, pruning_, pool_, counters) {}

bool Scanner::scans_quickly(const Node& node) const {
  return node.size() <= engine::kMaxKernelRows ||
         (space_.sorted && measure_.penalty_rule(node).first_free == 1);
}

std::size_t Scanner::most_parts(const Node& node) {
  if (!pruning_.size_bounds || !pruning_.most_parts || node.size() < tuning::kLeastSecretsForMostParts)
    return node.most_parts;
  if (pool_.notes_parts(node) && !space_.sorted) {
    pool_.select(node);
    return pool_.find_most_parts(node, std::numeric_limits<int>::max()).of_any;
  }
  if (!space_.groups || node.size() > engine::kMaxKernelRows) return node.most_parts;
  const std::size_t collisions = pool_.tally(node).find_penalties(kCollisions);
  return std::min(node.most_parts, node.size() - collisions);
}

// The bound depends on the set alone, so a narrow search may use it too. With all the symmetry of a numeric
// game, one order of the look-alikes stands for every other, and that is quicker.
Cost Scanner::look_alike_bound(const Node& node) {
  const bool has_one_order =
      pruning_.symmetry && space_.game.weights_ignore_labels() && space_.has_numeric_symmetry();
  return space_.pruning.look_alikes && pruning_.size_bounds && !has_one_order
             ? bound_of_look_alikes(space_, measure_, pool_, node)
             : 0;
}

}  // namespace bullpen::strategies::optimal
