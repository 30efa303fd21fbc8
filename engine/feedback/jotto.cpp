// The number of letters in common, wherever they stand. An anagram has them all and does not win, so the
// winning reply is one of its own, and each other reply is 1 + the letters that are missing.
#include "engine/feedback/marks.hpp"
#include "engine/feedback/rule.hpp"

namespace bullpen::engine {
namespace {

class JottoRule final : public FeedbackRule {
 public:
  JottoRule()
      : FeedbackRule({.name = "jotto",
                      .title = "Jotto",
                      .how_to_reply = "Reply with the number of common letters, or with win.",
                      .unchanged_by_relabelling = true}) {}

  int reply_count(int length) const override { return length + 2; }

  Reply score(const Code& secret, const Code& guess, int length) const override {
    const auto [bulls, common] = count_matches(secret, guess, length);
    return bulls == length ? kWin : length + 1 - common;
  }

  std::string text(Reply reply, const Feedback& feedback) const override {
    return reply == kWin ? "win" : std::to_string(feedback.common_letters(reply));
  }

  std::optional<Reply> parse(std::string_view text, const Feedback& feedback) const override {
    if (text == "win") return kWin;
    const auto common = parse_count(text, feedback.length());
    return common ? std::optional<Reply>(feedback.length() + 1 - *common) : std::nullopt;
  }

  std::string notation(int length) const override {
    return "a count of common letters from 0 to " + std::to_string(length);
  }

  std::string spoken(Reply reply, const Feedback& feedback) const override {
    return std::to_string(feedback.common_letters(reply)) + " in common";
  }

  output::Record fields(Reply reply, const Feedback& feedback) const override {
    return {{"common", feedback.common_letters(reply)}};
  }
};

}  // namespace

const FeedbackRule& jotto_rule() {
  static const JottoRule rule;
  return rule;
}

int Feedback::common_letters(Reply reply) const { return reply == kWin ? length_ : length_ + 1 - reply; }

}  // namespace bullpen::engine
