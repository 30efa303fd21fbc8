#pragma once

#include <optional>
#include <string>

#include "cli/play/terminal.hpp"
#include "strategies/advice/guesser.hpp"

namespace bullpen::cli {

using strategies::Guesser;

// What the person does.
enum class Role { guess, keep, duel };

struct MatchSettings {
  Role role;
  engine::CodeId secret;                              // the program's
  std::optional<strategies::StrategyEntry> strategy;  // none: the strongest that is quick at each move
  strategies::Settings strategy_settings;
};

// One game between a person and the program. In a duel the person guesses first in each round, and the round
// is played out, so that equal lengths are a draw.
class Match {
 public:
  Match(const engine::Game& game, MatchSettings settings, Terminal& terminal, const RunControl& control)
      : game_(game),
        settings_(std::move(settings)),
        terminal_(terminal),
        control_(control),
        person_(game),
        program_(game) {}

  // Until the game is over, the person quits or the input ends. Throws Stopped.
  void play();

  // "won", "lost" or "draw" for the person; "found" if the program found a kept secret; or "unfinished".
  std::string outcome() const;
  const Guesser& person() const { return person_; }
  const Guesser& program() const { return program_; }

 private:
  bool is_over() const;
  bool persons_turn() const;
  void welcome();
  void conclude();
  Guesser::Advice advice_for(const Guesser& side) const;
  std::string prompt();
  // False if the line is no command.
  bool obey(const std::string& line);
  void show_help();
  void undo();
  void list_secrets(const Guesser& side);
  // These two throw InputError for a line that cannot be taken, and then change nothing.
  void take_guess(const std::string& line);
  void take_reply(const std::string& line);
  engine::Reply read_reply(engine::CodeId guess, std::string_view text) const;

  const engine::Game& game_;
  MatchSettings settings_;
  Terminal& terminal_;
  const RunControl& control_;
  Guesser person_;
  Guesser program_;
  std::optional<engine::CodeId> pending_;  // the program's guess that awaits a reply
  std::optional<engine::Reply> refused_;   // a reply to it that contradicted the earlier ones
  bool quit_ = false;
};

}  // namespace bullpen::cli
