#pragma once

#include <string>
#include <string_view>
#include <vector>
#include "engine/verifier.hpp"

// The native tree file: `#` lines, then one line a secret with its guesses in order, the secret last.
namespace bullpen::engine {

inline constexpr int kTreeFormatVersion = 1;
inline constexpr std::string_view kTreeSignature = "bullpen tree ";  // the version follows
inline constexpr std::size_t kMaxTreeFileBytes = std::size_t{256} << 20;
inline constexpr std::size_t kMaxTreeGuesses = std::size_t{1} << 25;  // in all plays together
inline constexpr std::size_t kMaxGuessBytes = 8 * kMaxLength;  // room for letters with separate accents

// For a file that is none of them.
inline constexpr std::string_view kTreeForms =
    "the forms that are read are a path list (one line a secret, with or without the replies between its "
    "guesses), "
    "JSON, DOT, Knuth's notation and Selby's form";

struct HeaderLine {
  std::string key;  // "game" in "# game: --game bulls:4x10"
  std::string value;
};

// The key of the line with which a tree says that its search was cut short.
inline constexpr std::string_view kIncompleteKey = "Incomplete";

// What a tree file says, before any of it is checked against a game.
struct PathList {
  std::vector<HeaderLine> header;
  std::vector<Play> plays;
  std::size_t guess_count = 0;

  // Throws InputError, with `place` before the cause, past any of the limits above.
  void add(Play play, std::string_view place);
  const std::string* header_value(std::string_view key) const;
};

// Throws InputError, naming `source` and the line, for text that is no path list of a known version.
PathList parse_path_list(std::string_view text, std::string_view source, const RunControl& control = {});

// The same for `#` lines alone.
std::vector<HeaderLine> parse_tree_header(std::string_view comments, std::string_view source);

std::string path_list_text(const Game& game, const StrategyTree& tree, const std::vector<HeaderLine>& header);

}  // namespace bullpen::engine
