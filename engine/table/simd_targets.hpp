#pragma once

#include <string>
#include <vector>

namespace bullpen::engine {

// The instruction sets that the kernels were built for and this processor has, the best first.
std::vector<std::string> simd_targets();

// The one in use.
std::string simd_target();

// For tests and benchmarks: uses one of simd_targets() while it lives. No kernel may be running meanwhile.
class ForcedSimdTarget {
 public:
  explicit ForcedSimdTarget(const std::string& name);
  ForcedSimdTarget(const ForcedSimdTarget&) = delete;
  ForcedSimdTarget& operator=(const ForcedSimdTarget&) = delete;
  ~ForcedSimdTarget();
};

}  // namespace bullpen::engine
