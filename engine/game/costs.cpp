#include "engine/game/costs.hpp"

#include <algorithm>
#include <numeric>

#include "runtime/errors.hpp"

namespace bullpen::engine {

void refuse_large_cost() {
  throw InputError(
      "weights times costs reach 2^53 (about 9e15), beyond which sums are not exact; use smaller weights or "
      "costs");
}

std::int64_t Costs::weight_of(Secrets secrets) const {
  if (weights.empty()) return std::ssize(secrets);
  std::int64_t sum = 0;
  for (const CodeId secret : secrets) sum += weights[secret];
  return sum;
}

std::vector<CodeId> Costs::heaviest_first(Secrets secrets) const {
  std::vector<CodeId> sorted(secrets.begin(), secrets.end());
  const auto is_heavier = [this](CodeId a, CodeId b) { return weights[a] > weights[b]; };
  if (!weights.empty()) std::ranges::stable_sort(sorted, is_heavier);
  return sorted;
}

std::int64_t Costs::offset() const {
  return by_guesses.empty() ? 0 : std::max<std::int64_t>(0, -by_guesses[0]);
}

// Any cost past the limit serves as well as a larger one.
std::int64_t Costs::shifted(int guesses) const {
  if (guesses == 0 || by_guesses.empty()) return guesses;
  return std::min(by_guesses[std::min<std::size_t>(guesses, by_guesses.size()) - 1], kCostLimit) + offset();
}

std::int64_t Costs::further(std::span<const std::int64_t> distribution, int played) const {
  double sum = 0;
  int guesses = played;
  for (const std::int64_t weight : distribution)
    sum += static_cast<double>(weight) * static_cast<double>(shifted(++guesses) - shifted(played));
  return cut_off(sum);
}

std::int64_t Costs::of(std::span<const std::int64_t> distribution) const {
  const std::int64_t sum = further(distribution, 0);
  if (sum == kCostLimit) refuse_large_cost();
  return sum - offset() * std::accumulate(distribution.begin(), distribution.end(), std::int64_t{0});
}

}  // namespace bullpen::engine
