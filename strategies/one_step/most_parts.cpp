#include <algorithm>

#include "strategies/one_step.hpp"
#include "strategies/registry.hpp"

namespace bullpen::strategies {
namespace {

// Kooi's rule: allow as many different replies as possible.
class MostParts : public OneStepStrategy {
  bool weighs_parts() const override { return true; }
  std::int64_t rank(std::span<const std::uint32_t> sizes) const override {
    return -std::ranges::count_if(sizes, [](std::uint32_t size) { return size > 0; });
  }
};

}  // namespace

std::unique_ptr<engine::Strategy> make_most_parts(const Settings& /*settings*/) {
  return std::make_unique<MostParts>();
}

}  // namespace bullpen::strategies
