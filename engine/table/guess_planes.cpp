#include "engine/table/guess_planes.hpp"

#include <algorithm>

#include "engine/feedback/rule.hpp"

namespace bullpen::engine {

void GuessPlanes::assign(std::span<const CodeId> guesses) {
  const int length = feedback_.length();
  const std::size_t count = guesses.size();
  const Code* const codes = list_.codes.data();
  width_ = in_whole_tiles(count);
  const std::size_t stride = stride_ = width_ + kTileWidth;
  planes_.assign((length + list_.alphabet.size()) * stride, 0);
  std::uint8_t* const copies = &planes_[length * stride];
  for (int i = 0; i < length; ++i) {
    std::uint8_t* const symbols = &planes_[i * stride];
    for (std::size_t column = 0; column < count; ++column) {
      const std::uint8_t symbol = symbols[column] = codes[guesses[column]][i];
      ++copies[symbol * stride + column];
    }
    for (std::uint8_t* const plane : {symbols, copies + codes[guesses.back()][i] * stride})
      std::fill(plane + count, plane + stride, plane[count - 1]);
  }
}

void GuessPlanes::score(CodeId secret, std::size_t first, std::size_t count, std::uint8_t* low,
                        std::uint8_t* high) const {
  feedback_.rule().score_many(*this, list_.codes[secret], first, count, low, high);
}

void FeedbackRule::score_secrets(const GuessPlanes& planes, const Code& guess, std::uint8_t* low,
                                 std::uint8_t* high) const {
  score_many(planes, guess, 0, planes.width(), low, high);
}

}  // namespace bullpen::engine
