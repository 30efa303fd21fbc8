#include "engine/feedback/feedback.hpp"

#include <algorithm>

#include "engine/feedback/rule.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {

#define BULLPEN_DECLARATION(name) const FeedbackRule& name##_rule();
BULLPEN_FOR_EACH_FEEDBACK_RULE(BULLPEN_DECLARATION)

namespace {

const std::vector<const FeedbackRule*>& all_rules() {
#define BULLPEN_ENTRY(name) &name##_rule(),
  static const std::vector<const FeedbackRule*> rules = {BULLPEN_FOR_EACH_FEEDBACK_RULE(BULLPEN_ENTRY)};
  return rules;
}

}  // namespace

const std::vector<std::string>& feedback_names() {
  static const std::vector<std::string> names =
      io::texts_of(all_rules(), [](const FeedbackRule* rule) { return rule->traits.name; });
  return names;
}

FeedbackKind feedback_kind(std::string_view name) {
  const std::vector<std::string>& names = feedback_names();
  const auto match = std::ranges::find(names, name);
  if (match == names.end())
    throw InputError("--feedback takes one of " + io::join(names, ", ") + ", not " + io::in_quotes(name));
  return static_cast<FeedbackKind>(match - names.begin());
}

Feedback::Feedback(FeedbackKind kind, int length)
    : kind_(kind), length_(length), rule_(all_rules().at(static_cast<std::size_t>(kind))) {}

int Feedback::reply_count() const { return rule_->reply_count(length_); }

Reply Feedback::score(const Code& secret, const Code& guess) const {
  return rule_->score(secret, guess, length_);
}

std::string Feedback::text(Reply reply) const { return rule_->text(reply, *this); }

std::optional<Reply> Feedback::parse(std::string_view text) const { return rule_->parse(text, *this); }

std::optional<Reply> Feedback::parse_typed(std::string_view text) const {
  if (const std::optional<Reply> plain = parse(text)) return plain;
  std::u32string points = io::to_code_points(text);
  std::transform(points.begin(), points.end(), points.begin(), io::narrow);
  const std::string folded = io::fold_case(io::trim(io::to_utf8(points)));
  return folded == "win" ? kWin : rule_->parse_typed(folded, *this);
}

std::optional<Reply> Feedback::parse_reply_alone(std::string_view text) const {
  if (const auto reply = parse_typed(text)) return reply;
  const std::u32string points = io::to_code_points(text);
  return points.size() == 2 ? parse_typed(io::to_utf8(std::u32string{points[0], ',', points[1]}))
                            : std::nullopt;
}

std::string Feedback::notation() const { return rule_->notation(length_); }

std::optional<int> parse_count(std::string_view text, int most) {
  const auto count = io::parse_integer(io::trim(text));
  if (!count || *count < 0 || *count > most) return std::nullopt;
  return static_cast<int>(*count);
}

}  // namespace bullpen::engine
