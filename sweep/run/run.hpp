#pragma once

#include <memory>

#include "runtime/run_control.hpp"
#include "sweep/grid/grid.hpp"
#include "sweep/journal/store.hpp"

namespace bullpen::sweep {

// The work of a sweep. Each thread gets a copy of its own.
class Jobs {
 public:
  virtual ~Jobs() = default;
  virtual std::unique_ptr<Jobs> copy() const = 0;

  // A digest of all that decides the job's result. A job that a limit stopped is keyed with its limits, so
  // that it runs again when they change.
  virtual std::string key(const Point& point, bool with_limits) = 0;
  // Whether running the job would give nothing new.
  virtual bool is_current(const Point& point, const StoredRow& row) {
    return row.job == job_key(key(point, row.place.status == Status::stopped));
  }
  // A failure is an outcome, not an exception. The job must stop when `sweep` does.
  virtual Outcome run(const Point& point, const RunControl& sweep) = 0;
};

struct Summary {
  Totals totals;
  std::uint64_t ran = 0;
  bool finished = false;
  std::vector<RowPlace> rows;  // in grid order; they can be read while their files are open
};

// Runs those jobs of the store's shard that it lacks, on the threads of the caller's oneTBB arena, which the
// jobs' own parallel work shares. `job_count` is for the progress line.
Summary run_sweep(const Grid& grid, const Jobs& jobs, std::uint64_t job_count, Store& store,
                  const RunControl& control);

}  // namespace bullpen::sweep
