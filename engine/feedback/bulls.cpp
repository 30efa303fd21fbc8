// Black pegs alone. A reply is the number of positions that are no bulls.
#include "engine/feedback/marks.hpp"
#include "engine/feedback/rule.hpp"
#include "engine/table/highway_config.hpp"
#include "io/strings.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/feedback/bulls.cpp"
#include <hwy/foreach_target.h>

#include "engine/feedback/matches-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace bullpen::engine::HWY_NAMESPACE {

void score_bulls(const GuessPlanes& planes, const Code& secret, std::size_t first, std::size_t count,
                 std::uint8_t* replies) {
  const int length = planes.feedback().length();
  score_by_matches(planes, secret, first, count, replies, [length](Bytes bulls, Bytes /*common*/) HWY_ATTR {
    return hn::Sub(splat(length), bulls);
  });
}

}  // namespace bullpen::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bullpen::engine {
namespace {

HWY_EXPORT(score_bulls);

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

  void score_many(const GuessPlanes& planes, const Code& secret, std::size_t first, std::size_t count,
                  std::uint8_t* low, std::uint8_t* /*high*/) const override {
    HWY_DYNAMIC_DISPATCH(score_bulls)(planes, secret, first, count, low);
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
#endif
