#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/feedback/feedback.hpp"
#include "engine/game/code.hpp"
#include "engine/game/letters.hpp"

namespace bullpen::engine {

class ReplyTable;

enum class Family { bulls, mastermind, words, table };

// When play ends.
enum class Ending {
  named,  // when the secret is guessed
  known,  // when no guess can split the secrets that are left
};

// Which guesses may be played.
enum class Pool {
  legal,       // any code of the game
  any,         // also with repeats or a leading zero
  consistent,  // only secrets that are still possible
  hard,        // Wordle's hard mode
};

// The names that options and files use, in the order of the enumerations.
const std::vector<std::string>& pool_names();
const std::vector<std::string>& ending_names();

// In each pair, the first letter is read as the second.
using LetterMerges = std::vector<std::pair<char32_t, char32_t>>;
char32_t merged_letter(const LetterMerges& merges, char32_t letter);

// Histories, tree files and CSV use the other characters between codes.
bool can_be_a_symbol(char32_t symbol);

// In Turkish, I and İ are two letters, whose small forms are ı and i.
bool has_turkish_i(std::string_view text);
std::string fold_word(std::string_view word, bool is_turkish);

// A guessing game as the user states it: by codes and a feedback rule, or by a table. Game makes it ready to
// play.
struct Rules {
  Family family = Family::bulls;
  int length = 4;
  std::u32string alphabet = U"0123456789";  // its order is the order of codes
  bool no_leading_zero = false;
  FeedbackKind feedback_kind = FeedbackKind::bulls_cows;
  Pool pool = Pool::legal;
  std::vector<Code> words;        // the secrets of a word game, sorted
  std::vector<Code> guess_words;  // all that may be guessed in it, the secrets included, sorted
  LetterMerges merges;            // already applied to the words
  std::string history;            // "0123=1,2 4567=0,1": play starts after these
  std::string first;              // the next guess, if it is fixed
  bool has_final_sigma = true;    // a word that ends in σ is shown with ς, as Greek is written
  Letter letter = Letter::code_point;
  // The letters of several code points. In the alphabet, those from kFirstCluster on stand for them.
  std::vector<std::u32string> clusters;
  static constexpr char32_t kFirstCluster = 0xF0000;  // for private use
  Ending ending = Ending::named;
  // If there is one, then of the fields above only `pool`, `history`, `first` and `ending` count.
  std::shared_ptr<const ReplyTable> table;

  // From "bulls", "bulls:4x10" or "mastermind:5x8". A given alphabet replaces the usual symbols.
  static Rules numeric(std::string_view game, std::string_view alphabet = {});
  // From words of one length that are already folded by fold_word.
  static Rules from_words(const std::vector<std::string>& secrets,
                          const std::vector<std::string>& guess_only = {},
                          Letter letter = Letter::code_point);
  // In these three the ending is `named` if every secret is a guess too, and else `known`.
  static Rules from_table(std::shared_ptr<const ReplyTable> table);
  // replies[secret][guess]. Without `guesses`, they are the secrets.
  static Rules from_table(const std::vector<std::vector<std::string>>& replies,
                          const std::vector<std::string>& secrets,
                          const std::vector<std::string>& guesses = {});
  // It calls `feedback` once for each pair, on this thread.
  static Rules from_function(
      const std::function<std::string(const std::string& secret, const std::string& guess)>& feedback,
      const std::vector<std::string>& secrets, const std::vector<std::string>& guesses = {});

  // Throws InputError if the fields do not make a game.
  void validate() const;

  // "bulls:4x10", "mastermind:4x6", "words:5", or "table:101x16" by its secrets and columns.
  std::string name() const;
  // The guesses, and any secrets that are none. Throws InputError if they are more than kMaxCodes.
  std::size_t count_ids() const;
  // Whether every secret is a guess that wins on it. Only a table with the ending `known` has no wins.
  bool has_wins() const { return !table || ending == Ending::named; }
  // Whether the same guesses may be played at every position.
  bool has_fixed_pool() const { return pool == Pool::legal || pool == Pool::any; }

  // The rest is for games of codes.

  Feedback feedback() const { return {feedback_kind, length}; }
  bool guesses_repeat_symbols() const { return family == Family::mastermind || pool == Pool::any; }
  bool has_usual_alphabet() const;
  // The symbol that may not lead, or -1.
  int forbidden_leader() const;

  // Any string of `length` symbols, in either case. Throws InputError, with `place` before the cause.
  Code parse(std::string_view text, std::string_view place) const;
  // The same, but a word may have letters that its list lacks. They get a symbol that no secret holds.
  Code parse_any_word(std::string_view text, std::string_view place) const;
  std::optional<Code> try_parse(std::string_view text) const;
  // A symbol for each letter of the text, whether the alphabet has it or not.
  std::u32string symbols_in(std::string_view text) const;
  std::string text(const Code& code) const;
  // The text of codes with the alphabet's own symbols, so with σ for ς. Hashes, trees and proofs hold this.
  std::string as_stored(std::string text) const;

  // Why the code is no secret of this game ("repeats a symbol"), or "" if it is one.
  std::string objection_to_secret(const Code& code) const;
  // Why it can never be guessed, with the mend, or "".
  std::string objection_to_guess(const Code& code) const;
};

}  // namespace bullpen::engine
