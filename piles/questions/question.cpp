#include "piles/questions/question.hpp"

#include <fmt/format.h>

#include "expression/tokens.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "piles/rules/formula.hpp"

namespace bullpen::piles {
namespace {

using expression::Expression;
using expression::Node;
using expression::Operation;

constexpr std::int64_t kEndless = INT32_MAX;

void read_take(Text text, Question& question) {
  std::vector<std::string> words;
  const std::string plain = io::fold_case(expression::plain_signs(text.text));
  for (const std::string_view word : io::split(plain, ' ')) {
    if (!word.empty()) words.emplace_back(word);
  }
  if (!words.empty() && (words[0] == "smallest" || words[0] == "largest")) {
    question.how_many = words.size() == 2 ? io::parse_integer(words[1]).value_or(0) : 0;
    if (question.how_many < 1)
      text.refuse(fmt::format("'{0}' needs a positive number after it, as in '{0} 2'", words[0]));
    words[1] = "N";
  }
  text.text = io::join(words, " ");
  question.take =
      static_cast<Take>(parse_choice(text, {"all", "min", "max", "min max", "smallest N", "largest N",
                                            "count", "sum", "product", "winner", "winning moves"}));
}

// S, or else the only thing that there is to collect.
Expression default_value(const Question& question) {
  const std::vector<std::string>& names = question.scope.variables;
  if (std::count(names.begin(), names.end(), "S") > 0) return Expression::parse("S", question.scope);
  if (question.starts.ranges().size() == 1 || names.size() == 1)
    return Expression::parse(names.front(), question.scope);
  question.place.refuse(fmt::format(
      "question {} has no S to collect; give it a value, or take 'winner', 'winning moves' or 'count'",
      io::in_quotes(question.id)));
}

}  // namespace

Reach reach_of(const Question& question) {
  Reach reach;
  std::int64_t horizon = question.takes_numbers() ? 0 : kEndless;
  for_each_predicate(question, [&](Predicate predicate, const Node* k) {
    std::int64_t plies = kEndless;
    if (k != nullptr && k->operation == Operation::constant && k->value < kEndless / 4) {
      plies = 2 * k->value - (side_of(predicate) == Winner::first) + (predicate == Predicate::moves_to_loss) +
              (!is_about_any_play(predicate) && (question.has_two_readings || question.counts_own_moves));
    }
    horizon = std::max(horizon, plies);
    if (is_about_any_play(predicate)) reach.longest_play = std::max(reach.longest_play, plies);
  });
  reach.horizon = horizon == kEndless ? std::nullopt : std::optional(horizon);
  return reach;
}

Question compile_question(const QuestionText& text, Starts starts) {
  Question question{.id = text.id.text, .starts = std::move(starts), .place = text.where.value_or(text.id)};
  question.scope = question.starts.scope();
  question.scope.functions = {{"first_wins", 0, 1, true},     {"second_wins", 0, 1, true},
                              {"draw", 0, 0, true},           {"first_can_win", 1, 1, true},
                              {"second_can_win", 1, 1, true}, {"moves_to_loss", 1, 1, false}};
  if (text.take) read_take(*text.take, question);
  if (text.where) question.where = parse_condition(*text.where, question.scope);
  if (text.value) {
    question.value = parse_number(*text.value, question.scope);
  } else if (question.takes_numbers() && question.take != Take::count) {
    question.value = default_value(question);
  }
  for_each_predicate(question, [&](Predicate, const Node* k) {
    if (k != nullptr && k->operation == Operation::constant && k->value < 1)
      question.place.refuse(fmt::format("moves are counted from 1, so k cannot be {}", k->value));
  });
  return question;
}

std::vector<Question> compile_questions(const RuleText& text, const Rules& rules) {
  const bool counts_own_moves = text.count && parse_choice(*text.count, {"plies", "own moves"}) == 1;
  const bool loser_can_end = !rules.last_mover_wins.is_constant() || rules.last_mover_wins.evaluate() == 0;
  std::vector<Question> questions;
  std::optional<Starts> shared;
  for (const QuestionText& written : text.questions) {
    if (written.starts.start.empty() && written.starts.ranges.empty() && written.starts.open.empty()) {
      if (!shared) shared.emplace(text.starts, rules);
      questions.push_back(compile_question(written, *shared));
    } else {
      StartsText own = text.starts;
      own.override_with(written.starts);
      questions.push_back(compile_question(written, Starts(own, rules)));
    }
    Question& question = questions.back();
    question.counts_own_moves = counts_own_moves;
    for_each_predicate(question, [&](Predicate predicate, const Node* k) {
      question.has_two_readings |= loser_can_end && k != nullptr && !is_about_any_play(predicate);
    });
  }
  return questions;
}

}  // namespace bullpen::piles
