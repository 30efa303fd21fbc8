#include "engine/state.hpp"

#include <algorithm>

namespace bullpen::engine {

State::State(const Game& game, Secrets secrets, std::span<const Turn> turns)
    : game_(&game),
      secrets_(secrets.begin(), secrets.end()),
      played_(static_cast<int>(turns.size())),
      hard_mode_(game.hard_mode(turns)),
      is_won_(!turns.empty() && turns.back().reply == kWin) {}

State::State(const State& before, const Guess& guess, Part part)
    : game_(before.game_),
      secrets_(std::move(part.secrets)),
      played_(before.played_ + 1),
      hard_mode_(before.hard_mode_),
      is_won_(part.reply == kWin) {
  if (game_->rules().pool == Pool::hard) hard_mode_.add(code_of(guess), part.reply);
}

bool State::is_possible(const Guess& guess) const {
  return guess.id && std::ranges::binary_search(secrets_, *guess.id);
}

std::string State::objection(const Guess& guess) const {
  if (!guess.id) return game_->rules().objection_to_guess(guess.code);
  if (played_ == 0 && game_->first().value_or(*guess.id) != *guess.id) return "is not the guess of --first";
  return game_->objection(*guess.id, hard_mode_, is_possible(guess));
}

Reply State::score(CodeId secret, const Guess& guess) const {
  return guess.id ? game_->score(secret, *guess.id)
                  : game_->rules().feedback().score(game_->codes()[secret], guess.code);
}

std::vector<Reply> State::replies_to(const Guess& guess) const {
  if (guess.id) return game_->source().score_all(secrets_, *guess.id);
  std::vector<Reply> replies;
  for (const CodeId secret : secrets_) replies.push_back(score(secret, guess));
  return replies;
}

std::optional<State> State::after(const Guess& guess, Reply reply) const {
  Part part{reply, with_reply(secrets_, replies_to(guess), reply)};
  if (part.secrets.empty()) return std::nullopt;
  return State(*this, guess, std::move(part));
}

std::optional<State> State::after_told(const Guess& guess, Reply& reply) const {
  std::optional<State> next = after(guess, reply);
  if (next || !is_possible(guess) || !game_->source().may_mean_win(*guess.id, reply)) return next;
  return after(guess, reply = kWin);
}

std::vector<State> State::parts(const Guess& guess) const {
  std::vector<State> states;
  for (Part& part : parts_by_reply(secrets_, replies_to(guess)))
    states.push_back(State(*this, guess, std::move(part)));
  return states;
}

}  // namespace bullpen::engine
