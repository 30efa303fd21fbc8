#include "strategies/bots/bot_session.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/csv.hpp"
#include "io/strings.hpp"

namespace bullpen::strategies {
namespace {

using engine::CodeId;
using engine::Turn;

// A careless or random bot may repeat a guess and still win, but not this often.
constexpr int kMostRepeats = 32;

}  // namespace

CodeId BotSession::guess_after(std::span<const Turn> turns) {
  if (turns.empty() && game_.first()) return *game_.first();
  try {
    if (bot_.protocol != BotProtocol::history) return contest_guess(turns);
    if (!process_) process_.emplace(bot_, control_);
    // Sent first: stray output that sending finds belongs to the question before.
    process_->send(game_.history_text(turns));
    told_.assign(turns.begin(), turns.end());
    return read_guess();
  } catch (const BotFault& fault) {
    throw Failure("{} it {}", moment(), fault.what());
  }
}

CodeId BotSession::contest_guess(std::span<const Turn> turns) {
  if (!process_ || turns.size() <= told_.size() || !std::equal(told_.begin(), told_.end(), turns.begin())) {
    told_.clear();
    process_.emplace(bot_, control_);
    if (bot_.protocol == BotProtocol::codingame)
      process_->send(fmt::format("{}\n-1 -1", game_.rules().length));
    last_guess_ = read_guess();
  }
  while (told_.size() < turns.size()) {
    const Turn turn = turns[told_.size()];
    if (turn.guess != last_guess_) throw NotDeterministic();
    process_->send(contest_reply(turn.reply));
    told_.push_back(turn);
    last_guess_ = read_guess();
  }
  return last_guess_;
}

CodeId BotSession::read_guess() {
  std::string line = process_->receive();
  // Some contests want "1 2 3 4".
  if (!game_.rules().table && line.size() == 2 * static_cast<std::size_t>(game_.rules().length) - 1 &&
      std::ranges::count(line, ' ') == game_.rules().length - 1) {
    std::erase(line, ' ');
  }
  // A name may come back in the quotes that it had in the history.
  if (std::string_view rest = line; !game_.source().find(line)) line = io::take_quoted(rest).value_or(line);
  CodeId guess = 0;
  try {
    guess = game_.parse_guess(line, "made an illegal guess");
  } catch (const InputError& error) {
    throw BotFault(error.what());
  }
  if (const std::string objection = game_.objection(guess, told_); !objection.empty())
    throw BotFault(fmt::format("made an illegal guess: {} {}", io::in_quotes(line), objection));
  if (std::ranges::count_if(told_, [&](Turn turn) { return turn.guess == guess; }) >= kMostRepeats) {
    throw BotFault(fmt::format(
        "repeats itself: it has guessed {} {} times in one game; it must take the replies into account",
        game_.text(guess), kMostRepeats + 1));
  }
  if (told_.size() >= engine::kMaxGuesses) {
    throw BotFault(
        fmt::format("has not won in {} guesses, which is the limit; check that it does not repeat itself",
                    engine::kMaxGuesses));
  }
  return guess;
}

void BotSession::end_game() {
  if (bot_.protocol == BotProtocol::history || !process_) return;
  // With the ending `known` the last reply is none that the bot needs, and the end of its input tells it so.
  const bool has_won = game_.rules().ending == engine::Ending::named;
  process_->dismiss(has_won ? contest_reply(engine::kWin) : "", kSecondsBetweenGames);
  process_.reset();
}

void BotSession::finish(double seconds) {
  if (process_) process_->dismiss("", seconds);
  process_.reset();
}

std::string BotSession::contest_reply(engine::Reply reply) const {
  std::string text = game_.reply_text(reply);
  if (!game_.rules().table) std::ranges::replace(text, ',', ' ');
  return text;
}

std::string BotSession::moment() const {
  constexpr std::size_t kTurnsShown = 12;
  const std::string history = game_.history_text(std::span(told_).first(std::min(told_.size(), kTurnsShown)));
  if (history.empty()) return "at the start, with an empty history,";
  return fmt::format("after the history '{}{}'", history, told_.size() > kTurnsShown ? " …" : "");
}

}  // namespace bullpen::strategies
