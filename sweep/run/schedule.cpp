#include "sweep/run/schedule.hpp"

namespace bullpen::sweep {

Range Schedule::take(std::uint64_t wanted) {
  const std::lock_guard lock(mutex_);
  Range& source = returned_.empty() ? untouched_ : returned_.back();
  const std::uint64_t fair = (source.end - source.begin) / (std::uint64_t{8} * threads_) + 1;
  const Range taken{source.begin, std::min(source.end, source.begin + std::min(wanted, fair))};
  source.begin = taken.end;
  if (!returned_.empty() && source.empty()) returned_.pop_back();
  return taken;
}

void Schedule::report(Range done, Range left, const Tally& tally) {
  const std::lock_guard lock(mutex_);
  done_.add(done);
  if (!left.empty()) returned_.push_back(left);
  tally_.jobs += tally.jobs;
  tally_.ran += tally.ran;
  tally_.errors += tally.errors;
  tally_.stopped += tally.stopped;
}

Tally Schedule::tally() const {
  const std::lock_guard lock(mutex_);
  return tally_;
}

RangeSet Schedule::done() const {
  const std::lock_guard lock(mutex_);
  return done_;
}

}  // namespace bullpen::sweep
