#pragma once

#include <compare>
#include <cstdint>

#include "engine/game/mix.hpp"

namespace bullpen::engine {

// A set's identity: the sum of 128 pseudo-random bits for each member. Two different sets have one key with
// odds of 2^-128, so a run that meets 10^12 sets confuses any two with odds below 10^-14. Checkpoints store
// keys, so their values are part of that format.
struct Key {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  static constexpr Key of(std::uint64_t item) { return {mix(item), mix(item ^ 0xC2B2AE3D27D4EB4F)}; }
  static constexpr Key of_weighted(std::uint64_t item, std::uint64_t weight) {
    return {mix(of(item).high + weight), mix(of(item).low + weight)};
  }
  // For what else identifies a position. Items stay below 2^56, so these never coincide with a member's bits.
  enum class Tag : std::uint64_t { measure = 1, green, letter, weighted, found_symmetry, varied_width, list };
  static constexpr Key of(Tag tag, std::uint64_t detail) {
    return of(static_cast<std::uint64_t>(tag) << 56 | detail);
  }

  constexpr Key& operator+=(Key other) {
    high += other.high;
    low += other.low;
    return *this;
  }
  friend constexpr Key operator+(Key a, Key b) { return a += b; }
  auto operator<=>(const Key&) const = default;
};

}  // namespace bullpen::engine
