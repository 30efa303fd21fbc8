#include <algorithm>

#include "strategies/one_step.hpp"
#include "strategies/registry.hpp"

namespace bullpen::strategies {
namespace {

// Knuth's rule: leave as few secrets as possible after the worst reply.
class Knuth : public OneStepStrategy {
  bool weighs_parts() const override { return true; }
  std::int64_t rank(std::span<const std::uint32_t> sizes) const override {
    return *std::ranges::max_element(sizes);
  }
};

}  // namespace

std::unique_ptr<engine::Strategy> make_knuth(const Settings& /*settings*/) {
  return std::make_unique<Knuth>();
}

}  // namespace bullpen::strategies
