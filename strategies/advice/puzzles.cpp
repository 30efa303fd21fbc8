#include "strategies/advice/puzzles.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/game/history.hpp"
#include "engine/game/mix.hpp"
#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::strategies {

using engine::CodeId;
using engine::State;

PuzzleMaker::PuzzleMaker(const engine::Game& game, std::optional<std::size_t> clue_count, std::uint64_t seed)
    : game_(game),
      clue_count_(clue_count),
      seed_(engine::mix(seed)),
      secrets_(game.secrets().begin(), game.secrets().end()) {
  if (secrets_.size() == 1)
    throw InputError("only one secret is possible, so there is nothing to puzzle out");
}

std::size_t PuzzleMaker::draw(std::size_t count) { return engine::mix(seed_ + ++draws_) % count; }

CodeId PuzzleMaker::draw_secret() {
  drawn_secrets_ %= secrets_.size();
  std::swap(secrets_[drawn_secrets_], secrets_[drawn_secrets_ + draw(secrets_.size() - drawn_secrets_)]);
  return secrets_[drawn_secrets_++];
}

// Nothing unless the guess makes a clue that rules out some secret.
std::optional<State> PuzzleMaker::after(const State& state, CodeId secret, CodeId guess) {
  // Work is counted in secrets that are scored. Making a position costs about this many, however small it is.
  constexpr std::size_t kWorkOfAPosition = 128;
  ++work_;
  if (guess == secret || !state.objection(guess).empty()) return std::nullopt;
  work_ += kWorkOfAPosition + state.secrets().size();
  std::optional<State> next = state.after(guess, game_.score(secret, guess));
  return next->secrets().size() < state.secrets().size() ? next : std::nullopt;
}

// Returns false if no guess tells more.
bool PuzzleMaker::add_clue(State& state, Puzzle& puzzle, const RunControl& control) {
  const bool among_secrets = game_.rules().pool == engine::Pool::consistent;
  const std::size_t count = among_secrets ? state.secrets().size() : game_.guess_count();
  const auto guess_at = [&](std::size_t i) {
    return among_secrets ? state.secrets()[i] : static_cast<CodeId>(i);
  };
  std::optional<State> chosen;
  CodeId chosen_guess = 0;
  // Where useful guesses are rare, the draws give way to a walk through all of them.
  const std::size_t draws = 32 + 4 * std::abs(bias_);
  const std::size_t start = draw(count);
  for (std::size_t i = 0, wanted = 1 + std::abs(bias_); wanted > 0 && i < draws + (chosen ? 0 : count); ++i) {
    control.throw_if_stopped();
    const CodeId guess = guess_at(i < draws ? draw(count) : (start + i) % count);
    std::optional<State> next = after(state, puzzle.secret, guess);
    if (!next) continue;
    --wanted;
    if (chosen && (next->secrets().size() < chosen->secrets().size()) != (bias_ > 0)) continue;
    chosen = std::move(next);
    chosen_guess = guess;
  }
  if (!chosen) return false;
  puzzle.clues.push_back({chosen_guess, game_.score(puzzle.secret, chosen_guess)});
  state = std::move(*chosen);
  return true;
}

// A clue that is needed stays so when others go, so one pass is enough. Fewer clues forbid no guess.
void PuzzleMaker::drop_spare_clues(Puzzle& puzzle, const RunControl& control) {
  for (std::size_t i = puzzle.clues.size(); i-- > 0;) {
    control.throw_if_stopped();
    std::vector<engine::Turn> fewer = puzzle.clues;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
    work_ += secrets_.size();
    const auto is_rival = [&](CodeId secret) { return secret != puzzle.secret && game_.fits(secret, fewer); };
    if (std::ranges::none_of(game_.secrets(), is_rival)) puzzle.clues = std::move(fewer);
  }
}

std::optional<Puzzle> PuzzleMaker::try_one(const RunControl& control) {
  constexpr int kMostBias = 48;
  Puzzle puzzle{.secret = draw_secret()};
  for (State state(game_); state.secrets().size() > 1;) {
    if (game_.history().size() + puzzle.clues.size() == engine::kMaxClues) {
      bias_ = std::min(bias_ + 1, kMostBias);
      return std::nullopt;
    }
    if (!add_clue(state, puzzle, control)) return std::nullopt;
  }
  drop_spare_clues(puzzle, control);
  if (const std::size_t count = puzzle.clues.size(); count != clue_count_.value_or(count)) {
    bias_ = std::clamp(bias_ + (count > *clue_count_ ? 1 : -1), -kMostBias, kMostBias);
    return std::nullopt;
  }
  if (game_.first() && puzzle.clues[0].guess != game_.first()) return std::nullopt;
  std::vector<CodeId> identity;
  for (const engine::Turn& clue : puzzle.clues) identity.push_back(clue.guess);
  std::ranges::sort(identity);
  identity.push_back(puzzle.secret);
  return made_.insert(identity).second ? std::optional(puzzle) : std::nullopt;
}

Puzzle PuzzleMaker::next(const RunControl& control) {
  constexpr int kFewestTries = 20;
  constexpr int kMostTries = 50'000;
  constexpr std::uint64_t kMostWork = 1 << 28;
  int tries = 0;
  for (work_ = 0; tries < kFewestTries || (tries < kMostTries && work_ < kMostWork); ++tries) {
    if (std::optional<Puzzle> puzzle = try_one(control)) return std::move(*puzzle);
  }
  throw Stopped(fmt::format("{} tries gave no {}puzzle{}; the game may have none", tries,
                            made_.empty() ? "" : "further ",
                            clue_count_ ? " with " + io::counted(*clue_count_, "clue", "clues") : ""),
                StopCause::tries);
}

}  // namespace bullpen::strategies
