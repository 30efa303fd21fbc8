// Black pegs alone. A reply is the number of positions that are no bulls.
#include "engine/feedback/marks.hpp"
#include "engine/feedback/rule.hpp"
#include "io/strings.hpp"

namespace bullpen::engine {
namespace {

class BullsRule final : public FeedbackRule {
 public:
  BullsRule()
      : FeedbackRule({.name = "bulls",
                      .title = "Bulls alone",
                      .how_to_reply = "Reply with the number of bulls (in the right place).",
                      .unchanged_by_relabelling = true}) {}

  int reply_count(int length) const override { return length + 1; }

  Reply score(const Code& secret, const Code& guess, int length) const override {
    return length - count_matches(secret, guess, length).bulls;
  }

  std::string text(Reply reply, const Feedback& feedback) const override {
    return std::to_string(feedback.length() - reply);
  }

  std::optional<Reply> parse(std::string_view text, const Feedback& feedback) const override {
    const auto bulls = parse_count(text, feedback.length());
    return bulls ? std::optional<Reply>(feedback.length() - *bulls) : std::nullopt;
  }

  std::string notation(int length) const override {
    return "a count of bulls from 0 to " + std::to_string(length);
  }

  std::string spoken(Reply reply, const Feedback& feedback) const override {
    return io::counted(feedback.length() - reply, "bull", "bulls");
  }

  output::Record fields(Reply reply, const Feedback& feedback) const override {
    return {{"bulls", feedback.length() - reply}};
  }
};

}  // namespace

const FeedbackRule& bulls_rule() {
  static const BullsRule rule;
  return rule;
}

}  // namespace bullpen::engine
