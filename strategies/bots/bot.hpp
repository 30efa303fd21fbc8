#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/game.hpp"
#include "engine/strategy_tree.hpp"
#include "runtime/run_control.hpp"

// A strategy that is a program of its own, in any language.
namespace bullpen::strategies {

enum class BotProtocol {
  history,    // one process: it reads a history and prints a guess, again and again
  contest,    // a process a game: it prints a guess, reads the reply, and so on
  codingame,  // as `contest`, but it first reads the length of a code, and then "-1 -1"
};

struct Bot {
  std::vector<std::string> command;
  BotProtocol protocol = BotProtocol::history;
  double timeout_seconds = 10;  // for one guess
  bool share_errors = false;    // let it write to our standard error
  int games = 1000;             // played if it turns out not to be deterministic
  std::uint64_t seed = 1;       // draws the secrets of those games
};

struct BotRecord {
  std::optional<engine::StrategyTree> tree;  // absent if the bot gave two guesses for one history
  engine::TreeSummary summary;               // of the tree, or else of the games played
  bool is_unfinished = false;                // the run was stopped after some games, so there is no tree
};

// Throws Failure, naming the cause and the history, if the bot misbehaves, and Stopped if the run is stopped
// before any game is over. No process is left either way.
BotRecord run_bot(const Bot& bot, const engine::Game& game, const RunControl& control);

// Half the width of the 95% interval for the mean length of independent games, by the normal approximation.
double margin_of_mean(const engine::TreeSummary& games);

}  // namespace bullpen::strategies
