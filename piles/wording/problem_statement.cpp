#include "piles/wording/problem_statement.hpp"

#include "expression/printer.hpp"
#include "io/strings.hpp"
#include "piles/wording/formulas.hpp"
#include "piles/wording/phrases.hpp"

namespace bullpen::piles {
namespace {

using expression::Expression;

// The number in a text that is `before`, a number, `after`.
std::optional<std::int64_t> number_in(std::string_view text, std::string_view before,
                                      std::string_view after = "") {
  if (!text.starts_with(before) || !text.substr(before.size()).ends_with(after)) return std::nullopt;
  return io::parse_integer(text.substr(before.size(), text.size() - before.size() - after.size()));
}

// The usual forms are recognised by their standard spelling.
class Writer {
 public:
  Writer(const Rules& rules, Language language)
      : rules_(rules), language_(language), scope_(rules.move_scope()), is_single_(rules.pile_count() == 1) {}

  std::string opening() const {
    const std::string names = io::join(rules_.scope.variables, ", ");
    const std::int64_t count = std::ssize(rules_.scope.variables);
    std::string board;
    if (rules_.is_signed) {
      board = is_single_
                  ? say("A position is a whole number {}.", "Позиция в игре — целое число {}.", names)
                  : say("A position is the whole numbers ({}).", "Позиция в игре — целые числа ({}).", names);
    } else if (is_single_) {
      board = say("There is a pile of stones.", "На столе лежит куча камней.");
      if (names_piles_)
        board += say(" Call their number {}.", " Обозначим число камней в ней через {}.", names);
    } else {
      board = say("There are {0} piles of stones; the position ({2}) gives their sizes.",
                  "На столе {3} {0} {1} камней; позиция ({2}) — это числа камней в них.", count,
                  russian_form(count, "куча", "кучи", "куч"), names, count < 5 ? "лежат" : "лежит");
    }
    return board + say(" Two players move in turn. In one move a player may:",
                       " Петя и Ваня ходят по очереди, начинает Петя. За один ход можно:");
  }

  std::string move(const MoveRule& rule) {
    bool guard_is_told = false;
    std::string text = rule.each ? each_move(rule, guard_is_told) : set_move(rule);
    if (rule.k)
      text += say(", where {} ≤ k ≤ {}", ", где {} ≤ k ≤ {}", formula(rule.k->least), formula(rule.k->most));
    if (const auto& guard = rule.when ? rule.when : rule.when_k; guard && !guard_is_told)
      text += say(", if {}", ", если {}", formula(*guard));
    if (rule.once)
      text += say(" (this move can be made only once in a game, by either player)",
                  " (такой ход можно сделать только один раз за игру — один на двоих)");
    return text;
  }

  std::vector<std::string> closing() {
    const std::string ending = end();
    std::vector<std::string> sentences;
    if (rules_.legal)
      sentences.push_back(say("A move is allowed only if after it {}.",
                              "Ход разрешён, только если после него {}.", condition(*rules_.legal)));
    if (names_other_)
      sentences.insert(sentences.begin(), say("Here other is the total of the other piles.",
                                              "Здесь other — сумма по остальным кучам."));
    if (names_x_)
      sentences.insert(sentences.begin(),
                       say("Here x is the size, before the move, of the pile that changes.",
                           "Здесь x — число камней в изменяемой куче до хода."));
    if (subtracts_ && !rules_.is_signed)
      sentences.push_back(say("A pile cannot give more stones than it has.",
                              "Нельзя убрать из кучи больше камней, чем в ней есть."));
    if (rules_.no_repeat == NoRepeat::opponent)
      sentences.push_back(say("A player may not repeat the move that his opponent has just made.",
                              "Нельзя повторять ход, который только что сделал противник."));
    if (rules_.no_repeat == NoRepeat::own)
      sentences.push_back(
          say("A player may not repeat his own last move.", "Нельзя повторять свой предыдущий ход."));
    if (!ending.empty()) sentences.push_back(ending);
    if (ending.empty() || subtracts_ || rules_.legal || rules_.has_memory() ||
        std::any_of(rules_.moves.begin(), rules_.moves.end(),
                    [](const MoveRule& rule) { return rule.when || rule.k; })) {
      sentences.push_back(
          rules_.is_misere
              ? say("A player who cannot move wins.", "Игрок, который не может сделать ход, выигрывает.")
              : say("A player who cannot move loses.", "Игрок, который не может сделать ход, проигрывает."));
    }
    return sentences;
  }

  std::string start(const Starts& starts, const RunControl& control) const {
    std::vector<std::string> piles;
    for (const Expression& pile : starts.formulas())
      piles.push_back(typeset(to_text(pile, starts.scope()), language_));
    std::string text = say("The game starts from {}", "Начальная позиция — {}",
                           is_single_ ? piles[0] : "(" + io::join(piles, ", ") + ")");
    if (is_single_ && !rules_.is_signed) {
      const Expression& pile = starts.formulas()[0];
      text = say(
          "At the start the pile has {}", "В начале игры в куче {}",
          pile.is_constant() ? stones(pile.evaluate(), language_) : say("{} stones", "{} камней", piles[0]));
    }
    std::vector<std::string> bounds;
    std::int64_t ended = 1;
    for (const Range& range : starts.ranges()) {
      bounds.push_back(typeset(range.is_open
                                   ? fmt::format("{} >= {}", range.name, range.least)
                                   : fmt::format("{} <= {} <= {}", range.least, range.name, range.most),
                               language_));
      if (range.step > 1) bounds.back() += say(" in steps of {}", " с шагом {}", range.step);
      ended *= range.size();
    }
    starts.for_each_run(control, [&](const StartRun& run) { return (ended -= run.length) > 0; });
    if (!bounds.empty()) text += say(", where {}", ", где {}", io::join(bounds, ", "));
    return text + (ended == 0 ? "."
                              : say("; positions in which the game is already over do not count.",
                                    "; позиции, в которых игра уже окончена, не рассматриваются."));
  }

 private:
  template <class... Arguments>
  std::string say(std::string_view english, std::string_view russian, const Arguments&... arguments) const {
    return phrase(language_, english, russian, arguments...);
  }

  // Notes the names that the text then has to introduce.
  std::string formula(const Expression& value) {
    for (std::size_t pile = 0; pile < rules_.pile_count(); ++pile) names_piles_ |= value.uses(pile);
    names_x_ |= value.uses(rules_.pile_count() + kX);
    names_other_ |= value.uses(rules_.pile_count() + kOther);
    return typeset(to_text(value, scope_), language_);
  }

  std::string set_move(const MoveRule& rule) {
    if (rule.set.empty()) return say("pass", "пропустить ход");
    const std::string changes = assignments_text(rules_, rule, "k");
    names_piles_ = true;
    subtracts_ |= changes.find('-') != std::string::npos;
    return say("change the position so: {}", "изменить позицию так: {}", typeset(changes, language_));
  }

  std::string each_move(const MoveRule& rule, bool& guard_is_told) {
    const std::string text = to_text(*rule.each, scope_);
    subtracts_ |= text.find('-') != std::string::npos;
    if (rules_.is_signed)
      return say("replace one of the numbers, x, with {}", "заменить одно из чисел, x, на {}",
                 typeset(text, language_));
    const auto pile = [&](const char* one, const char* any) {
      return is_single_ ? say("the pile", one) : say("one of the piles", any);
    };
    const auto amount = [&](std::string_view sign) -> std::string {
      if (const auto number = number_in(text, sign); number > 0) return stones(*number, language_);
      return text == std::string(sign) + "k" ? say("k stones", "k камней") : "";
    };
    const auto times = [&](std::int64_t number) {
      return say("by {}", "в {} {}", number, russian_form(number, "раз", "раза", "раз"));
    };
    const std::string inside = pile("куче", "одной из куч");
    if (!amount("x + ").empty())
      return say("add {0} to {1}", "добавить в {1} {0}", amount("x + "), pile("кучу", "одну из куч"));
    if (!amount("x - ").empty())
      return say("take {0} from {1}", "убрать из {1} {0}", amount("x - "), pile("кучи", "одной из куч"));
    if (text == "x + other" && rules_.pile_count() == 2)
      return say("add to one pile as many stones as the other has",
                 "добавить в одну из куч столько камней, сколько их в другой");
    if (const auto factor = number_in(text, "x * "); factor > 1)
      return say("multiply {} {}", "увеличить число камней в {} {}", inside, times(*factor));
    const auto down = number_in(text, "x // ");
    if (const auto divisor = down ? down : number_in(text, "ceil_div(x, ", ")"); divisor > 1) {
      guard_is_told = rule.when && number_in(to_text(*rule.when, scope_), "x % ", " == 0") == divisor;
      return say("divide {} {}", "уменьшить число камней в {} {}", inside, times(*divisor)) +
             (guard_is_told ? say(", if it divides evenly", ", если оно делится нацело")
              : down        ? say(", rounding down", " с округлением вниз")
                            : say(", rounding up", " с округлением вверх"));
    }
    names_x_ = true;
    return say("change the size of {} to {}", "сделать число камней в {} равным {}", inside,
               formula(*rule.each));
  }

  std::string condition(const Expression& test) {
    struct Relation {
      const char* sign;
      const char* english;
      const char* russian;
    };
    constexpr Relation kRelations[] = {{" >= ", "at least", "не меньше"},
                                       {" > ", "more than", "больше"},
                                       {" <= ", "at most", "не больше"},
                                       {" < ", "less than", "меньше"},
                                       {" == ", "exactly", "равно"}};
    if (rules_.is_signed) return formula(test);
    const std::string text = to_text(test, scope_);
    const std::string sum = io::join(rules_.scope.variables, " + ");
    const std::string total = is_single_ ? say("the number of stones", "число камней в куче")
                                         : say("the total number of stones", "общее число камней в кучах");
    for (const Relation& relation : kRelations) {
      if (const auto number = number_in(text, sum + relation.sign))
        return say("{} is {} {}", "{} {} {}", total, say(relation.english, relation.russian), *number);
    }
    return text == "is_prime(" + sum + ")" ? say("{} is a prime", "{} — простое", total) : formula(test);
  }

  std::string end() {
    if (rules_.end.is_constant() && rules_.end.evaluate() == 0) return {};
    const std::string when =
        say("The game ends as soon as {}. ",
            "Игра заканчивается, когда после очередного хода оказывается, что {}. ", condition(rules_.end));
    if (!rules_.last_mover_wins.is_constant()) {
      return when +
             say("The player who moved last wins if then {}; otherwise his opponent wins.",
                 "Если при этом {}, побеждает тот, кто сделал последний ход; иначе побеждает его противник.",
                 condition(rules_.last_mover_wins));
    }
    return when +
           (rules_.last_mover_wins.evaluate() != 0
                ? say("The player who moved last wins.", "Побеждает тот, кто сделал последний ход.")
                : say("The player who moved last loses.", "Тот, кто сделал последний ход, проигрывает."));
  }

  const Rules& rules_;
  const Language language_;
  const expression::Scope scope_;
  const bool is_single_;
  bool names_piles_ = false;
  bool names_x_ = false;
  bool names_other_ = false;
  bool subtracts_ = false;
};

}  // namespace

std::string state_starts(const Rules& rules, const Starts& starts, Language language,
                         const RunControl& control) {
  return Writer(rules, language).start(starts, control);
}

ProblemStatement state_problem(const Rules& rules, const std::vector<Question>& questions, Language language,
                               const RunControl& control) {
  Writer writer(rules, language);
  ProblemStatement statement;
  for (const MoveRule& rule : rules.moves) statement.moves.push_back(writer.move(rule));
  std::vector<std::string> closing = writer.closing();
  statement.opening = writer.opening();
  if (std::any_of(questions.begin(), questions.end(),
                  [](const Question& question) { return question.has_two_readings; })) {
    closing.push_back(
        questions[0].counts_own_moves
            ? phrase(
                  language,
                  "If the loser makes the last move, the winner counts as having won with his own last move.",
                  "Если последний ход делает проигравший, считается, что победитель выиграл своим последним "
                  "сделанным ходом.")
            : phrase(language,
                     "If the loser makes the last move, the winner counts as having won with the move that "
                     "he would have made next.",
                     "Если последний ход делает проигравший, считается, что победитель выиграл тем ходом, "
                     "который он сделал бы следующим."));
  }
  const bool share_start =
      !questions.empty() && std::all_of(questions.begin(), questions.end(), [&](const Question& question) {
        return question.starts == questions[0].starts;
      });
  if (share_start) closing.push_back(writer.start(questions[0].starts, control));
  statement.closing = io::join(closing, " ");
  for (const Question& question : questions) {
    statement.questions.push_back((share_start ? "" : writer.start(question.starts, control) + " ") +
                                  state_question(question, language));
  }
  return statement;
}

}  // namespace bullpen::piles
