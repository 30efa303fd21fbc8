#pragma once

#include <span>
#include <vector>

#include "engine/feedback/feedback.hpp"

namespace bullpen::engine {

// Kernels take guesses this many at a time, whatever the width of the processor's vectors.
inline constexpr std::size_t kTileWidth = 64;

// A reply that does not fit a byte is kept as two: reply = low + kLowReplies * high.
inline constexpr int kLowReplies = 243;

// A list of guesses laid out so that one vector instruction scores a secret against many of them.
class GuessPlanes {
 public:
  GuessPlanes(const Feedback& feedback, int symbols, std::span<const Code> guesses);

  // Replaces the guesses, of which there must be some, and keeps the memory.
  void assign(std::span<const Code> guesses);

  // The guesses, rounded up to whole tiles with copies of the last one.
  std::size_t width() const { return width_; }
  bool wide_replies() const { return feedback_.reply_count() > 256; }
  std::size_t bytes() const { return planes_.size(); }

  // Writes the replies of `count` guesses from `first` on, a multiple of kTileWidth, to `low`, and their high
  // bytes to `high` if replies are wide. A tile may start at any guess: copies of the last one follow it.
  void score(const Code& secret, std::size_t first, std::size_t count, std::uint8_t* low,
             std::uint8_t* high) const;

  const Feedback& feedback() const { return feedback_; }
  // Each guess's symbol at a position, and how often each guess holds a symbol.
  const std::uint8_t* symbols_at(int position) const { return &planes_[position * stride_]; }
  const std::uint8_t* copies_of(int symbol) const { return symbols_at(feedback_.length() + symbol); }

 private:
  Feedback feedback_;
  int symbols_;
  std::size_t width_ = 0;
  std::size_t stride_ = 0;
  std::vector<std::uint8_t> planes_;
};

}  // namespace bullpen::engine
