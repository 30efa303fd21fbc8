#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/logs/game_log.hpp"
#include "strategies/review/decisions.hpp"

// Recorded games, played again by the rules.
namespace bullpen::strategies {

struct ReviewedMove {
  std::optional<std::string> guess;  // as the game writes it, if it can
  std::optional<std::string> reply;
  bool is_legal = false;
  bool is_consistent = false;         // it may be the secret
  std::optional<std::size_t> before;  // the secrets that are possible; nothing once the log has gone wrong
  std::optional<std::size_t> after;   // nothing unless the move could be played
  std::int64_t weight = 0;            // of those before it
  std::string problem;                // why it is not legal, or could not be played
  const Decisions::Verdict* verdict = nullptr;
};

struct ReviewedGame {
  output::Value id;
  std::int64_t line = 0;
  std::string player;
  std::optional<std::string> secret;  // if the log names it, or play has found it
  std::vector<ReviewedMove> moves;
  bool is_solved = false;
  std::string fault;  // of the log, as against the player's: it is no game, or it cannot be true
};

// A fault of the log is no error. Without an id of its own, the game has its `number`. Each guess that can be
// scored is added to the decisions, unless those are null.
ReviewedGame replay(const engine::Game& game, const engine::LogEntry& entry, std::int64_t number,
                    Decisions* decisions);

}  // namespace bullpen::strategies
