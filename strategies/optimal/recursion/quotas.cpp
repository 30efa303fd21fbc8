#include "strategies/optimal/recursion/quotas.hpp"

#include <cmath>
#include <limits>

#include "strategies/optimal/tuning.hpp"

namespace bullpen::strategies::optimal {

// It goes by the size alone: a set whose scan gives a high bound has no less headroom than others, but more.
double headroom(const Measure& total, std::size_t secrets) {
  const double gap = static_cast<double>(total.estimate(secrets)) / tuning::kEstimateUnit -
                     static_cast<double>(total.size_bound(secrets, kUnlimited));
  return std::pow(std::max(gap - tuning::kGapThatAScanCloses, tuning::kLeastGap), tuning::kHeadroomPower);
}

double level_of(std::span<const Prospect> prospects, Cost missing) {
  // Each round finds the level that the parts must reach, and leaves out those that are beyond it.
  double level = std::numeric_limits<double>::infinity();
  for (int round = 0; round < tuning::kRoundsToFindLevel; ++round) {
    auto wanted = static_cast<double>(missing);
    double room = 0;
    for (const Prospect& prospect : prospects) {
      if (prospect.gained > level * prospect.headroom) continue;
      wanted += prospect.gained;
      room += prospect.headroom;
    }
    level = wanted / room;
  }
  return level;
}

Cost quota_of(const Prospect& prospect, double level, Cost missing) {
  const double fair = level * prospect.headroom - prospect.gained;
  return std::min(missing, static_cast<Cost>(std::ceil(fair - tuning::kLeastQuota)));
}

}  // namespace bullpen::strategies::optimal
