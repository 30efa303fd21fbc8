#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/cache.hpp"
#include "engine/game/costs.hpp"
#include "engine/game/hard_mode.hpp"
#include "engine/rules.hpp"
#include "engine/source.hpp"

namespace bullpen::engine {

// The secrets that give one reply to a guess.
struct Part {
  Reply reply;
  std::vector<CodeId> secrets;
};

// From each secret's reply: the parts that are not empty, by ascending reply; or the secrets of one part.
std::vector<Part> parts_by_reply(Secrets secrets, std::span<const Reply> replies);
std::vector<CodeId> with_reply(Secrets secrets, std::span<const Reply> replies, Reply reply);

// A game ready to be played: a source of names and replies, and the secrets that its history leaves.
// Its const members may be called from many threads.
class Game {
 public:
  // Throws InputError for a game that is malformed or too large, and for a history that no secret fits.
  explicit Game(Rules rules);
  // The same game and costs, but for these two of its rules. That is quick, since the two share what they
  // can.
  Game(const Game& other, std::string history, std::string first);

  const Rules& rules() const { return rules_; }
  const Source& source() const { return *source_; }
  // All that could ever be guessed has an id below this.
  std::size_t guess_count() const { return source_->guess_count(); }
  std::size_t id_count() const { return source_->id_count(); }
  // By id. A table has them only if it has a symmetry.
  const std::vector<Code>& codes() const { return *codes_; }
  Secrets secrets() const { return secrets_; }
  const std::vector<Turn>& history() const { return history_; }
  std::optional<CodeId> first() const { return first_; }

  // Whether play ends with these secrets left, without a win. Only the ending `known` allows that.
  bool is_known(Secrets secrets) const;
  // The classes of several secrets that no guess tells apart, each in ascending order, by their first
  // secrets.
  const std::vector<std::vector<CodeId>>& alike() const { return alike_; }
  // That secret with those that are alike it.
  std::vector<CodeId> class_of(CodeId secret) const;

  // Strategies and searches minimise these. Throws InputError for a negative weight, a cost that falls, or
  // sums that are too large.
  void set_costs(Costs costs);
  const Costs& costs() const { return costs_; }
  // Whether every strategy's cost is its total.
  bool costs_are_totals() const { return costs_are_totals_; }
  // Whether secrets that differ only by the order of positions and the names of symbols weigh the same.
  bool weights_ignore_labels() const { return weights_ignore_labels_; }
  // Its copies have the same one, until their costs are set.
  Cache& cache() const { return *cache_; }
  // The relabellings that change no split, or null if none is known.
  const SymmetryGroup* symmetry_group() const;

  std::string text(CodeId id) const { return source_->text(id); }
  std::string reply_text(Reply reply) const { return source_->reply_text(reply); }
  // Each throws InputError, with `place` before the cause. The secret need not fit the history.
  CodeId parse_guess(std::string_view text, std::string_view place) const;
  CodeId parse_secret(std::string_view text, std::string_view place) const;

  Reply score(CodeId secret, CodeId guess) const { return source_->score(secret, guess); }
  bool fits(CodeId secret, std::span<const Turn> turns) const;
  // The winning part, if there is one, is first.
  std::vector<Part> split(Secrets secrets, CodeId guess) const {
    return parts_by_reply(secrets, source_->score_all(secrets, guess));
  }
  // Whether the guess wins for one of the secrets, or gives two of them different replies.
  bool splits(Secrets secrets, CodeId guess) const;

  // Just these turns, as --history takes them.
  std::string clues_text(std::span<const Turn> turns) const;

  // `turns` are those played after the game's own history, which each of these takes into account too.
  std::vector<Turn> whole_history(std::span<const Turn> turns) const;
  std::string history_text(std::span<const Turn> turns) const { return clues_text(whole_history(turns)); }
  // It demands nothing unless that is the pool.
  HardMode hard_mode(std::span<const Turn> turns) const;
  // Why the pool forbids this guess now, or "" if it allows it.
  std::string objection(CodeId guess, std::span<const Turn> turns) const;
  // The same, given what the turns demand and whether they leave the guess a possible secret.
  std::string objection(CodeId guess, const HardMode& demands, bool is_possible) const;

 private:
  // Each reads its field of the rules, and writes it again in the usual form.
  void take_history(Secrets all_secrets);
  void take_first();
  [[noreturn]] void refuse_history(Secrets all_secrets) const;

  Rules rules_;
  std::shared_ptr<const Source> source_;
  const std::vector<Code>* codes_;  // the source's, which inner loops read
  std::vector<CodeId> secrets_;
  std::vector<std::vector<CodeId>> alike_;
  std::vector<Turn> history_;
  std::optional<CodeId> first_;
  Costs costs_;
  bool costs_are_totals_ = true;
  bool weights_ignore_labels_ = true;
  std::shared_ptr<Cache> cache_ = std::make_shared<Cache>();
};

}  // namespace bullpen::engine
