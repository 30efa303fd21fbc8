#include "engine/table/simd_targets.hpp"

#include "engine/table/highway_config.hpp"
// The configuration comes first.
#include <hwy/targets.h>

#include "runtime/errors.hpp"

namespace bullpen::engine {

std::vector<std::string> simd_targets() {
  std::vector<std::string> names;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

std::string simd_target() { return simd_targets().at(0); }

ForcedSimdTarget::ForcedSimdTarget(const std::string& name) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    if (hwy::TargetName(target) != name) continue;
    hwy::SetSupportedTargetsForTest(target);
    return;
  }
  throw InputError("this processor has no SIMD target " + name);
}

ForcedSimdTarget::~ForcedSimdTarget() { hwy::SetSupportedTargetsForTest(0); }

}  // namespace bullpen::engine
