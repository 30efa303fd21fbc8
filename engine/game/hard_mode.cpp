#include "engine/game/hard_mode.hpp"

#include <algorithm>

namespace bullpen::engine {

void HardMode::add(const Code& guess, Reply reply) {
  std::array<std::uint8_t, kMaxSymbols + 1> marked{};
  for (int i = 0; i < length_; ++i, reply /= 3) {
    if (reply % 3 == 2) continue;
    const Demand green{guess[i], static_cast<std::uint8_t>(i)};
    if (reply % 3 == 0 && std::ranges::find(greens_, green) == greens_.end()) greens_.push_back(green);
    const std::uint8_t count = ++marked[guess[i]];
    const auto known =
        std::ranges::find_if(letters_, [&](Demand letter) { return letter.symbol == guess[i]; });
    if (known == letters_.end()) {
      letters_.push_back({guess[i], count});
    } else {
      known->amount = std::max(known->amount, count);
    }
  }
  std::ranges::sort(greens_);
  std::ranges::sort(letters_);
}

bool HardMode::admits(const Code& guess) const {
  const auto in_place = [&](Demand green) { return guess[green.amount] == green.symbol; };
  const auto used = [&](Demand letter) {
    return std::count(guess.begin(), guess.begin() + length_, letter.symbol) >= letter.amount;
  };
  return std::ranges::all_of(greens_, in_place) && std::ranges::all_of(letters_, used);
}

}  // namespace bullpen::engine
