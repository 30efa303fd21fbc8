#pragma once

#include <span>
#include <vector>

#include "strategies/optimal/search_space.hpp"

namespace bullpen::strategies::optimal {

// The replies of one set's secrets to one guess after another, for games with few replies. A column of the
// table costs a cache miss for each secret. But bulls and cows stay the same if guess and secret change
// places, so there the guess is scored against all the secrets at once.
class SetReplies {
 public:
  explicit SetReplies(const SearchSpace& space);

  // The secrets must stay in place.
  void select(engine::Secrets secrets);
  // Padded with 255 to whole tiles, and valid until the next call.
  std::span<const std::uint8_t> to(engine::Column guess);

 private:
  const SearchSpace& space_;
  const engine::ResponseTable& table_;
  std::unique_ptr<engine::Scorer> scorer_;  // may be null
  engine::Secrets secrets_;
  std::size_t guesses_ = 0;  // since select()
  std::vector<std::uint8_t> replies_;
};

}  // namespace bullpen::strategies::optimal
