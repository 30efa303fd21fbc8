#include "engine/table/guess_planes.hpp"

#include <algorithm>

#include "engine/feedback/rule.hpp"

namespace bullpen::engine {

GuessPlanes::GuessPlanes(const Feedback& feedback, int symbols, std::span<const Code> guesses)
    : feedback_(feedback), symbols_(symbols) {
  assign(guesses);
}

void GuessPlanes::assign(std::span<const Code> guesses) {
  const int length = feedback_.length();
  const std::size_t count = guesses.size();
  width_ = (count + kTileWidth - 1) / kTileWidth * kTileWidth;
  const std::size_t stride = stride_ = width_ + kTileWidth;
  planes_.assign((length + symbols_) * stride, 0);
  std::uint8_t* const copies = &planes_[length * stride];
  for (int i = 0; i < length; ++i) {
    std::uint8_t* const symbols = &planes_[i * stride];
    for (std::size_t column = 0; column < count; ++column) {
      const std::uint8_t symbol = symbols[column] = guesses[column][i];
      ++copies[symbol * stride + column];
    }
    for (std::uint8_t* const plane : {symbols, copies + guesses.back()[i] * stride})
      std::fill(plane + count, plane + stride, plane[count - 1]);
  }
}

void GuessPlanes::score(const Code& secret, std::size_t first, std::size_t count, std::uint8_t* low,
                        std::uint8_t* high) const {
  feedback_.rule().score_many(*this, secret, first, count, low, high);
}

}  // namespace bullpen::engine
