#pragma once

#include <string>
#include <string_view>
#include <vector>
#include "engine/verifier.hpp"

// The native tree file: `#` lines, then one line a secret with its guesses in order, the secret last.
namespace bullpen::engine {

// Version 2 adds tables, whose names are quoted as in CSV, and the ending `known`, where the secret is no
// guess.
inline constexpr int kTreeFormatVersion = 2;
inline constexpr std::string_view kTreeSignature = "bullpen tree ";  // the version follows
inline constexpr std::size_t kMaxTreeFileBytes = std::size_t{256} << 20;
inline constexpr std::size_t kMaxTreeGuesses = std::size_t{1} << 25;  // in all plays together

// For a file that is none of them.
inline constexpr std::string_view kTreeForms =
    "the forms that are read are a path list (one line a secret, with or without the replies between its "
    "guesses), "
    "JSON, DOT, Knuth's notation and Selby's form";

// The first version that can hold a tree of this game, so that older programs read all that they can.
inline int tree_version(const Game& game) {
  return game.rules().table || game.rules().ending == Ending::known ? 2 : 1;
}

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
  // Numbers and adds the play that ends here, with this secret known.
  void add_known(Play& so_far, const std::string& secret);
  const std::string* header_value(std::string_view key) const;
};

// Throws InputError, naming `source` and the line, for text that is no path list of a known version.
// `version` holds unless the text states one.
PathList parse_path_list(std::string_view text, std::string_view source, const RunControl& control = {},
                         int version = 1);

// The same for `#` lines alone.
std::vector<HeaderLine> parse_tree_header(std::string_view comments, std::string_view source);

std::string path_list_text(const Game& game, const StrategyTree& tree, const std::vector<HeaderLine>& header);

}  // namespace bullpen::engine
