#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/costs.hpp"
#include "engine/game/hard_mode.hpp"
#include "engine/game/history.hpp"
#include "engine/rules.hpp"

namespace bullpen::engine {

inline constexpr std::size_t kMaxCodes = std::size_t{1} << 22;

// The codes that may be guessed. Throws InputError if they are more than kMaxCodes.
std::size_t count_codes(const Rules& rules);

// The secrets that give one reply to a guess.
struct Part {
  Reply reply;
  std::vector<CodeId> secrets;
};

// A game ready to be played: its guesses in order, and the secrets that its history leaves.
// Everything here scores with the plain scalar rule.
class Game {
 public:
  // Throws InputError for a game that is malformed or too large, and for a history that no secret fits.
  explicit Game(Rules rules);

  const Rules& rules() const { return rules_; }
  const Feedback& feedback() const { return feedback_; }
  // Every code that could ever be guessed; a CodeId is an index into these.
  const std::vector<Code>& codes() const { return codes_; }
  Secrets secrets() const { return secrets_; }
  const std::vector<Clue>& history() const { return history_; }
  std::optional<CodeId> first() const { return first_; }

  // Strategies and searches minimise these. Throws InputError for a negative weight, a cost that falls, or
  // sums that are too large.
  void set_costs(Costs costs);
  const Costs& costs() const { return costs_; }
  // Whether every strategy's cost is its total.
  bool costs_are_totals() const { return costs_are_totals_; }
  // Whether secrets that differ only by the order of positions and the names of symbols weigh the same.
  bool weights_ignore_labels() const { return weights_ignore_labels_; }

  std::string text(CodeId code) const { return rules_.text(codes_[code]); }
  std::optional<CodeId> find(const Code& code) const;
  // Throws InputError, with `place` before the cause, unless the text is one of codes().
  CodeId parse_guess(std::string_view text, std::string_view place) const;

  Reply score(CodeId secret, CodeId guess) const { return feedback_.score(codes_[secret], codes_[guess]); }
  // The parts that are not empty, by ascending reply; the winning one, if there is one, is first.
  std::vector<Part> split(Secrets secrets, CodeId guess) const;

  // `turns` are those played after the game's own history, which each of these takes into account too.
  std::vector<Clue> clues(std::span<const Turn> turns) const;
  std::string history_text(std::span<const Turn> turns) const;
  HardMode hard_mode(std::span<const Turn> turns) const;
  // Why the pool forbids this guess now, or "" if it allows it.
  std::string objection(CodeId guess, std::span<const Turn> turns) const;

 private:
  Rules rules_;
  Feedback feedback_;
  std::vector<Code> codes_;
  std::vector<CodeId> secrets_;
  std::vector<Clue> history_;
  std::optional<CodeId> first_;
  Costs costs_;
  bool costs_are_totals_ = true;
  bool weights_ignore_labels_ = true;
};

}  // namespace bullpen::engine
