#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>

namespace bullpen::sweep {

struct Range {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;  // not included
  bool empty() const { return begin >= end; }
};

// A set of numbers, kept as its runs.
class RangeSet {
 public:
  void add(Range range) {
    if (range.empty()) return;
    auto run = runs_.upper_bound(range.begin);
    if (run != runs_.begin() && std::prev(run)->second >= range.begin) --run;
    for (; run != runs_.end() && run->first <= range.end; run = runs_.erase(run))
      range = {std::min(range.begin, run->first), std::max(range.end, run->second)};
    runs_.emplace(range.begin, range.end);
  }

  bool contains(std::uint64_t number) const {
    const auto after = runs_.upper_bound(number);
    return after != runs_.begin() && number < std::prev(after)->second;
  }

  // From each run's beginning to its end.
  const std::map<std::uint64_t, std::uint64_t>& runs() const { return runs_; }

 private:
  std::map<std::uint64_t, std::uint64_t> runs_;
};

}  // namespace bullpen::sweep
