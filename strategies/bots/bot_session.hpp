#pragma once

#include <optional>
#include <span>
#include <vector>

#include "strategies/bots/bot_process.hpp"

namespace bullpen::strategies {

// Thrown when a bot gives two different guesses after one history.
struct NotDeterministic {};

// How long a process that has played its game gets to end by itself.
inline constexpr double kSecondsBetweenGames = 0.02;

// Asks a bot for its guess at any position, whichever protocol it speaks. For one thread at a time.
class BotSession {
 public:
  BotSession(const Bot& bot, const engine::Game& game, const RunControl& control)
      : bot_(bot), game_(game), control_(control) {}

  // A guess that the pool allows, or else a Failure that names the history. A contest bot that is not just
  // one turn short of `turns` is started again and led there, which may throw NotDeterministic.
  engine::CodeId guess_after(std::span<const engine::Turn> turns);
  // Its last guess has found the secret.
  void end_game();
  // This process gets no more questions, and so long to end by itself.
  void finish(double seconds = 1);

 private:
  engine::CodeId contest_guess(std::span<const engine::Turn> turns);
  engine::CodeId read_guess();
  std::string contest_reply(engine::Reply reply) const;
  std::string moment() const;

  const Bot& bot_;
  const engine::Game& game_;
  const RunControl& control_;
  std::optional<BotProcess> process_;
  std::vector<engine::Turn> told_;  // the turns after which the process was last asked
  engine::CodeId last_guess_ = 0;
};

}  // namespace bullpen::strategies
