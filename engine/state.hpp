#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/game.hpp"

namespace bullpen::engine {

// A guess as a player may make it. If it is none of the game's, as a word outside its list is, the feedback
// rule can still score its code.
struct Guess {
  Guess(CodeId guess) : id(guess) {}
  explicit Guess(const Code& other) : code(other) {}

  std::optional<CodeId> id;
  Code code{};  // only without an id

  auto operator<=>(const Guess&) const = default;
};

// A position that owns its secrets, so that it can be kept and played on from. The game must outlive it.
class State {
 public:
  // After the game's own history.
  explicit State(const Game& game) : State(game, game.secrets(), {}) {}
  // `secrets` are those that `turns` leave.
  State(const Game& game, Secrets secrets, std::span<const Turn> turns);

  const Game& game() const { return *game_; }
  Secrets secrets() const { return secrets_; }
  // Since the game's own history.
  int played() const { return played_; }
  // It demands nothing unless that is the game's pool.
  const HardMode& hard_mode() const { return hard_mode_; }
  // By a win, which leaves one secret, or by the ending `known`.
  bool is_over() const { return is_won_ || game_->is_known(secrets_); }

  bool is_possible(const Guess& guess) const;
  // Why the game forbids this guess here, or "" if it allows it.
  std::string objection(const Guess& guess) const;

  Reply score(CodeId secret, const Guess& guess) const;
  // Nothing if no secret gives that reply.
  std::optional<State> after(const Guess& guess, Reply reply) const;
  // The same for a reply that a player was told, which may sound like another and yet be the win, as Jotto's
  // "all in common" does. If no other secret fits it, it is the win, and `reply` becomes that.
  std::optional<State> after_told(const Guess& guess, Reply& reply) const;
  // Those for all replies that occur.
  std::vector<State> parts(const Guess& guess) const;

 private:
  State(const State& before, const Guess& guess, Part part);
  const Code& code_of(const Guess& guess) const { return guess.id ? game_->codes()[*guess.id] : guess.code; }
  std::vector<Reply> replies_to(const Guess& guess) const;

  const Game* game_;
  std::vector<CodeId> secrets_;
  int played_;
  HardMode hard_mode_;
  bool is_won_;
};

}  // namespace bullpen::engine
