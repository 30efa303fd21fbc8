#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules.hpp"

namespace bullpen::engine {

inline constexpr std::size_t kMaxClues = 64;

struct Clue {
  Code guess;
  Reply reply;
};

// Reads "0123=1,2 4567=0,1", or "0123 1A2B; 4567 0A1B" and the like. Throws InputError for a malformed clue
// or a guess that the game does not have.
std::vector<Clue> parse_history(const Rules& rules, std::string_view text);
std::string history_text(const Rules& rules, std::span<const Clue> clues);

bool fits(const Feedback& feedback, const Code& secret, std::span<const Clue> clues);

// For clues that none of `secrets` fits: one sentence that names a smallest group of them that clash, and
// each single change of a reply that would leave a secret.
std::string explain_contradiction(const Rules& rules, std::span<const Code> secrets,
                                  std::span<const Clue> clues);

}  // namespace bullpen::engine
