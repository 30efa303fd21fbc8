#pragma once

#include <optional>

#include "engine/symmetry/key.hpp"
#include "engine/table/response_table.hpp"
#include "strategies/optimal/cost.hpp"

// What the recursion works on: a set of secrets with the guesses that are left, and the parts of a guess.
namespace bullpen::strategies::optimal {

using engine::Key;
struct AllowedGuesses;
struct SievedGuess;

inline constexpr std::size_t kAnyParts = 1 << 16;

// A position of the search.
struct Node {
  engine::Secrets secrets;
  int depth = kUnlimited;
  const AllowedGuesses* allowed = nullptr;  // in hard mode
  std::optional<engine::Column> forced;     // the game's fixed first guess, at the root
  int played = 0;                           // guesses since the root
  // No guess of the pool splits these secrets, or any subset of them, into more parts, the win included.
  std::size_t most_parts = kAnyParts;
  const std::vector<SievedGuess>* sieved = nullptr;  // in the order of their columns

  std::size_t size() const { return secrets.size(); }
  // With the whole pool.
  Node child(engine::Secrets part) const {
    return {.secrets = part, .depth = one_less(depth), .played = played + 1, .most_parts = most_parts};
  }
};

// The secrets that give one reply to a guess, with what is known of their cost so far.
struct Part {
  std::uint32_t start;  // its place among the secrets of its Split
  std::uint32_t size;
  engine::Reply reply;
  bool is_copied;  // to that place
  bool has_key;    // a key is dear, so it is worked out only when the memo is asked
  Bound bound;
  Key key;
};

}  // namespace bullpen::strategies::optimal
