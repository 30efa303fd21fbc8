#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/code_list.hpp"
#include "engine/rules.hpp"
#include "engine/symmetry/symmetry_group.hpp"
#include "engine/table/scorer.hpp"

namespace bullpen::engine {

// Where a game's names and replies come from: codes with a feedback rule, or a table. It knows nothing of the
// history, the pool or the costs.
class Source {
 public:
  // Throws InputError for a game that is too large.
  static std::shared_ptr<const Source> make(const Rules& rules);
  virtual ~Source() = default;

  // Names. The ids below guess_count() are guesses, and those from there up to id_count() are secrets only.

  virtual std::size_t id_count() const = 0;
  virtual std::size_t guess_count() const = 0;
  virtual bool is_secret(CodeId id) const = 0;
  virtual std::string text(CodeId id) const = 0;
  virtual std::optional<CodeId> find(std::string_view text) const = 0;
  // Throws the InputError for a text that is no guess, or no secret, with `place` before the cause.
  [[noreturn]] virtual void refuse(std::string_view text, bool as_secret, std::string_view place) const = 0;

  // Replies.

  // By plain scalar code, which is the reference for all the rest.
  virtual Reply score(CodeId secret, CodeId guess) const = 0;
  // The reply of each of these secrets, by whatever is quickest.
  virtual std::vector<Reply> score_all(Secrets secrets, CodeId guess) const {
    std::vector<Reply> replies(secrets.size());
    std::ranges::transform(secrets, replies.begin(), [&](CodeId secret) { return score(secret, guess); });
    return replies;
  }
  virtual int reply_count() const = 0;
  // A reply as files and bots have it, and as a sentence has it.
  virtual std::string reply_text(Reply reply) const = 0;
  virtual std::string spoken(Reply reply) const { return reply_text(reply); }
  // In all the ways in which people type a reply. "win" is one in every game that has wins.
  virtual std::optional<Reply> parse_reply(std::string_view text) const = 0;
  // Whether a person who keeps the secret may give this reply when the guess has won.
  virtual bool may_mean_win(CodeId guess, Reply reply) const = 0;
  // How the replies to a guess are written, for error messages.
  virtual std::string notation(CodeId guess) const = 0;

  // Labels. Strategies only ask which secrets give the same reply, so each guess may number its replies on
  // its own, the win being kWin. A table with thousands of different replies then still fits a byte a cell.

  virtual Reply label(CodeId secret, CodeId guess) const = 0;
  virtual int label_count() const = 0;
  // For a label that the guess gives to some secret.
  virtual Reply reply_of(CodeId guess, Reply label) const = 0;
  // It has no guesses yet, and must not outlive the source.
  virtual std::unique_ptr<Scorer> make_scorer() const = 0;

  // Structure.

  // No guess makes more parts of the secrets, the win included.
  virtual int most_parts() const = 0;
  // The first of the secrets that give the same replies as this one to every guess.
  virtual CodeId first_alike(CodeId secret) const = 0;
  // A table has codes only where they have a symmetry.
  virtual const CodeList& codes() const = 0;
  virtual const std::optional<SymmetryGroup>& symmetry_group() const = 0;
};

// Each is defined in the file of its name, in sources/.
std::shared_ptr<const Source> make_code_source(const Rules& rules);
std::shared_ptr<const Source> make_table_source(const Rules& rules);

inline std::shared_ptr<const Source> Source::make(const Rules& rules) {
  return rules.table ? make_table_source(rules) : make_code_source(rules);
}

}  // namespace bullpen::engine
