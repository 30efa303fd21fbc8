#include "piles/wording/explanation.hpp"

#include "io/strings.hpp"
#include "piles/questions/matcher.hpp"
#include "piles/wording/overview.hpp"
#include "piles/wording/phrases.hpp"
#include "piles/wording/problem_statement.hpp"
#include "piles/wording/strategy_prose.hpp"

namespace bullpen::piles {
namespace {

constexpr std::size_t kMostExplained = 4;
constexpr std::size_t kMostListed = 30;

class Explainer {
 public:
  Explainer(const Question& question, const Answer& answer, const Solution& solution, Language language,
            const RunControl& control)
      : question_(question), answer_(answer), solution_(solution), language_(language), control_(control) {}

  std::string write(bool with_overview) {
    add(0, phrase(language_, "Question {}. {}", "Задание {}. {}", question_.id,
                  state_question(question_, language_)));
    if (with_overview) add_overview();
    if (answer_.is_known) add_starts();
    add(0, phrase(language_, "Answer: {}.", "Ответ: {}.", answer_.text(solution_.game(), language_)));
    if (!answer_.note.empty()) add(0, answer_.note);
    return io::join(lines_, "\n");
  }

 private:
  void add(int level, const std::string& line) {
    lines_.push_back(std::string(2 * static_cast<std::size_t>(level), ' ') + io::printable(line));
  }

  void add_overview() {
    const std::vector<std::string> groups = overview(solution_, question_.starts, language_, control_);
    if (!groups.empty())
      add(1, phrase(language_, "Working back from the end of the game:", "Разберём игру с конца:"));
    for (const std::string& line : groups) add(2, line);
  }

  // "S = 31, position (7, 31)"
  std::string name(const Start& start, bool is_brief) const {
    std::vector<std::string> parts;
    for (std::size_t index = 0; index < start.range_count; ++index) {
      parts.push_back(fmt::format("{} = {}", question_.starts.ranges()[index].name, start.values[index]));
    }
    const std::string position = solution_.game().position_text(start.position());
    if (is_brief) return start.range_count == 1 ? std::to_string(start.values[0]) : position;
    if (start.range_count != 1 || position != std::to_string(start.values[0])) {
      parts.push_back(phrase(language_, parts.empty() ? "Position {}" : "position {}",
                             parts.empty() ? "Позиция {}" : "позиция {}", position));
    }
    return io::join(parts, ", ");
  }

  void add_starts() {
    const Take take = question_.take;
    const bool picks = take == Take::min || take == Take::max || take == Take::min_max ||
                       take == Take::smallest || take == Take::largest;
    std::vector<Start> shown;
    std::vector<std::string> fitting;
    std::int64_t span_first = 0;
    std::int64_t span_last = 0;
    std::int64_t unexplained = 0;
    bool saw_all = true;
    try {
      Matcher(question_, solution_, question_.counts_own_moves, control_)
          .for_each_match([&](const Start& start, std::int64_t value) {
            // One range is walked upwards, so its neighbouring values can be joined.
            if (start.range_count == 1 && !fitting.empty() && start.values[0] - 1 == span_last) {
              fitting.back() = span_text(span_first, ++span_last);
            } else if (fitting.size() <= kMostListed) {
              span_first = span_last = start.values[0];
              fitting.push_back(name(start, true));
            }
            if (picks && !std::binary_search(answer_.numbers.begin(), answer_.numbers.end(), value))
              return true;
            if (shown.size() < kMostExplained)
              shown.push_back(start);
            else
              ++unexplained;
            return true;
          });
    } catch (const Undecided&) {
      saw_all = false;  // an answer that takes the least values did not need the rest
    }
    if (fitting.empty())
      add(1, phrase(language_, "No start meets the condition.",
                    "Условию не удовлетворяет ни одна начальная позиция."));
    if (!fitting.empty() && saw_all && !question_.where.is_constant()) {
      const bool by_value = question_.starts.ranges().size() == 1;
      add(1, phrase(language_, "The condition holds only for {}{}.", "Условие выполняется только для {}{}.",
                    by_value ? question_.starts.ranges()[0].name + " = "
                             : phrase(language_, "the starts ", "позиций "),
                    listed(fitting, kMostListed)));
    }
    // The short games first, since the long ones lead to them.
    std::stable_sort(shown.begin(), shown.end(), [&](const Start& a, const Start& b) {
      return solution_.outcome(a.position()).plies < solution_.outcome(b.position()).plies;
    });
    for (const Start& start : shown) add_start(start);
    if (unexplained > 0)
      add(1, phrase(language_, "The others ({}) are worked out in the same way.",
                    "Остальные случаи ({}) разбираются так же.", unexplained));
  }

  // The plays that the question's `..._can_win` stand for, and whether it asks about anything else.
  bool add_example_plays(const Start& start) {
    bool asks_more = !question_.takes_numbers();
    bool has_example = false;
    for_each_predicate(question_, [&](Predicate predicate, const expression::Node* k) {
      asks_more |= !is_about_any_play(predicate);
      if (!is_about_any_play(predicate) || k->operation != expression::Operation::constant ||
          k->value > INT32_MAX)
        return;
      const std::int64_t plies = 2 * k->value - (side_of(predicate) == Winner::first);
      if (solution_.has_play(start.position(), plies, control_) != true) return;
      add(2, example_play(solution_, start.position(), plies, language_, control_));
      has_example = true;
    });
    return asks_more || !has_example;
  }

  void add_start(const Start& start) {
    const std::size_t heading = lines_.size();
    add(1, name(start, false));
    const Outcome outcome = solution_.outcome(start.position());
    if (!add_example_plays(start) || outcome.winner == Winner::unknown) {
      lines_[heading] += ".";
      return;
    }
    lines_[heading] += ": " + verdict(outcome, language_) + ".";
    for (const std::string& line : explain_position(solution_, start.position(), language_, told_))
      add(2, line);
    bool lists_moves = question_.take == Take::winning_moves;
    for_each_predicate(question_, [&](Predicate predicate, const expression::Node*) {
      lists_moves |= predicate == Predicate::moves_to_loss;
    });
    if (!lists_moves) return;
    for (const Option& option : options(solution_, start.position())) {
      if (option.outcome.winner == Winner::unknown || lines_.size() > heading + 100) continue;
      // Counted from the start: one ply more, and the players change places.
      const Outcome after = option.outcome.winner == Winner::draw
                                ? option.outcome
                                : Outcome{opponent(option.outcome.winner), option.outcome.plies + 1};
      add(2,
          phrase(language_, "After {}, {}.", "После хода {} {}.",
                 step_text(solution_.game(), option.moves, option.to, language_), verdict(after, language_)));
    }
  }

  const Question& question_;
  const Answer& answer_;
  const Solution& solution_;
  const Language language_;
  const RunControl& control_;
  std::vector<std::string> lines_;
  std::set<Position> told_;
};

}  // namespace

std::vector<std::string> explain(const std::vector<Question>& questions, const Answers& answers,
                                 Language language, const RunControl& control) {
  std::vector<std::string> texts;
  for (std::size_t index = 0; index < questions.size(); ++index) {
    const bool starts_change = index == 0 || questions[index].starts != questions[index - 1].starts;
    texts.push_back(Explainer(questions[index], answers.answers[index], *answers.solution, language, control)
                        .write(starts_change));
  }
  return texts;
}

}  // namespace bullpen::piles
