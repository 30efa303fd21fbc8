#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game.hpp"
#include "output/value.hpp"

// Files of recorded games. docs/formats.md describes them.
namespace bullpen::engine {

// The text of one game.
struct LogEntry {
  std::int64_t line;  // where it starts
  std::string text;
  std::string fault;  // why there is no text
};

// Cuts a log into entries as its lines come. An entry is a line, or a JSON object, which may span several
// lines or stand in an array.
class LogCutter {
 public:
  // Each adds those entries that are complete by then.
  void add_line(std::string_view line, std::vector<LogEntry>& entries);
  void add_unreadable_line(std::string fault, std::vector<LogEntry>& entries);
  void finish(std::vector<LogEntry>& entries);

 private:
  std::size_t take_object(std::string_view text);

  std::int64_t lines_ = 0;
  std::optional<LogEntry> open_;  // an object whose end is still to come
  int depth_ = 0;
};

// A game as its log tells it. Nothing here has been held against the rules.
struct LoggedGame {
  struct Move {
    std::optional<std::string> guess;
    std::optional<std::string> reply;
    bool is_refused = false;  // by the referee, so that any reply is a mere filler
  };

  output::Value id;  // text, an integer or null
  std::string player;
  std::optional<std::string> secret;
  std::vector<Move> moves;
};

// Throws InputError for an entry that is no game.
LoggedGame parse_logged_game(const Game& game, const LogEntry& entry);

}  // namespace bullpen::engine
