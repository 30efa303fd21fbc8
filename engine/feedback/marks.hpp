#pragma once

#include <array>

#include "engine/game/code.hpp"

// Matching the symbols of a guess with those of a secret, from which most rules make their replies.
namespace bullpen::engine {

enum Mark { green, yellow, black };

// Greens first; then each other position, from the left, takes an unclaimed copy of its symbol if there is
// one.
inline std::array<Mark, kMaxLength> mark_positions(const Code& secret, const Code& guess, int length) {
  std::array<Mark, kMaxLength> marks{};
  std::array<bool, kMaxLength> claimed{};
  for (int i = 0; i < length; ++i) {
    claimed[i] = secret[i] == guess[i];
    marks[i] = claimed[i] ? green : black;
  }
  for (int i = 0; i < length; ++i) {
    for (int j = 0; j < length && marks[i] == black; ++j) {
      if (claimed[j] || secret[j] != guess[i]) continue;
      claimed[j] = true;
      marks[i] = yellow;
    }
  }
  return marks;
}

struct Matches {
  int bulls = 0;   // in the right place
  int common = 0;  // in any place
};

inline Matches count_matches(const Code& secret, const Code& guess, int length) {
  const auto marks = mark_positions(secret, guess, length);
  Matches matches;
  for (int i = 0; i < length; ++i) {
    matches.bulls += marks[i] == green;
    matches.common += marks[i] != black;
  }
  return matches;
}

}  // namespace bullpen::engine
