#include "piles/questions/collector.hpp"

#include <fmt/format.h>

#include "io/strings.hpp"
#include "piles/memory_stop.hpp"

namespace bullpen::piles {
namespace {

constexpr std::size_t kBytesEach = 200;  // by the time that a value is printed

bool fits(__int128_t number) { return number >= INT64_MIN && number <= INT64_MAX; }

}  // namespace

void Collector::add(std::int64_t value) {
  ++count_;
  least_ = std::min(least_, value);
  most_ = std::max(most_, value);
  if (question_.take == Take::sum) {
    total_ += value;
  } else if (question_.take == Take::product) {
    // A product that has overflowed stays so, unless a 0 comes.
    if (count_ == 1) total_ = 1;
    if (value == 0 || fits(total_)) total_ *= value;
  } else if (question_.take == Take::all || question_.take == Take::smallest ||
             question_.take == Take::largest) {
    kept_.push_back(value);
    if (question_.take != Take::all && std::ssize(kept_) / 2 - 1024 > question_.how_many) keep_wanted();
    if (kept_.size() > control_.memory_bytes() / kBytesEach) {
      throw memory_stop(control_,
                        "the answer to question {1} would pass the memory limit of {0}; take 'count' or "
                        "'smallest N', or raise --memory",
                        io::in_quotes(question_.id));
    }
  }
}

void Collector::keep_wanted() {
  const std::int64_t extra = std::ssize(kept_) - question_.how_many;
  if (question_.take == Take::all || extra <= 0) return;
  const auto border = question_.take == Take::smallest ? kept_.end() - extra : kept_.begin() + extra;
  std::nth_element(kept_.begin(), border, kept_.end());
  question_.take == Take::smallest ? kept_.erase(border, kept_.end()) : kept_.erase(kept_.begin(), border);
}

std::vector<std::int64_t> Collector::finish() {
  if (question_.take == Take::count) return {count_};
  if (count_ == 0) return {};
  if (question_.take == Take::min) return {least_};
  if (question_.take == Take::max) return {most_};
  if (question_.take == Take::min_max) return {least_, most_};
  if (question_.take == Take::sum || question_.take == Take::product) {
    if (fits(total_)) return {static_cast<std::int64_t>(total_)};
    question_.place.refuse(fmt::format(
        "overflow: the answer to question {} does not fit in 64 bits; take 'all' to see its {} values",
        io::in_quotes(question_.id), count_));
  }
  keep_wanted();
  std::ranges::sort(kept_);
  return std::move(kept_);
}

}  // namespace bullpen::piles
