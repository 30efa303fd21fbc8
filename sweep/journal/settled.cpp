#include "sweep/journal/settled.hpp"

namespace bullpen::sweep {

SettledJobs::SettledJobs(const Store& store, const Grid& grid) {
  const Plan& plan = store.plan();
  const Journal& earlier = store.earlier();
  if (plan.keep.empty()) return;
  if (earlier.plan == plan) slots_ = earlier.done;

  // A finished sweep over other values settles its own points, as long as a row that beat them is still in
  // the grid. That must be a row of the finished run itself, where every row that is ok is a best one. Shards
  // are left out, since other values move points between them.
  const auto& finished = earlier.finished;
  if (!finished || *finished == plan || finished->where != plan.where || finished->inputs != plan.inputs ||
      plan.shard.count > 1) {
    return;
  }
  for (const StoredRow& row : earlier.rows) {
    if (row.spare || row.place.status != Status::ok || row.place.offset >= earlier.finished_bytes) continue;
    if (!grid.index_of(row.place.read().param_texts())) continue;
    finished_grid_.emplace(finished->parameters, finished->where);
    return;
  }
}

}  // namespace bullpen::sweep
