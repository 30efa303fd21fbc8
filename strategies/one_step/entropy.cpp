#include <cmath>

#include "strategies/one_step/one_step.hpp"
#include "strategies/registry.hpp"

namespace bullpen::strategies {
namespace {

// Gain as much information as possible: the least sum of n log n, which is the log of the product of n^n.
// Logs are fixed-point sums of the logs of primes, so equal products give equal sums and ties are exact.
class Entropy : public OneStepStrategy {
  void prepare(const engine::Position& start) override {
    constexpr int kFractionBits = 36;  // n log n stays below 2^63 for every n up to engine::kMaxCodes
    const std::size_t most = start.secrets.size();
    terms_.assign(most + 1, 0);
    for (std::size_t prime = 2; prime <= most; ++prime) {
      if (terms_[prime] != 0) continue;
      const std::int64_t log =
          std::llround(std::ldexp(std::log(static_cast<long double>(prime)), kFractionBits));
      for (std::size_t power = prime; power <= most; power *= prime) {
        for (std::size_t n = power; n <= most; n += power) terms_[n] += log;
      }
    }
    for (std::size_t n = 2; n <= most; ++n) terms_[n] *= static_cast<std::int64_t>(n);
  }

  std::int64_t rank(std::span<const std::uint32_t> sizes) const override {
    std::int64_t sum = 0;
    for (const std::uint32_t size : sizes) sum += terms_[size];
    return sum;
  }

  std::vector<std::int64_t> terms_;
};

}  // namespace

std::unique_ptr<engine::Strategy> make_entropy(const Settings& /*settings*/) {
  return std::make_unique<Entropy>();
}

}  // namespace bullpen::strategies
