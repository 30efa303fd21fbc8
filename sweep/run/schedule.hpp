#pragma once

#include <mutex>
#include <vector>

#include "sweep/grid/range_set.hpp"

namespace bullpen::sweep {

struct Tally {
  std::uint64_t jobs = 0;  // settled, by running or from an earlier run
  std::uint64_t ran = 0;
  std::uint64_t errors = 0;
  std::uint64_t stopped = 0;
};

// Hands a sweep's slots to its threads in stretches, and remembers which are done.
class Schedule {
 public:
  Schedule(std::uint64_t slots, int threads) : untouched_{0, slots}, threads_(threads) {}

  // At most `wanted` slots, and fewer near the end, so that the threads finish together. Empty at the end.
  Range take(std::uint64_t wanted);
  // `left` goes back to be handed out again.
  void report(Range done, Range left, const Tally& tally);

  Tally tally() const;
  RangeSet done() const;

 private:
  mutable std::mutex mutex_;
  Range untouched_;
  std::vector<Range> returned_;
  int threads_;
  RangeSet done_;
  Tally tally_;
};

}  // namespace bullpen::sweep
