#include <fmt/format.h>

#include <algorithm>

#include "engine/verifier.hpp"
#include "formats/trees/knuth_notation.hpp"
#include "formats/trees/path_list.hpp"
#include "io/unicode.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

// The reply of each slot, or nothing at all if there cannot be `count` slots. The slot of the impossible
// reply, all bulls but one cow, may be left out.
std::vector<std::optional<Reply>> slot_replies(const Feedback& feedback, std::size_t count) {
  std::vector<std::optional<Reply>> replies;
  for (int bulls = 0; bulls <= feedback.length(); ++bulls) {
    for (int cows = feedback.length() - bulls; cows >= 0; --cows)
      replies.push_back(feedback.reply_for({bulls, cows}));
  }
  if (count != replies.size()) std::erase(replies, std::nullopt);
  if (count != replies.size()) replies.clear();
  return replies;
}

class Speller {
 public:
  Speller(const KnuthTree& tree, const Game& game) : tree_(tree), game_(game) {}

  KnuthPlays run() {
    const Rules& rules = game_.rules();
    if (!rules.table && rules.feedback_kind == FeedbackKind::bulls_cows && rules.ending == Ending::named) {
      follow(tree_.root, game_.secrets());
    } else {
      problems_.add("Knuth's notation is for bulls-and-cows replies, with --ending named");
    }
    return {std::move(plays_), problems_.take()};
  }

 private:
  void report(const KnuthEntry& entry, std::string_view fault) {
    std::string name = entry.count > 0 || entry.guess.empty() ? std::to_string(entry.count) : "";
    if (entry.letter != 0) name += entry.letter;
    if (!entry.guess.empty())
      name += "(" + entry.guess.substr(0, kMaxLength) + (entry.slots.empty() ? ")" : ": …)");
    problems_.add(fmt::format("line {}: the entry {}{} {}", entry.line, name,
                              turns_.empty() ? "" : " after " + game_.history_text(turns_), fault));
  }

  void record_win(int line, std::span<const CodeId> last_guesses) {
    Play& play = plays_.emplace_back(Play{line});
    for (const Turn& turn : turns_) play.guesses.push_back(game_.text(turn.guess));
    for (const CodeId guess : last_guesses) play.guesses.push_back(game_.text(guess));
  }

  void guess_in_turn(int line, Secrets secrets) {
    for (std::size_t count = 1; count <= secrets.size(); ++count) record_win(line, secrets.first(count));
  }

  void follow(const KnuthEntry& entry, Secrets secrets) {
    if (entry.count != std::ssize(secrets))
      return report(entry, fmt::format("is reached by {} secrets", secrets.size()));
    if (secrets.empty()) return;
    if (turns_.size() + 3 > kMaxGuesses) return report(entry, "is too deep; does a letter refer to itself?");
    if (entry.letter != 0) return play(tree_.lettered.at(entry.letter), secrets);
    if (!entry.guess.empty()) return play(entry, secrets);
    if (secrets.size() > 2) return report(entry, "names no guess");
    guess_in_turn(entry.line, secrets);
  }

  void play(const KnuthEntry& entry, Secrets secrets) {
    std::string_view text = entry.guess;
    const bool pairs = text.ends_with('x') && std::ssize(io::to_code_points(text)) > game_.rules().length;
    if (pairs) text.remove_suffix(1);
    CodeId guess = 0;
    try {
      guess = game_.parse_guess(text, fmt::format("line {}", entry.line));
    } catch (const InputError& error) {
      return problems_.add(error.what());
    }
    if (const std::string objection = game_.objection(guess, turns_); !objection.empty())
      report(entry, objection);
    const std::vector<Part> parts = game_.split(secrets, guess);
    if (parts.front().reply == kWin) record_win(entry.line, {&guess, 1});
    if (entry.slots.empty()) return finish(entry, guess, parts, pairs ? 2 : 1);

    const auto replies = slot_replies(game_.rules().feedback(), entry.slots.size());
    if (replies.empty()) {
      return report(entry, fmt::format("has {} slots for {} replies", entry.slots.size(),
                                       game_.source().reply_count()));
    }
    for (std::size_t i = 0; i < replies.size(); ++i) {
      const auto part = std::ranges::find_if(parts, [&](const Part& p) { return p.reply == replies[i]; });
      const Secrets left = part == parts.end() ? Secrets() : part->secrets;
      if (!replies[i]) {
        if (entry.slots[i].count != 0) report(entry, "has secrets in the slot of an impossible reply");
        continue;
      }
      turns_.push_back({guess, *replies[i]});
      if (*replies[i] != kWin || entry.slots[i].count != std::ssize(left)) follow(entry.slots[i], left);
      turns_.pop_back();
    }
  }

  // An entry without slots claims that its guess leaves no more than `most` secrets together.
  void finish(const KnuthEntry& entry, CodeId guess, const std::vector<Part>& parts, std::size_t most) {
    for (const auto& [reply, secrets] : parts) {
      if (secrets.size() > most) {
        return report(
            entry, fmt::format("leaves {} secrets together: {}, {}{}", secrets.size(), game_.text(secrets[0]),
                               game_.text(secrets[1]), secrets.size() > 2 ? ", …" : ""));
      }
      if (reply == kWin) continue;
      turns_.push_back({guess, reply});
      guess_in_turn(entry.line, secrets);
      turns_.pop_back();
    }
  }

  const KnuthTree& tree_;
  const Game& game_;
  std::vector<Turn> turns_;
  std::vector<Play> plays_;
  Problems problems_;
};

}  // namespace

KnuthPlays spell_out(const KnuthTree& tree, const Game& game) { return Speller(tree, game).run(); }

}  // namespace bullpen::engine
