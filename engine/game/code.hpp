#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <span>

namespace bullpen::engine {

inline constexpr int kMaxLength = 15;
inline constexpr int kMaxSymbols = 255;
inline constexpr std::size_t kMaxCodes = std::size_t{1} << 22;
inline constexpr std::size_t kMaxNameBytes = 1000;  // of a secret, a guess or a reply

// A secret or a guess: for each position, its symbol's index in the alphabet. Unused positions hold 0.
using Code = std::array<std::uint8_t, kMaxLength + 1>;

// The number of a guess or a secret. The guesses come first, in their order. Every secret is one of them,
// except in a table with the ending `known`.
using CodeId = std::uint32_t;

// Secrets that are still possible, in ascending order. A search has an order of its own.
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
