#include "piles/wording/answer_check.hpp"

#include <fmt/ranges.h>

#include "expression/tokens.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "piles/wording/phrases.hpp"
#include "piles/wording/reasons.hpp"

namespace bullpen::piles {
namespace {

constexpr const char* kSeparators[] = {" ", ", ", ",", "; ", ";"};

// The answer's items, once for each way in which a pupil may write them.
std::vector<std::vector<std::string>> item_styles(const Game& game, const Answer& answer, Language language) {
  std::vector<std::vector<std::string>> styles = {answer.items(game, language)};
  if (styles[0].empty()) return {{answer.text(game, language)}};
  // The moves from each start may also follow its value.
  if (!answer.by_start.empty() && !answer.positions.empty()) {
    std::vector<std::string>& items = styles.emplace_back();
    for (const Answer& part : answer.by_start) {
      items.push_back(part.label.substr(part.label.rfind(' ') + 1));
      std::ranges::copy(part.items(game, language), std::back_inserter(items));
    }
  }
  constexpr std::array<std::string_view, 2> kEnglish[] = {{"first player", "second player"},
                                                          {"the first player", "the second player"},
                                                          {"the first", "the second"},
                                                          {"player 1", "player 2"}};
  constexpr std::array<std::string_view, 2> kRussian[] = {
      {"первый игрок", "второй игрок"}, {"первый", "второй"}, {"у Пети", "у Вани"}, {"игрок 1", "игрок 2"}};
  for (const auto& names : language == Language::english ? kEnglish : kRussian) {
    if (answer.winners.empty()) break;
    auto& items = styles.emplace_back();
    for (const Winner winner : answer.winners)
      items.push_back(winner < Winner::draw ? std::string(names[static_cast<int>(winner)])
                                            : winner_name(winner, language));
  }
  for (const char* separator : kSeparators) {
    if (answer.positions.empty()) break;
    std::vector<std::string> bare;
    std::vector<std::string> bracketed;
    for (const Position& position : answer.positions) {
      bare.push_back(fmt::format("{}", fmt::join(position, separator)));
      bracketed.push_back(position.size() > 1 ? "(" + bare.back() + ")" : bare.back());
    }
    styles.insert(styles.end(), {bare, bracketed});
  }
  return styles;
}

std::vector<std::string> typed_words(std::string_view typed) {
  return io::split_words(io::fold_case(expression::plain_signs(typed)), " \t,;()");
}

class Checker {
 public:
  Checker(const Game& game, const Question& question, Language language, const RunControl& control)
      : game_(game),
        question_(question),
        language_(language),
        control_(control),
        answers_(answer_questions(game, {question}, {}, control)) {}

  AnswerCheck check(const std::vector<std::string>& words) const {
    if (!answer_.is_known) throw answers_.solution->stop().value();
    if (!answer_.is_settled)
      return {.message =
                  say("The answer to this question is not settled.", "Ответ на это задание не установлен.")};
    const auto is_typed = [&](const std::string& spelling) { return typed_words(spelling) == words; };
    if (std::ranges::any_of(spellings(game_, answer_, language_), is_typed)) return right();
    if (question_.take == Take::winner) return check_winners(words);
    if (!question_.takes_numbers()) return wrong();
    std::vector<std::int64_t> numbers;
    for (const std::string& word : words) {
      if (const auto number = io::parse_integer(word)) numbers.push_back(*number);
    }
    if (numbers.size() < words.size()) {
      if (is_typed(say("none", "нет")) || is_typed(say("no", "таких нет")))
        return answer_.numbers.empty() ? right() : wrong();
      return {.message = say("Type whole numbers with spaces between them, or “none”.",
                             "Введите целые числа через пробел или слово «нет».")};
    }
    if (question_.take != Take::sequence && std::ranges::is_permutation(numbers, answer_.numbers))
      return {true, say("Right, though the values should be in ascending order.",
                        "Верно, но значения записывают в порядке возрастания.")};
    const bool names_starts =
        question_.starts.ranges().size() == 1 && question_.take <= Take::largest &&
        question_.value.nodes() == std::vector{expression::Node{expression::Operation::variable}};
    if (!names_starts) return wrong();
    for (const std::int64_t number : numbers) {
      if (std::ranges::count(answer_.numbers, number) == 0) return check_start(number);
    }
    return {.message = numbers.size() < answer_.numbers.size()
                           ? say("That meets the condition, but it is not the whole answer.",
                                 "Это подходит, но ответ неполный.")
                           : say("A value is repeated.", "Одно из значений повторяется.")};
  }

 private:
  template <class... Arguments>
  std::string say(std::string_view english, std::string_view russian, const Arguments&... arguments) const {
    return phrase(language_, english, russian, arguments...);
  }
  AnswerCheck right() const { return {true, say("Right.", "Верно.")}; }
  AnswerCheck wrong() const { return {false, say("That is not the answer.", "Неверно.")}; }

  // Where the pupil has named the loser, he plays that side.
  AnswerCheck check_winners(const std::vector<std::string>& words) const {
    AnswerCheck check = wrong();
    if (!question_.where.is_constant() || words.size() != answer_.winners.size()) return check;
    const std::vector<Start> starts = answers_.searched[0].sorted(control_, sizeof(Start));
    for (std::size_t i = 0; i < words.size() && !check.refutation; ++i) {
      const Winner loser = opponent(answer_.winners[i]);
      if (answer_.winners[i] == Winner::draw || words[i] != io::fold_case(winner_name(loser, language_)))
        continue;
      check.refutation = {starts[i].copy_position(), loser, 0,
                          say("You say that {} wins. Try it.", "Вы считаете, что выигрывает {}. Попробуйте.",
                              player(loser, language_))};
    }
    return check;
  }

  AnswerCheck check_start(std::int64_t value) const {
    const Range& range = question_.starts.ranges()[0];
    const std::string name = fmt::format("{} = {}", range.name, value);
    const bool is_in_range =
        range.is_open
            ? value >= range.least && (static_cast<__int128_t>(value) - range.least) % range.step == 0
            : range.place_of(value).has_value();
    const std::optional<Start> start = is_in_range ? question_.starts.at(value) : std::nullopt;
    if (!start)
      return {.message = say("{} is not among the starts.", "{} нет среди начальных позиций.", name)};
    Question own = question_;
    own.starts = question_.starts.only(value);
    own.take = Take::all;
    const Answers solved = answer_questions(game_, {own}, {}, control_);
    if (!solved.answers[0].is_known) throw solved.solution->stop().value();
    if (!solved.answers[0].numbers.empty()) {
      return {
          .message = say(
              "{} meets the condition, but it is not among the values that are asked for: look for a {} one.",
              "{} условию отвечает, но спрашивают не о нём: ищите {} значение.", name,
              question_.take == Take::min_max ? say("more extreme", "крайнее")
              : question_.take == Take::min || question_.take == Take::smallest ? say("smaller", "меньшее")
                                                                                : say("larger", "большее"))};
    }
    AnswerCheck check{.message = say("{} does not meet the condition.", "{} не отвечает условию.", name)};
    if (game_.is_scoring()) return check;
    Blackboard board(*solved.solution, own.counts_own_moves, language_, control_);
    check.refutation = refutation(*start, board.mark(start->position()));
    if (check.refutation->plies > 0 && check.refutation->side) board.define_marks(check.refutation->plies);
    Reasons(own, board).write(*start, name + ".");
    check.refutation->reason = board.take();
    return check;
  }

  Refutation refutation(const Start& start, Mark own) const {
    Refutation game{start.copy_position(), Winner::first, 0,
                    say("Play it out.", "Сыграйте из этой позиции.")};
    // Of several conditions, the exam puts the one about winning first.
    const expression::Node* node = &question_.where.nodes().back();
    while (node->operation == expression::Operation::logical_and) node = &question_.where.nodes()[node->left];
    const auto predicate = static_cast<Predicate>(node->value);
    if (node->operation != expression::Operation::call || predicate == Predicate::draw ||
        predicate > Predicate::second_can_win)
      return game;
    const Winner side = side_of(predicate);
    const Mark wanted{side,
                      std::min<std::int64_t>(constant_k(question_.where, *node).value_or(0), INT32_MAX)};
    const std::string who = player(side, language_);
    if (is_about_any_play(predicate)) {
      if (node != &question_.where.nodes().back() || wanted.moves == 0) return game;
      return {
          game.start, std::nullopt, wanted.rank(),
          say("Move for both players, so that {} wins {}.",
              "Ходите за обоих игроков так, чтобы {} выиграл {}.", who, with_move(wanted.moves, language_))};
    }
    if (own.winner == side && own.moves < wanted.moves) {
      return {game.start, opponent(side), wanted.rank(),
              say("You say that {} cannot win {}. Try to stop him.",
                  "Вы считаете, что {} не может выиграть {}. Попробуйте ему помешать.", who,
                  by_move(wanted.moves - 1, language_))};
    }
    if (own.winner == side && (wanted.moves == 0 || own == wanted)) return game;  // another condition fails
    if (wanted.moves == 0)
      return {game.start, side, 0,
              say("You say that {} wins. Try it.", "Вы считаете, что выигрывает {}. Попробуйте.", who)};
    return {game.start, side, wanted.rank() + (question_.counts_own_moves ? 1 : 0),
            say("You say that {} wins {}. Try it.", "Вы считаете, что {} выигрывает {}. Попробуйте.", who,
                by_move(wanted.moves, language_))};
  }

  const Game& game_;
  const Question& question_;
  const Language language_;
  const RunControl& control_;
  const Answers answers_;
  const Answer& answer_ = answers_.answers[0];
};

}  // namespace

std::set<std::string> spellings(const Game& game, const Answer& answer, Language language) {
  std::set<std::string> all;
  for (const std::vector<std::string>& items : item_styles(game, answer, language)) {
    for (const char* separator : kSeparators) all.insert(io::join(items, separator));
  }
  return all;
}

AnswerCheck check_answer(const Game& game, const Question& question, std::string_view typed,
                         Language language, const RunControl& control) {
  return Checker(game, question, language, control).check(typed_words(typed));
}

}  // namespace bullpen::piles
