#include "strategies/review/replay.hpp"

#include <fmt/format.h>

#include "engine/game/history.hpp"
#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::strategies {
namespace {

using engine::CodeId;
using engine::Guess;
using engine::Reply;

// Throws InputError for a text that the game's rule cannot score.
Guess read_guess(const engine::Game& game, const std::string& text) {
  if (game.rules().table) return game.parse_guess(text, "no guess");
  const engine::Code code = game.rules().parse_any_word(text, "no guess");
  const std::optional<CodeId> id = game.source().codes().find(code);
  return id ? Guess(*id) : Guess(code);
}

class Replay {
 public:
  Replay(const engine::Game& game, Decisions* decisions, ReviewedGame& reviewed)
      : game_(game), decisions_(decisions), reviewed_(reviewed), state_(game) {}

  // Throws InputError for a secret that the game does not have.
  void play(const engine::LoggedGame& logged) {
    if (logged.secret) take_secret(*logged.secret);
    for (const engine::LoggedGame::Move& move : logged.moves) {
      ReviewedMove& row = reviewed_.moves.emplace_back(ReviewedMove{move.guess, move.reply});
      if (!reviewed_.fault.empty()) {
        row.problem = "it follows a reply that cannot be true";
      } else if (state_.is_over()) {
        row.problem = "the game was over";
      } else {
        play_move(row, move.is_refused);
      }
    }
    reviewed_.is_solved = state_.is_over();
    if (state_.is_over() && state_.secrets().size() == 1) reviewed_.secret = game_.text(state_.secrets()[0]);
  }

 private:
  void take_secret(const std::string& text) {
    secret_ = game_.parse_secret(text, "the secret");
    reviewed_.secret = game_.text(*secret_);
    if (!state_.is_possible(*secret_))
      throw InputError("the secret {} does not fit --history", io::in_quotes(text));
  }

  // A guess that cannot be scored tells nothing, so play goes on from the same position.
  void play_move(ReviewedMove& row, bool is_refused) {
    row.before = state_.secrets().size();
    row.weight = game_.costs().weight_of(state_.secrets());
    std::optional<Guess> guess;
    try {
      if (!row.guess) throw InputError("no guess was made");
      guess = read_guess(game_, *row.guess);
      if (is_refused) throw InputError("the log has an error in place of its reply");
    } catch (const InputError& error) {
      row.problem = error.what();
      return;
    }
    if (guess->id) row.guess = game_.text(*guess->id);
    const std::string objection = state_.objection(*guess);
    row.is_legal = objection.empty();
    row.is_consistent = state_.is_possible(*guess);
    if (!row.is_legal) row.problem = "it " + objection;
    if (decisions_ != nullptr) row.verdict = &decisions_->add(state_, *guess);
    if (!secret_ && row.reply.value_or("").empty()) {
      if (row.is_legal) row.problem = "the log has no reply to it";
      return;
    }
    try {
      state_ = after(*guess, row);
      row.after = state_.secrets().size();
    } catch (const InputError& error) {
      row.problem = error.what();
      reviewed_.fault =
          fmt::format("turn {}: {}", game_.history().size() + reviewed_.moves.size(), row.problem);
    }
  }

  Reply read_reply(const Guess& guess, const std::string& text) const {
    if (const std::optional<Reply> reply = game_.source().parse_reply(text)) return *reply;
    throw InputError("{} is no reply; write {}", io::in_quotes(text),
                     game_.source().notation(guess.id.value_or(0)));
  }

  // Throws InputError for a reply that cannot be true.
  engine::State after(const Guess& guess, ReviewedMove& row) {
    const Reply told =
        row.reply.value_or("").empty() ? state_.score(*secret_, guess) : read_reply(guess, *row.reply);
    Reply reply = secret_ ? state_.score(*secret_, guess) : told;
    if (told != reply && !(reply == engine::kWin && game_.source().may_mean_win(*secret_, told))) {
      throw InputError("the reply {} contradicts the secret {}, which gives {} to {}", *row.reply,
                       *reviewed_.secret, game_.reply_text(reply), *row.guess);
    }
    std::optional<engine::State> next = state_.after_told(guess, reply);
    row.reply = game_.reply_text(reply);
    has_only_listed_guesses_ &= guess.id.has_value();
    if (has_only_listed_guesses_) turns_.push_back({*guess.id, reply});
    if (next) return std::move(*next);
    throw InputError(has_only_listed_guesses_
                         ? engine::explain_contradiction(game_, game_.secrets(), turns_)
                         : "no secret fits: this reply and those before it cannot all be true");
  }

  const engine::Game& game_;
  Decisions* decisions_;
  ReviewedGame& reviewed_;
  engine::State state_;
  std::optional<CodeId> secret_;
  // A contradiction can be explained only in terms of the game's own guesses.
  bool has_only_listed_guesses_ = true;
  std::vector<engine::Turn> turns_;
};

}  // namespace

ReviewedGame replay(const engine::Game& game, const engine::LogEntry& entry, std::int64_t number,
                    Decisions* decisions) {
  ReviewedGame reviewed{.id = number, .line = entry.line};
  try {
    engine::LoggedGame logged = engine::parse_logged_game(game, entry);
    if (!logged.id.is_null()) reviewed.id = std::move(logged.id);
    reviewed.player = std::move(logged.player);
    reviewed.secret = logged.secret;
    Replay(game, decisions, reviewed).play(logged);
  } catch (const InputError& error) {
    reviewed.fault = error.what();
  }
  return reviewed;
}

}  // namespace bullpen::strategies
