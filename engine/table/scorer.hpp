#pragma once

#include <algorithm>
#include <span>

#include "engine/game/code.hpp"

namespace bullpen::engine {

// A guess's place in a row of the table.
using Column = std::uint32_t;

// Kernels take guesses this many at a time, whatever the width of the processor's vectors.
inline constexpr std::size_t kTileWidth = 64;
// If a game has more labels than this, each is kept as two bytes: label = low + kLowReplies * high.
inline constexpr int kLowReplies = 243;

constexpr std::size_t in_whole_tiles(std::size_t guesses) {
  return (guesses + kTileWidth - 1) / kTileWidth * kTileWidth;
}

// Some of the kTileWidth columns from `first` on, a bit for each.
struct TileLanes {
  Column first = 0;
  std::uint64_t lanes = 0;
};

// A bit for each of the first so many lanes of a tile, of which there must be some.
constexpr std::uint64_t first_lanes(std::size_t count) {
  return ~std::uint64_t{0} >> (kTileWidth - std::min(kTileWidth, count));
}

// Scores a secret against a list of guesses at once. It gives the labels of Source::label.
class Scorer {
 public:
  virtual ~Scorer() = default;

  // Replaces the guesses, of which there must be some, and keeps the memory.
  virtual void assign(std::span<const CodeId> guesses) = 0;
  // Writes the labels of `count` guesses from `first` on, a multiple of kTileWidth, to `low`, and their high
  // bytes to `high` if they have any. A tile may start at any guess: copies of the last one follow it.
  virtual void score(CodeId secret, std::size_t first, std::size_t count, std::uint8_t* low,
                     std::uint8_t* high) const = 0;

  // The guesses, rounded up to whole tiles with copies of the last one.
  std::size_t width() const { return width_; }

 protected:
  std::size_t width_ = 0;
};

}  // namespace bullpen::engine
