#include <fmt/ranges.h>

#include "io/strings.hpp"
#include "piles/rules/typeset.hpp"
#include "piles/wording/problem_statement.hpp"
#include "piles/wording/rule_words.hpp"

namespace bullpen::piles {
namespace {

using expression::Node;
using expression::Operation;
using Clauses = std::vector<std::string>;

// "Within k moves and no sooner" is two conditions, as the exam states it. `first` is who moves first there.
Clauses predicate_clauses(Predicate predicate, std::optional<std::int64_t> k, Winner first,
                          Language language) {
  if (predicate == Predicate::draw)
    return {phrase(language, "neither player has a winning strategy",
                   "ни у одного из игроков нет выигрышной стратегии")};
  const bool moves_first = side_of(predicate) == Winner::first;
  const Winner side = moves_first ? first : opponent(first);
  const std::string deadline =
      k == 2 && !moves_first ? phrase(language, "with his first or second move", "первым или вторым ходом")
      : k == 2 || is_about_any_play(predicate) ? with_move(*k, language)
                                               : by_move(k.value_or(1), language);
  const auto say = [&](std::string_view english, std::string_view russian) {
    return phrase(language, english, russian, player(side, language), player_genitive(side, language),
                  player(opponent(side), language), player_genitive(opponent(side), language), deadline,
                  k > 1 ? by_move(*k - 1, language) : "");
  };
  if (!k) return {say("{0} has a winning strategy", "у {1} есть выигрышная стратегия")};
  if (moves_first && *k == 1) return {say("{0} can win {4}", "{0} может выиграть {4}")};
  if (predicate == Predicate::second_can_win && *k == 1)
    return {say("{0} can win {4} after an unlucky first move by {2}",
                "{0} может выиграть {4} после неудачного первого хода {3}")};
  if (is_about_any_play(predicate)) {
    return {say("{0} wins {4} in some play, mistakes allowed",
                "возможна партия (пусть и с ошибками игроков), в которой {0} выигрывает {4}")};
  }
  if (*k == 1) {
    return {say("{2} cannot win at once, and {0} can win {4} whatever {2} does",
                "{2} не может выиграть за один ход, но при любом ходе {3} {0} может выиграть {4}")};
  }
  const std::string can = say("{0} has a strategy that wins {4}, however {2} plays",
                              "у {1} есть стратегия, позволяющая выиграть {4} при любой игре {3}");
  if (moves_first && *k == 2) return {say("{0} cannot win {5}", "{0} не может выиграть {5}"), can};
  return {can, say("{0} has no strategy that is sure to win {5}",
                   "у {1} нет стратегии, позволяющей гарантированно выиграть {5}")};
}

std::string class_clause(OutcomeClass which, Language language) {
  if (which == OutcomeClass::next)
    return phrase(language, "whoever starts wins", "выигрывает тот, кто начинает");
  if (which == OutcomeClass::previous)
    return phrase(language, "whoever starts loses", "проигрывает тот, кто начинает");
  return phrase(language, "{} wins, whoever starts", "выигрывает {}, кто бы ни начинал",
                player(which == OutcomeClass::left ? Winner::first : Winner::second, language));
}

// The numbers of "S == 22 or S == 21", for the variable of the first range. Empty for any other condition.
std::vector<std::int64_t> named_values(const std::vector<Node>& nodes, std::int32_t index) {
  const Node& node = nodes[index];
  if (node.operation == Operation::equal && nodes[node.left] == Node{.operation = Operation::variable} &&
      nodes[node.right].operation == Operation::constant)
    return {nodes[node.right].value};
  if (node.operation != Operation::logical_or) return {};
  std::vector<std::int64_t> left = named_values(nodes, node.left);
  const std::vector<std::int64_t> right = named_values(nodes, node.right);
  if (left.empty() || right.empty()) return {};
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

// For a question with an answer for each of a few starts: their values, in the order of the answer.
std::vector<std::int64_t> values_asked(const Question& question) {
  constexpr std::int64_t kMostNamed = 12;
  const std::vector<Range>& ranges = question.starts.ranges();
  if (ranges.size() != 1 || ranges[0].is_open ||
      (question.takes_numbers() && question.take != Take::sequence))
    return {};
  std::vector<std::int64_t> values = named_values(question.where.nodes(), question.where.root());
  if (question.where.is_constant() && question.where.evaluate() != 0 &&
      (ranges[0].size() <= kMostNamed || !ranges[0].list.empty())) {
    for (std::int64_t place = 0; place < ranges[0].size(); ++place) values.push_back(ranges[0].at(place));
  }
  return question.starts.sorted_values(std::move(values));
}

class Condition {
 public:
  Condition(const Question& question, const Rules* rules, Language language)
      : question_(question), language_(language) {
    if (rules != nullptr) words_.emplace(*rules, language);
  }

  // Those that must all hold, after so many plies.
  Clauses all_of(std::int32_t index, int plies) {
    const Node& node = nodes_[index];
    if (node.operation == Operation::logical_and) {
      Clauses both = all_of(node.left, plies);
      for (std::string& clause : all_of(node.right, plies)) both.push_back(std::move(clause));
      return both;
    }
    const auto predicate = static_cast<Predicate>(node.value);
    if (node.operation != Operation::call || predicate >= Predicate::moves_to_loss ||
        (node.left >= 0 && !constant_k(node)))
      return {single(index, plies)};
    Clauses clauses = predicate_clauses(predicate, constant_k(node), mover(plies), language_);
    if (plies > 0 && constant_k(node))
      clauses.back() += say(" (counting moves from there)", " (если считать ходы с этого момента)");
    return clauses;
  }

  std::string legend() const { return words_ ? words_->explain_letters() : ""; }

 private:
  template <class... Arguments>
  std::string say(std::string_view english, std::string_view russian, const Arguments&... arguments) const {
    return phrase(language_, english, russian, arguments...);
  }

  static Winner mover(int plies) { return plies % 2 == 0 ? Winner::first : Winner::second; }
  std::optional<std::int64_t> constant_k(const Node& call) const {
    return piles::constant_k(question_.where, call);
  }
  static bool is_call(const Node& node, Predicate predicate) {
    return node.operation == Operation::call && static_cast<Predicate>(node.value) == predicate;
  }
  bool tests_move(const Node& node) const {
    return (node.operation == Operation::equal || node.operation == Operation::not_equal) &&
           nodes_[node.left].operation == Operation::variable &&
           nodes_[node.left].value == question_.move_variable &&
           nodes_[node.right].operation == Operation::constant;
  }

  std::string joined(std::int32_t index, int plies, bool in_brackets = false) {
    const Clauses clauses = all_of(index, plies);
    const std::string text = io::join(clauses, say(", and ", ", и при этом "));
    return in_brackets && clauses.size() > 1 ? "(" + text + ")" : text;
  }

  std::string any_of(std::int32_t index, int plies) {
    const Node& node = nodes_[index];
    if (node.operation != Operation::logical_or) return joined(index, plies, true);
    const std::string left = any_of(node.left, plies);
    return left + say(" or ", " или ") + any_of(node.right, plies);
  }

  std::string after_moves(const Node& call, int plies) {
    std::int32_t inside = nodes_[call.left].left;
    const std::string who = player_genitive(mover(plies), language_);
    std::string which;
    const bool is_some = is_call(call, Predicate::some_move);
    if (const Node& both = nodes_[inside];
        is_some && both.operation == Operation::logical_and && tests_move(nodes_[both.left])) {
      const std::int64_t number = nodes_[nodes_[both.left].right].value;
      which = nodes_[both.left].operation == Operation::equal
                  ? say(" of kind {}", " № {}", number)
                  : say(", not of kind {},", ", отличный от хода № {}", number);
      inside = both.right;
    }
    if (is_call(nodes_[inside], Predicate::just_won) || is_call(nodes_[inside], Predicate::just_lost)) {
      const std::string result = is_call(nodes_[inside], Predicate::just_won)
                                     ? say("wins at once", "сразу приносит ему победу")
                                     : say("loses at once", "сразу приводит его к поражению");
      return is_some ? say("{} has a move{} that {}", "у {} есть ход{}, который {}", who, which, result)
                     : say("every move of {} {}", "любой ход {} {}", who, result);
    }
    const std::string rest = joined(inside, plies + 1, true);
    return is_some
               ? say("{} has a move{} after which {}", "у {} есть ход{}, после которого {}", who, which, rest)
               : say("whatever move {} makes, {}", "при любом ходе {} {}", who, rest);
  }

  std::string single(std::int32_t index, int plies) {
    const Node& node = nodes_[index];
    if (const auto values = named_values(nodes_, index);
        values.size() > 1 && plies == 0 && !question_.starts.ranges().empty())
      return fmt::format("{} = {}", question_.starts.ranges()[0].name, fmt::join(values, ", "));
    if (node.operation == Operation::logical_or) {
      const std::string either = any_of(index, plies);
      return index == question_.where.root() ? either : "(" + either + ")";
    }
    if (node.operation == Operation::logical_not)
      return say("it is not so that ({})", "неверно, что ({})", joined(node.left, plies));
    if (is_call(node, Predicate::some_move) || is_call(node, Predicate::every_move))
      return after_moves(node, plies);
    if (is_call(node, Predicate::just_won))
      return say("{} has won", "{} выигрывает", player(mover(plies + 1), language_));
    if (is_call(node, Predicate::just_lost))
      return say("{} has lost", "{} проигрывает", player(mover(plies + 1), language_));
    if (tests_move(node))
      return say("that move is {}of kind {}", "это {}ход № {}",
                 node.operation == Operation::equal ? "" : say("not ", "не "), nodes_[node.right].value);
    if (node.operation >= Operation::equal && is_call(nodes_[node.left], Predicate::outcome_class))
      return (node.operation == Operation::equal ? "" : say("it is not so that ", "неверно, что ")) +
             class_clause(static_cast<OutcomeClass>(nodes_[node.right].value), language_);
    const std::string formula = typeset(question_.where, question_.scope, language_, index);
    if (node.operation >= Operation::equal && is_call(nodes_[node.left], Predicate::score))
      return say("the lead of {} with best play{}", "перевес {} при правильной игре{}",
                 player_genitive(mover(plies), language_), formula.substr(formula.find(')') + 1));
    if (node.operation >= Operation::equal && is_call(nodes_[node.left], Predicate::grundy))
      return say("the nim value of the position{}", "число Шпрага — Гранди позиции{}",
                 formula.substr(formula.find(')') + 1));
    if (node.operation >= Operation::equal && is_call(nodes_[node.left], Predicate::moves_to_loss) &&
        constant_k(nodes_[node.left])) {
      return say(
          "t{0}, where t is the number of positions that {2} can move to at once and from which he can force "
          "a win {1}, but no sooner",
          "t{0}, где t — число позиций, перейдя в которые первым ходом, {2} может гарантированно выиграть "
          "{1}, но не раньше",
          formula.substr(formula.find(')') + 1), by_move(*constant_k(nodes_[node.left]) + 1, language_),
          player(mover(plies), language_));
    }
    return words_ ? words_->condition(question_, index) : formula;
  }

  const Question& question_;
  const Language language_;
  const std::vector<Node>& nodes_ = question_.where.nodes();
  std::optional<RuleWords> words_;
};

// `one` is the condition as it follows one value, and `many` as it follows several.
std::string request(const Question& question, Language language, const std::string& one,
                    const std::string& many) {
  const std::vector<Node>& nodes = question.value.nodes();
  const auto is_just = [&](Predicate predicate) {
    return nodes.size() == 1 && nodes[0].operation == Operation::call &&
           static_cast<Predicate>(nodes[0].value) == predicate;
  };
  const std::string value =
      is_just(Predicate::grundy)
          ? phrase(language, "the start's nim value", "числа Шпрага — Гранди начальной позиции")
      : is_just(Predicate::score)
          ? phrase(language, "the first player's lead with best play", "перевеса Пети при правильной игре")
          : typeset(question.value, question.scope, language);
  const std::vector<Range>& ranges = question.starts.ranges();
  const std::vector<std::int64_t> named = values_asked(question);
  // Which starts a question for each of them is about.
  const std::string each =
      !named.empty()       ? phrase(language, " for {} = {}", " при {} = {}", ranges[0].name,
                                    fmt::format("{}", fmt::join(named, ", ")))
      : ranges.size() == 1 ? phrase(language, " for each {}", " при каждом {}", ranges[0].name)
      : ranges.empty()     ? ""
                           : phrase(language, " from each start", " в каждой начальной позиции");
  const auto say = [&](std::string_view english, std::string_view russian) {
    return phrase(language, english, russian, value, many, each);
  };
  const std::string only = many.empty() || !named.empty() ? ""
                                                          : say(" Take only the starts{1}.",
                                                                " Рассмотрите только начальные позиции{1}.");
  switch (question.take) {
    case Take::all:
      return say("Find all values of {0}{1}.", "Найдите все значения {0}{1}.");
    case Take::sequence:
      return say("Give the value of {0}{2}.", "Укажите значение {0}{2}.") + only;
    case Take::min_max:
      return say("Find the least and the greatest value of {0}{1}.",
                 "Найдите наименьшее и наибольшее значения {0}{1}.");
    case Take::sum:
      return say("Find the sum of all values of {0}{1}.", "Найдите сумму всех значений {0}{1}.");
    case Take::product:
      return say("Find the product of all values of {0}{1}.", "Найдите произведение всех значений {0}{1}.");
    case Take::count:
      if (ranges.size() != 1)
        return say("Count the starting positions{1}.", "Найдите количество начальных позиций{1}.");
      return phrase(language, "Count the values of {}{}.", "Найдите количество значений {}{}.",
                    ranges[0].name, many);
    case Take::winner:
      return (ranges.empty() ? say("Which player has a winning strategy?",
                                   "У кого из игроков есть выигрышная стратегия?")
                             : say("Who wins{2}?", "Кто выигрывает{2}?")) +
             only;
    case Take::outcome_class:
      return say("Who wins{2}: the first player whoever starts (L), the second (R), whoever starts (N), or "
                 "whoever does not (P)?",
                 "Кто выигрывает{2}: Петя, кто бы ни начинал (L), Ваня (R), тот, кто начинает (N), или его "
                 "противник (P)?") +
             only;
    case Take::winning_moves:
      if (ranges.size() == 1 && named.empty() && !many.empty())
        return phrase(
            language,
            "Find each {}, with the positions to which the first player can move from it so as to win,{}.",
            "Укажите вместе с позициями, в которые ведут выигрышные ходы Пети, все значения {}{}.",
            ranges[0].name, many);
      return say("To which positions can the first player move so as to win{2}?",
                 "В какие позиции может перейти Петя первым ходом, чтобы выиграть{2}?") +
             only;
    default:
      break;
  }
  const std::int64_t count = question.how_many;
  const std::string end = question.take == Take::min || question.take == Take::smallest
                              ? say("least", "наименьш")
                              : say("greatest", "наибольш");
  if (count == 1)
    return phrase(language, "Find the {} value of {}{}.", "Найдите {}ее значение {}{}.", end, value, one);
  return phrase(language, "Find the {0} {1} values of {3}{4}.", "Найдите {0} {1}{2} {3}{4}.",
                cardinal(count, language), end,
                russian_form(count, "ее значение", "их значения", "их значений"), value, many);
}

}  // namespace

std::string state_question(const Question& question, const Rules* rules, Language language) {
  if (!question.text.in(language).empty()) return question.text.in(language);
  Condition condition(question, rules, language);
  const bool has_where = !question.where.is_constant() || question.where.evaluate() == 0;
  const Clauses clauses = has_where ? condition.all_of(question.where.root(), 0) : Clauses();
  const bool is_list = clauses.size() > 1;
  const std::string tail =
      !is_list ? io::join(clauses, "")
               : (clauses.size() == 2 ? phrase(language, "both of these hold:", "верны оба утверждения:")
                                      : phrase(language, "all of these hold:", "верны все утверждения:")) +
                     fmt::format("\n{0}{1}", kBullet, io::join(clauses, fmt::format(";\n{}", kBullet)));
  const std::string text = request(
      question, language, has_where ? phrase(language, " for which {}", ", при котором {}", tail) : "",
      has_where ? phrase(language, " for which {}", ", при которых {}", tail) : "");
  const bool has_several = question.how_many > 1 || question.take == Take::all ||
                           question.take == Take::min_max ||
                           (question.take == Take::winning_moves && question.starts.ranges().empty());
  std::string after = condition.legend() + explain_signs(text, language);
  if (has_several)
    after +=
        phrase(language, " List them in ascending order.", " В ответе запишите их в порядке возрастания.");
  if (is_list && !after.empty()) after[0] = '\n';
  return text + after;
}

bool names_its_starts(const Question& question) {
  return question.text == OwnText() && !values_asked(question).empty();
}

std::string question_name(const Question& question) {
  const bool is_for_programs =
      question.id.find_first_not_of("abcdefghijklmnopqrstuvwxyz_- ") == std::string::npos &&
      question.id.size() > 1;
  return is_for_programs ? std::to_string(question.number) : io::printable(question.id);
}

std::string question_title(const Question& question, Language language) {
  return phrase(language, "Question {}.", "Задание {}.", question_name(question));
}

}  // namespace bullpen::piles
