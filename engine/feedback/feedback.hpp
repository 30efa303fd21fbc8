#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/game/code.hpp"

// The registry of feedback rules. Each has the file of its name, which defines NAME_rule(). New ones go last.
#define BULLPEN_FOR_EACH_FEEDBACK_RULE(RULE) \
  RULE(bulls_cows)                           \
  RULE(wordle)                               \
  RULE(jotto)                                \
  RULE(bulls)

namespace bullpen::engine {

#define BULLPEN_ENUMERATOR(name) name,
enum class FeedbackKind { BULLPEN_FOR_EACH_FEEDBACK_RULE(BULLPEN_ENUMERATOR) };
#undef BULLPEN_ENUMERATOR

// The names that options and files use, in the order of the enumeration.
const std::vector<std::string>& feedback_names();
// Throws InputError, listing the known names, if there is none of this name.
FeedbackKind feedback_kind(std::string_view name);

inline constexpr int kMaxWordleLength = 10;  // 3^10 replies still fit a Reply

struct BullsAndCows {
  int bulls;
  int cows;
};

class FeedbackRule;

// How a guess is answered: one rule, for codes of one length.
class Feedback {
 public:
  Feedback(FeedbackKind kind, int length);

  FeedbackKind kind() const { return kind_; }
  const FeedbackRule& rule() const { return *rule_; }
  int length() const { return length_; }
  int reply_count() const;

  // By plain scalar code, which is the reference for all the rest.
  Reply score(const Code& secret, const Code& guess) const;

  // A reply as files and bots have it, such as "1,2" or "BBYBG".
  std::string text(Reply reply) const;
  // Nothing if the text is no reply that codes of this length could get.
  std::optional<Reply> parse(std::string_view text) const;
  // The same for all the ways in which people type a reply. "win" is one in every game.
  std::optional<Reply> parse_typed(std::string_view text) const;
  // Where nothing but a reply can stand, two digits are bulls and cows too.
  std::optional<Reply> parse_reply_alone(std::string_view text) const;
  // How a reply is written, for error messages.
  std::string notation() const;

  // For bulls-and-cows feedback.
  std::optional<Reply> reply_for(BullsAndCows marks) const;
  BullsAndCows bulls_and_cows(Reply reply) const;
  // For Jotto.
  int common_letters(Reply reply) const;

 private:
  FeedbackKind kind_;
  int length_;
  const FeedbackRule* rule_;
};

// The first bulls-and-cows reply with this many positions that are no bulls; each cow adds one.
// A single such position cannot be a cow, so that number is skipped.
constexpr int first_reply_with_misses(int misses) {
  return misses * (misses + 1) / 2 - (misses >= 2 ? 1 : 0);
}

}  // namespace bullpen::engine
