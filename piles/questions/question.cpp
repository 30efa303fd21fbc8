#include "piles/questions/question.hpp"

#include <fmt/format.h>

#include "expression/tokens.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "piles/pile_game.hpp"
#include "piles/rules/formula.hpp"

namespace bullpen::piles {
namespace {

using expression::Expression;
using expression::Node;
using expression::Operation;

constexpr std::int64_t kEndless = INT32_MAX;

void read_take(Text text, Question& question) {
  std::vector<std::string> words = io::split_words(io::fold_case(expression::plain_signs(text.text)));
  if (!words.empty() && (words[0] == "smallest" || words[0] == "largest")) {
    question.how_many = words.size() == 2 ? io::parse_integer(words[1]).value_or(0) : 0;
    if (question.how_many < 1)
      text.refuse(fmt::format("'{0}' needs a positive number after it, as in '{0} 2'", words[0]));
    words[1] = "N";
  }
  text.text = io::join(words, " ");
  question.take = static_cast<Take>(
      parse_choice(text, {"all", "min", "max", "min max", "smallest N", "largest N", "count", "sum",
                          "product", "winner", "winning moves", "sequence", "class"}));
}

// S, or else the only thing that there is to collect.
Expression default_value(const Question& question) {
  const std::vector<std::string>& names = question.starts.scope().variables;
  if (std::ranges::count(names, "S") > 0) return Expression::parse("S", question.scope);
  if (question.starts.ranges().size() == 1 || names.size() == 1)
    return Expression::parse(names.front(), question.scope);
  question.place.refuse(fmt::format(
      "question {} has no S to collect; give it a value, or take 'winner', 'winning moves' or 'count'",
      io::in_quotes(question.id)));
}

// The plies that a part of a formula looks ahead.
std::int64_t horizon_of(const Question& question, const Expression& formula, std::int32_t index,
                        Reach& reach) {
  if (index < 0) return 0;
  const Node& node = formula.nodes()[index];
  const std::int64_t inside = std::max(horizon_of(question, formula, node.left, reach),
                                       horizon_of(question, formula, node.right, reach));
  const auto predicate = static_cast<Predicate>(node.value);
  if (node.operation != Operation::call) return inside;
  if (predicate == Predicate::score || predicate == Predicate::outcome_class) return kEndless;
  if (predicate > Predicate::moves_to_loss)
    return std::min(kEndless, inside + (looks_after_moves(predicate) ? 1 : 0));
  std::int64_t plies = kEndless;
  if (const auto k = constant_k(formula, node); k && *k < kEndless / 4) {
    plies = 2 * *k - (side_of(predicate) == Winner::first) + (predicate == Predicate::moves_to_loss) +
            (!is_about_any_play(predicate) && (question.has_two_readings || question.counts_own_moves));
  }
  if (is_about_any_play(predicate)) reach.longest_play = std::max(reach.longest_play, plies);
  return std::max(inside, plies);
}

void check_nesting(const Question& question, const Expression& formula, std::int32_t index,
                   bool is_after_move) {
  if (index < 0) return;
  const Node& node = formula.nodes()[index];
  const bool is_call = node.operation == Operation::call;
  const auto predicate = static_cast<Predicate>(node.value);
  if (!is_after_move &&
      (is_call ? predicate >= Predicate::just_won
               : node.operation == Operation::variable && node.value == question.move_variable))
    question.place.refuse(
        "'move', just_won() and just_lost() are about the last move, so they go inside some_move(…) or "
        "every_move(…)");
  if (is_after_move && is_call && predicate == Predicate::outcome_class)
    question.place.refuse("'class' is that of a start, so it cannot go inside some_move(…) or every_move(…)");
  for (const std::int32_t operand : {node.left, node.right})
    check_nesting(question, formula, operand, is_after_move || (is_call && looks_after_moves(predicate)));
}

// Names that the rule file has given to other things keep their meaning.
void add_names_of_moves(Question& question, const std::vector<MoveRule>& moves) {
  expression::Scope& scope = question.scope;
  const auto is_free = [&](const std::string& name) {
    return expression::is_free_name(name) && std::ranges::count(scope.variables, name) == 0 &&
           std::ranges::none_of(scope.constants,
                                [&](const auto& constant) { return constant.first == name; });
  };
  scope.variables.resize(question.starts.ranges().size() + question.starts.width());
  question.move_variable = std::ssize(scope.variables);
  scope.variables.emplace_back(is_free("move") ? "move" : "");
  for (std::size_t i = 0; i < moves.size(); ++i) {
    if (is_free(moves[i].name)) scope.constants.emplace_back(moves[i].name, i + 1);
  }
}

}  // namespace

std::vector<std::size_t> Question::variables_of_pile(std::size_t pile) const {
  const std::size_t own = starts.ranges().size() + pile;
  std::vector<std::size_t> found = {own};
  for (std::size_t range = 0; range < starts.ranges().size(); ++range) {
    if (scope.variables[range] == scope.variables[own]) found.push_back(range);
  }
  return found;
}

std::optional<std::int64_t> constant_k(const Expression& formula, const Node& call) {
  if (call.operation != Operation::call || call.left < 0) return std::nullopt;
  const Node& k = formula.nodes()[formula.nodes()[call.left].left];
  return k.operation == Operation::constant ? std::optional(k.value) : std::nullopt;
}

bool asks_for_class(const Question& question) {
  bool asks = question.take == Take::outcome_class;
  for_each_predicate(
      question, [&](Predicate predicate, const Node*) { asks |= predicate == Predicate::outcome_class; });
  return asks;
}

void check_against(const Game& game, const Question& question) {
  if (asks_for_class(question) && !is_partizan(game))
    question.place.refuse(
        "'class' needs moves that only one 'player' has; here, ask first_wins() or second_wins()");
  for_each_predicate(question, [&](Predicate predicate, const Node* k) {
    const std::string& name = question.scope.functions[static_cast<int>(predicate)].name;
    if (predicate == Predicate::score && !game.is_scoring())
      question.place.refuse("score() needs a [[move]] that has a 'score'");
    if (k != nullptr || predicate >= Predicate::just_won)
      refuse_if_scoring(game, fmt::format("{}({}) in question {}", name, k != nullptr ? "k" : "",
                                          io::in_quotes(question.id)));
  });
}

Reach reach_of(const Question& question) {
  Reach reach;
  std::int64_t horizon = question.takes_numbers() ? 0 : kEndless;
  for (const Expression* formula : {&question.where, &question.value})
    horizon = std::max(horizon, horizon_of(question, *formula, formula->root(), reach));
  reach.horizon = horizon == kEndless ? std::nullopt : std::optional(horizon);
  return reach;
}

Question compile_question(const QuestionText& text, Starts starts, const std::vector<MoveRule>& moves) {
  Question question{.id = text.id.text, .starts = std::move(starts), .place = text.where.value_or(text.id)};
  question.scope = question.starts.scope();
  question.text = compile_text(text.text, question.scope);
  add_names_of_moves(question, moves);
  question.scope.functions = {{"first_wins", 0, 1, true},
                              {"second_wins", 0, 1, true},
                              {"draw", 0, 0, true},
                              {"first_can_win", 1, 1, true},
                              {"second_can_win", 1, 1, true},
                              {"moves_to_loss", 1, 1, false},
                              {"grundy", 0, 0, false},
                              {"score", 0, 0, false},
                              {"class", 0, 0, false, {std::begin(kClassNames), std::end(kClassNames)}},
                              {"some_move", 1, 1, true},
                              {"every_move", 1, 1, true},
                              {"just_won", 0, 0, true},
                              {"just_lost", 0, 0, true}};
  if (text.take) read_take(*text.take, question);
  if (text.where) question.where = parse_condition(*text.where, question.scope);
  if (text.value) {
    question.value = parse_number(*text.value, question.scope);
  } else if (question.takes_numbers() && question.take != Take::count) {
    question.value = default_value(question);
  }
  for (const Expression* formula : {&question.where, &question.value})
    check_nesting(question, *formula, formula->root(), false);
  for_each_predicate(question, [&](Predicate, const Node* k) {
    if (k != nullptr && k->operation == Operation::constant && k->value < 1)
      question.place.refuse(fmt::format("moves are counted from 1, so k cannot be {}", k->value));
  });
  return question;
}

std::vector<Question> compile_questions(const RuleText& text, const Rules& rules) {
  std::vector<Question> questions;
  std::optional<Starts> shared;
  for (const QuestionText& written : text.questions) {
    if (written.starts.start.empty() && written.starts.ranges.empty() && written.starts.open.empty()) {
      if (!shared) shared.emplace(text.starts, rules);
      questions.push_back(compile_question(written, *shared, rules.moves));
    } else {
      StartsText own = text.starts;
      own.override_with(written.starts);
      questions.push_back(compile_question(written, Starts(own, rules), rules.moves));
    }
    Question& question = questions.back();
    question.number = questions.size();
    question.counts_own_moves = rules.counts_own_moves;
    for_each_predicate(question, [&](Predicate predicate, const Node* k) {
      question.has_two_readings |= rules.can_loser_end() && k != nullptr && !is_about_any_play(predicate);
      question.counts_any_play |= k != nullptr && is_about_any_play(predicate);
    });
  }
  return questions;
}

}  // namespace bullpen::piles
