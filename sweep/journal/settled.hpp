#pragma once

#include "sweep/grid/grid.hpp"
#include "sweep/journal/store.hpp"

namespace bullpen::sweep {

// Under --keep most jobs leave no row. This knows which of them an earlier run has shown to be beaten.
class SettledJobs {
 public:
  SettledJobs(const Store& store, const Grid& grid);

  // To be asked only about a point that has no earlier row.
  bool has(std::uint64_t slot, const Point& point) const {
    return slots_.contains(slot) || (finished_grid_ && finished_grid_->index_of(point.texts));
  }

 private:
  RangeSet slots_;
  std::optional<Grid> finished_grid_;
};

}  // namespace bullpen::sweep
