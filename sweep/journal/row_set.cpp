#include "sweep/journal/row_set.hpp"

#include <algorithm>

namespace bullpen::sweep {

RowSet::RowSet(const std::string& keep) {
  if (!keep.empty()) keep_ = Keep::parse(keep);
}

void RowSet::add(const RowPlace& row, std::optional<long double> score) {
  const std::lock_guard lock(mutex_);
  if (!keep_ || row.status != Status::ok) return staying_.push_back(row);
  if (!score || *score < best_score_) return;
  if (*score > best_score_) best_.clear();
  best_.push_back(row);
  best_score_ = *score;
  bar_ = static_cast<double>(*score);
}

void RowSet::add(const RowPlace& row) {
  add(row, keep_ && row.status == Status::ok ? keep_->score(row.read().outcome.result) : std::nullopt);
}

std::vector<RowPlace> RowSet::take_in_grid_order() {
  staying_.insert(staying_.end(), best_.begin(), best_.end());
  std::ranges::sort(staying_, [](const auto& a, const auto& b) { return a.index < b.index; });
  return std::move(staying_);
}

}  // namespace bullpen::sweep
