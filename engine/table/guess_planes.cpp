#include "engine/table/guess_planes.hpp"

#include <algorithm>

#include "engine/feedback/rule.hpp"

namespace bullpen::engine {

GuessPlanes::GuessPlanes(const Feedback& feedback, int symbols, std::span<const Code> guesses)
    : feedback_(feedback),
      width_((guesses.size() + kTileWidth - 1) / kTileWidth * kTileWidth),
      stride_(width_ + kTileWidth),
      planes_((feedback.length() + symbols) * stride_) {
  for (std::size_t column = 0; column < stride_; ++column) {
    const Code& guess = guesses[std::min(column, guesses.size() - 1)];
    for (int i = 0; i < feedback.length(); ++i) {
      planes_[i * stride_ + column] = guess[i];
      ++planes_[(feedback.length() + guess[i]) * stride_ + column];
    }
  }
}

void GuessPlanes::score(const Code& secret, std::size_t first, std::size_t count, std::uint8_t* low,
                        std::uint8_t* high) const {
  feedback_.rule().score_many(*this, secret, first, count, low, high);
}

}  // namespace bullpen::engine
