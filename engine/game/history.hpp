#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game.hpp"

namespace bullpen::engine {

inline constexpr std::size_t kMaxClues = 64;

// A guess and its reply, as texts.
struct Clue {
  std::string guess;
  std::string reply;
};

// Reads "0123=1,2 4567=0,1", or "0123 1A2B; 4567 0A1B" and the like. A table's names and replies may be
// quoted as in CSV. The clues are as the game writes them. Throws InputError for a malformed clue or a guess
// that the game does not have.
std::vector<Clue> parse_history(const Rules& rules, std::string_view text);
// The same clues as they are written, whether the game has their guesses and replies or not. It stops at
// kMaxGuesses, which no game reaches.
std::vector<Clue> split_history(const Game& game, std::string_view text);
std::string history_text(const Rules& rules, std::span<const Clue> clues);

// For clues that none of `secrets` fits: one sentence that names a smallest group of them that clash, and
// each single change of a reply that would leave a secret.
std::string explain_contradiction(const Game& game, Secrets secrets, std::span<const Turn> clues);

}  // namespace bullpen::engine
