#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>
#include "engine/verifier.hpp"

// The notation of Knuth's Mastermind paper, such as "1296(1122: 1, 16(1213:
// ...), 96A, ...)  A = (2344: ...)".
namespace bullpen::engine {

struct KnuthEntry {
  int line = 0;
  char letter = 0;                // set if the entry only refers to a later one
  std::int64_t count = 0;         // the secrets that it claims are left
  std::string guess;              // with its "x", if it has one; empty for a bare count
  std::vector<KnuthEntry> slots;  // by ascending bulls, then descending cows; empty if the guess settles all
};

struct KnuthTree {
  KnuthEntry root;
  std::map<char, KnuthEntry> lettered;
};

bool starts_like_knuth_notation(std::string_view text);

// Throws InputError, naming `source` and the line.
KnuthTree parse_knuth_notation(std::string_view text, std::string_view source);

struct KnuthPlays {
  std::vector<Play> plays;
  std::vector<std::string> problems;  // entries that are not true of the game
};

// Each secret's guesses, found with the plain scalar rule.
KnuthPlays spell_out(const KnuthTree& tree, const Game& game);

}  // namespace bullpen::engine
