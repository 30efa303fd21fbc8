#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/feedback/feedback.hpp"
#include "output/value.hpp"

namespace bullpen::engine {

class GuessPlanes;

// All that the program knows about one way of answering guesses. bulls.cpp is the shortest example, and
// tests/engine/feedback_test.cpp holds every rule to what this header asks.
class FeedbackRule {
 public:
  struct Traits {
    std::string_view name;          // in options and files
    std::string_view title;         // of the game that is played with it, for pages
    std::string_view how_to_reply;  // for a person who keeps the secret
    int max_length = kMaxLength;

    // A guess splits the secrets alike when symbols are renamed and positions reordered in all of them.
    // Without this the search uses no symmetry.
    bool unchanged_by_relabelling = false;
    // A reply is a number of bulls and of cows, whose sum is the same for all anagrams of a guess.
    // The search then bounds all those anagrams at once.
    bool has_anagram_groups = false;
    // A reply marks each position, as HardMode reads it.
    bool marks_positions = false;
  };

  explicit FeedbackRule(const Traits& rule_traits) : traits(rule_traits) {}
  virtual ~FeedbackRule() = default;

  const Traits traits;

  // Scoring. Replies run from 0 to below reply_count(), and only the secret itself gets kWin.
  virtual int reply_count(int length) const = 0;
  virtual Reply score(const Code& secret, const Code& guess, int length) const = 0;
  // The same for many guesses at once, as GuessPlanes::score describes. match_kernel.cpp does that for the
  // rules that only count matches; any other overrides it.
  virtual void score_many(const GuessPlanes& planes, const Code& secret, std::size_t first, std::size_t count,
                          std::uint8_t* low, std::uint8_t* high) const;
  // The other way round: all the planes' codes are secrets. A rule overrides it if swapping a secret and a
  // guess may change the reply.
  virtual void score_secrets(const GuessPlanes& planes, const Code& guess, std::uint8_t* low,
                             std::uint8_t* high) const;
  // At least the number of replies that occur when any two codes have `least_common` symbols in common.
  virtual int possible_replies(int length, int /*least_common*/) const { return reply_count(length); }

  // Notation, as Feedback describes it. text() holds no space or "=", and parse_typed() gets lower case.
  virtual std::string text(Reply reply, const Feedback& feedback) const = 0;
  virtual std::optional<Reply> parse(std::string_view text, const Feedback& feedback) const = 0;
  virtual std::optional<Reply> parse_typed(std::string_view text, const Feedback& feedback) const {
    return parse(text, feedback);
  }
  virtual std::string notation(int length) const = 0;
  // A reply in a sentence, and as the fields of `score`.
  virtual std::string spoken(Reply reply, const Feedback& feedback) const = 0;
  virtual output::Record fields(Reply reply, const Feedback& feedback) const = 0;
};

// A whole number from 0 to `most`, or nothing.
std::optional<int> parse_count(std::string_view text, int most);

}  // namespace bullpen::engine
