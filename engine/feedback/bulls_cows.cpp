// Bulls (in the right place) and cows (in a wrong one), or Mastermind's black and white pegs. Replies are
// numbered by falling bulls, then by rising cows.
#include <algorithm>

#include "engine/feedback/marks.hpp"
#include "engine/feedback/rule.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"

namespace bullpen::engine {
namespace {

using Text = std::u32string_view;

bool holds(Text set, char32_t symbol) { return set.find(symbol) != Text::npos; }
bool is_digit(char32_t symbol) { return symbol >= '0' && symbol <= '9'; }

// "B" counts the bulls in 1B2C, but the cows in 1A2B and, as balls beside strikes, in 1S2B.
enum class Label { bulls, cows, letter_a, letter_b };

std::optional<Label> label_of(Text word) {
  const auto is = [&](std::initializer_list<Text> names) {
    return std::ranges::find(names, word) != names.end();
  };
  // A Russian keyboard has letters that look like A, B and C.
  if (is({U"a", U"а", U"s", U"h"})) return Label::letter_a;
  if (is({U"b", U"в"})) return Label::letter_b;
  if (is({U"+", U"б", U"bull", U"bulls", U"black", U"blacks", U"r", U"red", U"reds", U"strike", U"strikes",
          U"hit", U"hits"}) ||
      word.starts_with(U"бык"))
    return Label::bulls;
  if (is({U"-", U"−", U"–", U"c", U"с", U"w", U"к", U"cow", U"cows", U"white", U"whites", U"ball", U"balls",
          U"blow", U"blows"}) ||
      word.starts_with(U"коров")) {
    return Label::cows;
  }
  return std::nullopt;
}

struct Tokens {
  std::vector<int> counts;
  std::vector<Label> labels;
  std::string order;  // 'n' for each count and 'l' for each label
};

std::optional<Tokens> tokens_of(Text text) {
  Tokens tokens;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end) {
    const auto same_kind = is_digit(text[start]) ? is_digit : io::is_letter;
    for (end = start + 1; same_kind(text[start]) && end < text.size() && same_kind(text[end]);) ++end;
    const Text word = text.substr(start, end - start);
    if (is_digit(word[0])) {
      if (word.size() > 2) return std::nullopt;
      tokens.counts.push_back(std::stoi(io::to_utf8(word)));
      tokens.order += 'n';
    } else if (const auto label = label_of(word)) {
      const bool joins_a_pair =
          word == U"-" && tokens.order == "n" && is_digit(text[start - 1]) && end < text.size();
      if (joins_a_pair) continue;
      tokens.labels.push_back(*label);
      tokens.order += 'l';
    } else if (!holds(U" \t,:/", word[0]) && word != U"and" && word != U"и") {
      return std::nullopt;
    }
  }
  return tokens;
}

// A row of Mastermind's pegs, such as BBW or BW--. Some editions have red pegs in place of the black ones.
std::optional<BullsAndCows> pegs_of(Text text) {
  const char32_t bull = holds(text, 'r') ? 'r' : 'b';
  if (text.empty() || text.find_first_not_of(std::u32string(U"w-._ ") + bull) != Text::npos)
    return std::nullopt;
  return BullsAndCows{static_cast<int>(std::ranges::count(text, bull)),
                      static_cast<int>(std::ranges::count(text, 'w'))};
}

std::optional<BullsAndCows> bulls_and_cows_of(Text text) {
  if (text == U"none" || text == U"out") return BullsAndCows{0, 0};
  if (const auto pegs = pegs_of(text)) return pegs;
  const auto tokens = tokens_of(text);
  if (!tokens) return std::nullopt;
  const auto& [counts, labels, order] = *tokens;
  if (order == "nn") return BullsAndCows{counts[0], counts[1]};
  if (order == "nl" || order == "ln") {
    if (labels[0] == Label::letter_b) return std::nullopt;
    return labels[0] == Label::cows ? BullsAndCows{0, counts[0]} : BullsAndCows{counts[0], 0};
  }
  if (order != "nlnl" && order != "lnln") return std::nullopt;
  const auto in_order = [](Label bulls, Label cows) {
    return (cows == Label::cows && bulls != Label::cows) ||
           (bulls == Label::letter_a && cows == Label::letter_b);
  };
  if (in_order(labels[0], labels[1])) return BullsAndCows{counts[0], counts[1]};
  if (in_order(labels[1], labels[0])) return BullsAndCows{counts[1], counts[0]};
  return std::nullopt;
}

class BullsCowsRule final : public FeedbackRule {
 public:
  BullsCowsRule()
      : FeedbackRule({.name = "bulls-cows",
                      .title = "Bulls and Cows",
                      .how_to_reply = "Reply with bulls (in the right place), then cows (in a wrong one): 1 "
                                      "2, or 1A2B, 1B2C, +1 -2.",
                      .unchanged_by_relabelling = true,
                      .has_anagram_groups = true}) {}

  int reply_count(int length) const override { return first_reply_with_misses(length + 1); }

  Reply score(const Code& secret, const Code& guess, int length) const override {
    const auto [bulls, common] = count_matches(secret, guess, length);
    return first_reply_with_misses(length - bulls) + common - bulls;
  }

  // c + 1 replies have bulls + cows = c, and those with c below `least_common` cannot occur.
  int possible_replies(int length, int least_common) const override {
    return reply_count(length) - least_common * (least_common + 1) / 2;
  }

  std::string text(Reply reply, const Feedback& feedback) const override {
    const auto [bulls, cows] = feedback.bulls_and_cows(reply);
    return std::to_string(bulls) + ',' + std::to_string(cows);
  }

  std::optional<Reply> parse(std::string_view text, const Feedback& feedback) const override {
    const auto pair = io::split(text, ',');
    if (pair.size() != 2) return std::nullopt;
    const auto bulls = parse_count(pair[0], feedback.length());
    const auto cows = parse_count(pair[1], feedback.length());
    return bulls && cows ? feedback.reply_for({*bulls, *cows}) : std::nullopt;
  }

  // Also "1 2", "1A2B", "1B2C", "1S2B", "BWW", "1б2к", "+1 -2" and "1 bull 2 cows". "2B" alone is unclear,
  // and so no reply.
  std::optional<Reply> parse_typed(std::string_view text, const Feedback& feedback) const override {
    const auto marks = bulls_and_cows_of(io::to_code_points(text));
    return marks ? feedback.reply_for(*marks) : std::nullopt;
  }

  std::string notation(int length) const override {
    return "BULLS,COWS, at most " + std::to_string(length) + " together and never " +
           std::to_string(length - 1) + ",1";
  }

  std::string spoken(Reply reply, const Feedback& feedback) const override {
    const auto [bulls, cows] = feedback.bulls_and_cows(reply);
    return io::counted(bulls, "bull", "bulls") + ", " + io::counted(cows, "cow", "cows");
  }

  output::Record fields(Reply reply, const Feedback& feedback) const override {
    const auto [bulls, cows] = feedback.bulls_and_cows(reply);
    return {{"bulls", bulls}, {"cows", cows}};
  }
};

}  // namespace

const FeedbackRule& bulls_cows_rule() {
  static const BullsCowsRule rule;
  return rule;
}

std::optional<Reply> Feedback::reply_for(BullsAndCows marks) const {
  const int misses = length_ - marks.bulls;
  if (marks.bulls < 0 || marks.cows < 0 || marks.cows > misses || (misses == 1 && marks.cows == 1))
    return std::nullopt;
  return first_reply_with_misses(misses) + marks.cows;
}

BullsAndCows Feedback::bulls_and_cows(Reply reply) const {
  int misses = 0;
  while (first_reply_with_misses(misses + 1) <= reply) ++misses;
  return {length_ - misses, reply - first_reply_with_misses(misses)};
}

}  // namespace bullpen::engine
