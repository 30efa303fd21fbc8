#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>

namespace bullpen::engine {

inline constexpr int kMaxLength = 15;
inline constexpr int kMaxSymbols = 255;

// A secret or a guess: for each position, its symbol's index in the alphabet. Unused positions hold 0.
using Code = std::array<std::uint8_t, kMaxLength + 1>;

// A code's place in its game's sorted list of guesses.
using CodeId = std::uint32_t;

// Secrets that are still possible, in ascending order. Within a search, the heaviest come first.
using Secrets = std::span<const CodeId>;

// Replies are numbered from 0, the winning one, without gaps.
using Reply = std::uint16_t;
inline constexpr Reply kWin = 0;

struct Turn {
  CodeId guess;
  Reply reply;
  bool operator==(const Turn&) const = default;
};

}  // namespace bullpen::engine
