#include "strategies/optimal/supervisor.hpp"
#include "strategies/optimal/recursion/tasks.hpp"

namespace bullpen::strategies::optimal {
namespace {

// The least cost and its tree never depend on the memo. A lower bound that is left open does, and so do the
// counts of techniques; and a checkpoint, a proof or a team must meet only the bounds of its own search.
Memory memory_for(const SearchOptions& options) {
  const bool ends_exact = !options.width && !options.below && options.objective != Objective::fewest_worst;
  const bool is_alone = options.checkpoint.empty() && !options.afterwards && options.team == nullptr;
  const bool is_plain = options.pruning == Pruning() && !options.count_techniques && !options.starts_cold;
  return ends_exact && is_alone && is_plain ? Memory::kept : Memory::own;
}

}  // namespace

void Supervisor::run(const engine::ResponseTable& table, const SearchOptions& options,
                     const RunControl& control, const std::function<void(Supervisor&)>& lead) {
  search_within_memory(table, control, [&] {
    Supervisor supervisor(table, options, control);
    is_helper(options.team) ? supervisor.scheduler_->help() : lead(supervisor);
  });
}

Supervisor::Supervisor(const engine::ResponseTable& table, const SearchOptions& options,
                       const RunControl& control)
    // A proof, which the leader writes afterwards, needs the other half.
    : space(table, useful_pruning(options), control,
            spare_bytes(table, control) / (options.afterwards && !is_helper(options.team) ? 2 : 1),
            memory_for(options)) {
  space.counts_techniques = options.count_techniques;
  if (!options.checkpoint.empty() && !is_helper(options.team)) checkpoint.emplace(options, space);
  if (options.team != nullptr) {
    scheduler_.emplace(options, space);
    space.has_many_threads = plans_for_many_threads(options.team->size());
  }
  space.set_periodic_work([this] {
    if (checkpoint) checkpoint->save_if_due();
    if (describe_progress) space.control.report_progress(describe_progress);
  });
}

std::vector<std::int64_t> Supervisor::finish() {
  std::vector<std::int64_t> nodes = scheduler_ ? scheduler_->collect_counts() : std::vector<std::int64_t>();
  if (checkpoint) checkpoint->save();
  return nodes;
}

}  // namespace bullpen::strategies::optimal
