#include "piles/wording/python_program.hpp"

#include <fmt/ranges.h>

#include "io/strings.hpp"
#include "output/json.hpp"
#include "piles/explore.hpp"
#include "piles/phrase.hpp"
#include "piles/wording/marks.hpp"
#include "piles/wording/python_rules.hpp"

namespace bullpen::piles {
namespace {

using expression::Node;
using expression::Operation;
using Names = std::vector<std::string>;

// Python takes a few seconds for this many, and its own stack serves about this deep a recursion.
constexpr std::size_t kMostPositionsInPython = 300'000;
constexpr std::int64_t kMostPliesInPython = 250;
constexpr std::int64_t kMostPliesWithoutCache = 4;

class ProgramWriter {
 public:
  ProgramWriter(const PileGame& game, const Answers& answers, bool counts_own_moves, Language language,
                const RunControl& control)
      : game_(game),
        rules_(game.rules()),
        python_(rules_),
        starts_(answers.searched),
        counts_own_moves_(counts_own_moves),
        language_(language),
        control_(control),
        may_be_stuck_(may_be_stuck(rules_, starts_, control)) {}

  void add(const Question& question, const Starts& starts, const Answer& answer);
  std::string text();

 private:
  // A start in terms of the ranges, and the loops over them.
  struct Loops {
    Names variables;  // of the question's scope
    std::string start;
    std::string text;
    std::string is_live;  // if the game is over at some starts
  };
  Loops loops_over(const Starts& starts);
  std::string call(const Question& question, const expression::Expression& formula, const Node& node,
                   const std::string& start);
  std::string forced_win(Winner side, std::int64_t k, const std::string& position);
  std::string function(std::string_view name, bool has_plies, const std::string& comment,
                       std::string_view if_won, std::string_view if_lost, std::string_view rest,
                       bool is_cached);
  // "*p", the arguments for one of the positions that `moves` lists.
  std::string next() const { return python_.names().size() == 1 ? "p" : "*p"; }

  const PileGame& game_;
  const Rules& rules_;
  PythonRules python_;
  const std::vector<Starts>& starts_;
  const bool counts_own_moves_;
  const Language language_;
  const RunControl& control_;
  const bool may_be_stuck_;
  std::int64_t forced_plies_ = 0;
  std::int64_t played_plies_ = 0;
  bool asks_who_wins_ = false;
  std::string prints_;
};

ProgramWriter::Loops ProgramWriter::loops_over(const Starts& starts) {
  Loops loops;
  std::int64_t ended = 1;
  for (const Range& range : starts.ranges()) {
    const bool is_capital = range.name.size() == 1 && range.name[0] >= 'A' && range.name[0] <= 'Z';
    const std::string& name = loops.variables.emplace_back(
        is_capital ? range.name : fmt::format("S{}", loops.variables.size() + 1));
    loops.text += !range.list.empty() ? fmt::format(" for {} in [{}]", name, fmt::join(range.list, ", "))
                                      : fmt::format(" for {} in range({}, {}{})", name, range.least,
                                                    static_cast<__int128_t>(range.most) + 1,
                                                    range.step == 1 ? "" : fmt::format(", {}", range.step));
    ended *= range.size();
  }
  if (ended > std::int64_t{kMostPositionsInPython}) refuse_program("it has too many starts");
  Names start;
  Names piles;
  for (const expression::Expression& pile : starts.formulas()) {
    start.push_back(python_.text(pile, loops.variables));
    piles.push_back(pile.nodes().size() == 1 ? start.back() : "(" + start.back() + ")");
  }
  starts.for_each_run(control_, [&](const StartRun& run) { return (ended -= run.length) > 0; });
  if (ended > 0) loops.is_live = "not (" + python_.text(rules_.end, piles) + ")";
  std::ranges::copy(piles, std::back_inserter(loops.variables));
  std::ranges::copy(python_.first_memory(), std::back_inserter(start));
  loops.start = io::join(start, ", ");
  return loops;
}

std::string ProgramWriter::forced_win(Winner side, std::int64_t k, const std::string& position) {
  const std::int64_t plies = Mark{side, k}.rank();
  forced_plies_ = std::max(forced_plies_, plies);
  // A start is won without a move only where a player is stuck, or where the loser's last move is not
  // counted.
  const bool may_be_sooner =
      k > 1 || (counts_own_moves_ && side == Winner::second) ||
      ((may_be_stuck_ || position == next()) && (counts_own_moves_ || side == Winner::second));
  const std::string within = fmt::format("wins_in({}, {})", position, plies);
  return may_be_sooner ? fmt::format("({} and not wins_in({}, {}))", within, position, plies - 2) : within;
}

std::string ProgramWriter::call(const Question& question, const expression::Expression& formula,
                                const Node& node, const std::string& start) {
  const auto predicate = static_cast<Predicate>(node.value);
  if (predicate == Predicate::draw || predicate > Predicate::moves_to_loss)
    refuse_program(fmt::format("question {} uses {}", io::in_quotes(question.id),
                               question.scope.functions[node.value].name));
  if (node.left < 0) {
    asks_who_wins_ = true;
    return fmt::format(fmt::runtime(predicate == Predicate::first_wins ? "wins({})" : "(not wins({}))"),
                       start);
  }
  const std::optional<std::int64_t> k = constant_k(formula, node);
  if (!k || *k > kMostPliesInPython / 2) refuse_program("its number of moves is no small fixed number");
  if (predicate == Predicate::moves_to_loss) {
    const std::string shown = rules_.has_memory() ? fmt::format("p[:{}]", rules_.pile_count()) : "p";
    return fmt::format("len({{{} for p in moves({}) if {}}})", shown, start,
                       forced_win(Winner::second, *k, next()));
  }
  if (!is_about_any_play(predicate)) return forced_win(side_of(predicate), *k, start);
  const std::int64_t plies = Mark{side_of(predicate), *k}.rank();
  played_plies_ = std::max(played_plies_, plies);
  return fmt::format("can_win({}, {})", start, plies);
}

void ProgramWriter::add(const Question& question, const Starts& starts, const Answer& answer) {
  if (!answer.is_known || !answer.is_settled)
    refuse_program(fmt::format("the answer to question {} is not settled", io::in_quotes(question.id)));
  if (question.take == Take::outcome_class) refuse_program("the players have different moves");
  const Loops loops = loops_over(starts);
  const auto text = [&](const expression::Expression& formula) {
    return python_.text(formula, loops.variables, -1, [&](const Node& node) {
      return node.operation == Operation::call ? call(question, formula, node, loops.start) : "";
    });
  };
  std::string where =
      question.where.is_constant() && question.where.evaluate() != 0 ? "" : text(question.where);
  if (question.where.nodes().back().operation == Operation::call && where.starts_with('('))
    where = where.substr(1, where.size() - 2);
  std::string tail =
      starts.ranges().empty() && !(where + loops.is_live).empty() ? " for _ in [0]" : loops.text;
  for (const std::string& condition : {loops.is_live, where})
    tail += condition.empty() ? "" : " if " + condition;

  const bool is_by_start = question.take == Take::winner || question.take == Take::sequence;
  std::string item = question.take == Take::count ? "1"
                     : question.takes_numbers()   ? text(question.value)
                                                  : "";
  if (question.takes_numbers() && question.value.nodes().back().operation == Operation::is_prime)
    item = "int(" + item + ")";
  asks_who_wins_ |= !question.takes_numbers();
  if (question.take == Take::winner)
    item = fmt::format("'{}' if wins({}) else '{}'", winner_name(Winner::first, language_), loops.start,
                       winner_name(Winner::second, language_));
  if (question.take == Take::winning_moves) {
    item = !rules_.has_memory()       ? "p"
           : rules_.pile_count() == 1 ? "p[0]"
                                      : fmt::format("p[:{}]", rules_.pile_count());
    tail += fmt::format(" for p in moves({}) if not wins({})", loops.start, next());
  }
  if (is_by_start && !starts.are_listed()) {
    Position last;
    starts.for_each_position(control_, [&](PositionView start) {
      if (is_before(start, last)) refuse_program("its starts are not in the order of their ranges");
      last.assign(start.begin(), start.end());
    });
  }
  const bool ascends = starts.ranges().size() == 1 && !starts.are_listed() && item == loops.variables[0];
  const std::string list = question.take == Take::winning_moves ? fmt::format("sorted({{{}{}}})", item, tail)
                           : is_by_start || ascends || question.take == Take::count
                               ? "[" + item + tail + "]"
                               : "sorted(" + item + tail + ")";
  // In the order of Take. Python's own min and sum would fail, or give 0, where there are no values.
  constexpr const char* kTakes[] = {"*v",        "min(v)", "max(v)", "min(v), max(v)", "*v[:{0}]",
                                    "*v[-{0}:]", "len(v)", "sum(v)", "prod(v)"};
  const bool has_own_form = question.take <= Take::product && !answer.numbers.empty();
  prints_ += fmt::format("v = {}\nprint({}, {})\n", list, output::to_json(io::printable(question.id) + ":"),
                         fmt::format(fmt::runtime(kTakes[has_own_form ? static_cast<int>(question.take) : 0]),
                                     question.how_many));
}

// `if_won` and `if_lost` are its values where the game is over, and the last mover has won or lost.
std::string ProgramWriter::function(std::string_view name, bool has_plies, const std::string& comment,
                                    std::string_view if_won, std::string_view if_lost, std::string_view rest,
                                    bool is_cached) {
  const Names& names = python_.names();
  const std::string all = io::join(names, ", ");
  std::string text = fmt::format("# {}\n{}def {}({}{}):\n", comment, is_cached ? "@lru_cache(None)\n" : "",
                                 name, all, has_plies ? ", m" : "");
  if (!rules_.end.is_constant() || rules_.end.evaluate() != 0) {
    const expression::Expression& wins = rules_.last_mover_wins;
    const std::string end = python_.text(rules_.end, names);
    if (!wins.is_constant())
      text +=
          fmt::format("    if {} and not ({}): return {}\n",
                      rules_.end.nodes().back().operation == Operation::logical_or ? "(" + end + ")" : end,
                      python_.text(wins, names), if_lost);
    text += fmt::format("    if {}: return {}\n", end,
                        wins.is_constant() && wins.evaluate() == 0 ? if_lost : if_won);
  }
  if (may_be_stuck_)
    text += fmt::format("    if not moves({}): return {}\n", all, rules_.is_misere ? if_lost : if_won);
  return text + fmt::format(fmt::runtime(rest), all, next()) + "\n";
}

std::string ProgramWriter::text() {
  std::string functions = python_.moves_function() + "\n";
  if (forced_plies_ > 0) {
    functions += function(
        "wins_in", true,
        phrase(language_,
               "Whether the player who would make move m, counting both sides, can force a win by then.",
               "Может ли игрок, чей ход будет m-м по общему счёту, к этому ходу гарантированно выиграть."),
        "m % 2 == 0", "m % 2 == 1",
        fmt::format("    if m {}: return False\n    after = (wins_in({{1}}, m - 1) for p in moves({{0}}))\n  "
                    "  return any(after) if m % 2 == 1 else all(after)\n",
                    counts_own_moves_ ? "< 0" : "== 0"),
        forced_plies_ > kMostPliesWithoutCache);
  }
  if (played_plies_ > 0) {
    functions +=
        function("can_win", true,
                 phrase(language_, "Whether some play, mistakes allowed, is won by move m exactly.",
                        "Есть ли партия, пусть и с ошибками, которую выигрывают ровно m-м ходом."),
                 "m == 0", "False", "    return m > 0 and any(can_win({1}, m - 1) for p in moves({0}))\n",
                 played_plies_ > kMostPliesWithoutCache);
  }
  if (asks_who_wins_) {
    std::vector<Starts> closed;
    for (const Starts& some : starts_) closed.push_back(some.closed());
    const std::optional<Exploration> found = explore(game_, closed, kMostPositionsInPython, control_);
    if (!found) refuse_program("too many positions can arise");
    if (!found->longest_play) refuse_program("a position can repeat, so play need not end");
    if (found->longest_play > kMostPliesInPython)
      refuse_program("a play can be too long for Python's recursion");
    functions += function(
        "wins", false, phrase(language_, "Whether the player to move wins.", "Выигрывает ли тот, чей ход."),
        "False", "True", "    return any(not wins({1}) for p in moves({0}))\n", true);
  }
  std::string head =
      functions.find("@lru_cache") != std::string::npos ? "from functools import lru_cache\n" : "";
  if (prints_.find("prod(v))\n") != std::string::npos) head += "from math import prod\n";
  head += python_.preamble();
  return head + (head.empty() ? "" : "\n") + functions + prints_;
}

}  // namespace

std::string python_program(const std::vector<Question>& questions, const Answers& answers, Language language,
                           const RunControl& control) {
  const auto* game = dynamic_cast<const PileGame*>(&answers.solution->game());
  if (game == nullptr) refuse_program("it is no game on piles");
  ProgramWriter writer(*game, answers, questions.at(0).counts_own_moves, language, control);
  for (std::size_t index = 0; index < questions.size(); ++index)
    writer.add(questions[index], answers.searched[index], answers.answers[index]);
  return writer.text();
}

}  // namespace bullpen::piles
