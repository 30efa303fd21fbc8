#include "piles/questions/answers.hpp"

#include <fmt/format.h>

#include "io/strings.hpp"
#include "piles/questions/collector.hpp"
#include "piles/questions/matcher.hpp"
#include "piles/reporting_control.hpp"
#include "piles/solve.hpp"
#include "piles/wording/phrases.hpp"

namespace bullpen::piles {
namespace {

// Whether the answer is the first few values on the way up the question's one range.
bool is_settled_early(const Question& question) {
  return (question.take == Take::min || question.take == Take::smallest) &&
         question.starts.ranges().size() == 1 &&
         question.value.nodes() ==
             std::vector{expression::Node{.operation = expression::Operation::variable}};
}

void list_starts(const Question& question, const Solution& solution, Matcher& matcher, Answer& answer,
                 const RunControl& control) {
  constexpr std::size_t kBytesEach = 300;
  for (const Start& start : question.starts.sorted(control, kBytesEach)) {
    if (!matcher.match(start)) continue;
    if (question.take == Take::winner) {
      answer.winners.push_back(solution.outcome(start.position()).winner);
      if (answer.winners.back() == Winner::unknown) throw Undecided();
      continue;
    }
    const auto moves = winning_moves(solution, start.position());
    if (!moves) throw Undecided();
    for (const Option& move : *moves)
      answer.positions.emplace_back(move.to.begin(), move.to.begin() + solution.game().shown_width());
  }
  std::sort(answer.positions.begin(), answer.positions.end());
  answer.positions.erase(std::unique(answer.positions.begin(), answer.positions.end()),
                         answer.positions.end());
}

Answer one_reading(const Question& question, const Solution& solution, bool counts_own_moves,
                   const RunControl& control) {
  Matcher matcher(question, solution, counts_own_moves, control);
  Answer answer;
  try {
    if (question.takes_numbers()) {
      Collector collector(question, control);
      const std::int64_t enough = is_settled_early(question) ? question.how_many : INT64_MAX;
      matcher.for_each_match([&](const Start&, std::int64_t value) {
        collector.add(value);
        return collector.count() < enough;
      });
      answer.numbers = collector.finish();
    } else {
      list_starts(question, solution, matcher, answer, control);
    }
  } catch (const Undecided&) {
    return {.is_known = false};
  }
  return answer;
}

// Empty if the other way to count moves gives the same answer.
std::string other_reading_note(const Question& question, const Answer& answer, const Solution& solution,
                               Language language, const RunControl& control) {
  std::string text = in_language<const char*>(language, "another one", "другой");
  try {
    const Answer other = one_reading(question, solution, !question.counts_own_moves, control);
    if (!other.is_known || other.values(solution.game()) == answer.values(solution.game())) return {};
    if (other.numbers.size() + other.winners.size() + other.positions.size() <= 20)
      text = other.text(solution.game(), language);
  } catch (const InputError&) {
    // It overflows, which the reading that was asked for does not.
  }
  return phrase(
      language,
      "With count = \"{}\", the other way to count moves when the loser ends the game, the answer is: {}.",
      "При другом способе счёта ходов в партиях, которые заканчивает проигравший (count = \"{}\"), ответ: "
      "{}.",
      question.counts_own_moves ? "plies" : "own moves", text);
}

std::string notes(const Question& question, const Answer& answer, const Solution& solution, Language language,
                  const RunControl& control) {
  std::vector<std::string> found;
  for (const Range& range : question.starts.ranges()) {
    if (!range.is_open) continue;
    found.push_back(
        is_settled_early(question) && std::ssize(answer.numbers) == question.how_many
            ? phrase(
                  language,
                  "The range is open: {} was searched up to {}, and larger values cannot change this answer.",
                  "Значения {} проверены до {} включительно; бо́льшие значения этот ответ не изменят.",
                  range.name, range.most)
            : phrase(
                  language,
                  "The range is open: {} was searched only up to {}, and larger values may change this "
                  "answer.",
                  "Значения {} проверены только до {} включительно; бо́льшие значения могут изменить ответ.",
                  range.name, range.most));
  }
  if (question.has_two_readings)
    found.push_back(other_reading_note(question, answer, solution, language, control));
  std::erase(found, "");
  return io::join(found, " ");
}

}  // namespace

output::Value Answer::values(const Game& game) const {
  if (!is_known) return {};
  output::List list(numbers.begin(), numbers.end());
  for (const Winner winner : winners) list.emplace_back(to_string(winner));
  for (const Position& position : positions) list.push_back(game.position_value(position));
  return list;
}

std::string Answer::text(const Game& game, Language language) const {
  if (!is_known) return winner_name(Winner::unknown, language);
  std::vector<std::string> items;
  for (const std::int64_t number : numbers) items.push_back(std::to_string(number));
  for (const Winner winner : winners) items.push_back(winner_name(winner, language));
  for (const Position& position : positions) items.push_back(game.position_text(position));
  return items.empty() ? in_language<const char*>(language, "none", "таких нет") : io::join(items, ", ");
}

Answers answer_questions(const Game& game, const std::vector<Question>& questions,
                         const AskSettings& settings, const RunControl& control) {
  std::vector<Starts> starts;
  Goal goal{.horizon = 0, .max_positions = settings.max_positions};
  for (const Question& question : questions) {
    if (std::count(starts.begin(), starts.end(), question.starts) == 0) starts.push_back(question.starts);
    const Reach reach = reach_of(question);
    goal.horizon = goal.horizon && reach.horizon ? std::max(goal.horizon, reach.horizon) : std::nullopt;
    goal.longest_play = std::max(goal.longest_play, reach.longest_play);
  }
  goal.is_enough = [&](const Solution& so_far) {
    return std::all_of(questions.begin(), questions.end(), [&](const Question& question) {
      return one_reading(question, so_far, question.counts_own_moves, control).is_known &&
             (!question.has_two_readings ||
              one_reading(question, so_far, !question.counts_own_moves, control).is_known);
    });
  };

  Answers result{solve(game, starts, goal, control)};
  const ReportingControl reporting(control);
  for (const Question& question : questions) {
    Answer answer = one_reading(question, *result.solution, question.counts_own_moves, reporting);
    if (answer.is_known)
      answer.note = notes(question, answer, *result.solution, settings.language, reporting);
    result.answers.push_back(std::move(answer));
  }
  return result;
}

}  // namespace bullpen::piles
