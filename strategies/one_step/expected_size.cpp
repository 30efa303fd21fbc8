#include "strategies/one_step.hpp"
#include "strategies/registry.hpp"

namespace bullpen::strategies {
namespace {

// Leave as few secrets as possible on average.
class ExpectedSize : public OneStepStrategy {
  bool weighs_parts() const override { return true; }
  std::int64_t rank(std::span<const std::uint32_t> sizes) const override {
    std::int64_t sum = 0;
    for (const std::int64_t size : sizes) sum += size * size;
    return sum;
  }
};

}  // namespace

std::unique_ptr<engine::Strategy> make_expected_size(const Settings& /*settings*/) {
  return std::make_unique<ExpectedSize>();
}

}  // namespace bullpen::strategies
