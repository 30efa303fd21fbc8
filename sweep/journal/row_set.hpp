#pragma once

#include <atomic>
#include <limits>
#include <mutex>

#include "sweep/journal/journal.hpp"

namespace bullpen::sweep {

// The rows that the output will have. Any thread may add one.
class RowSet {
 public:
  explicit RowSet(const std::string& keep);

  const std::optional<Keep>& keep() const { return keep_; }

  // False only if a row with this score is beaten already. It takes no lock.
  bool may_keep(std::optional<long double> score) const {
    return score && static_cast<double>(*score) >= bar_.load(std::memory_order_relaxed);
  }

  // Rows of failed and stopped jobs always stay: one of them might have been the best.
  void add(const RowPlace& row, std::optional<long double> score);
  // Reads the row for its score, if that is needed.
  void add(const RowPlace& row);

  std::vector<RowPlace> take_in_grid_order();

 private:
  std::optional<Keep> keep_;
  std::mutex mutex_;
  std::vector<RowPlace> staying_;
  std::vector<RowPlace> best_;
  long double best_score_ = -std::numeric_limits<long double>::infinity();
  std::atomic<double> bar_ = -std::numeric_limits<double>::infinity();
};

}  // namespace bullpen::sweep
