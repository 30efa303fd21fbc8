#include "piles/wording/explanation.hpp"

#include "io/strings.hpp"
#include "piles/pile_game.hpp"
#include "piles/wording/answer_note.hpp"
#include "piles/wording/overview.hpp"
#include "piles/wording/phrases.hpp"
#include "piles/wording/problem_statement.hpp"
#include "piles/wording/reasons.hpp"

namespace bullpen::piles {
namespace {

constexpr std::size_t kMostExplained = 12;
constexpr std::size_t kMostRefuted = 4;
constexpr std::size_t kMostValuesListed = 30;
constexpr std::size_t kMostCandidates = 500;

// The plies within which the question asks who can force a win at the start; 0 if it does not.
std::int64_t forced_plies(const Question& question, std::int32_t index) {
  if (index < 0) return 0;
  const expression::Node& node = question.where.nodes()[index];
  if (node.operation != expression::Operation::call)
    return std::max(forced_plies(question, node.left), forced_plies(question, node.right));
  const auto predicate = static_cast<Predicate>(node.value);
  if (predicate > Predicate::draw) return 0;
  const std::int64_t k =
      std::min<std::int64_t>(constant_k(question.where, node).value_or(INT32_MAX), INT32_MAX);
  return 2 * k - (side_of(predicate) == Winner::first ? 1 : 0) + (question.counts_own_moves ? 1 : 0);
}

// The starts that meet a question's condition.
struct Matches {
  std::vector<Start> answering;  // those that the answer rests on; of a run of values, only the ends
  std::vector<std::pair<std::int64_t, std::int64_t>> runs;  // of a lone range's values
  std::vector<std::string> others;                          // the positions, without a lone range
  bool are_all = true;
  bool has_more_answering = false;

  Matches(const Question& question, const Answer& answer, const Solution& solution,
          const RunControl& control) {
    const bool picks = question.take >= Take::min && question.take <= Take::largest;
    const std::vector<Range>& ranges = question.starts.ranges();
    std::int64_t run_length = 0;
    try {
      Matcher(question, solution, question.counts_own_moves, control)
          .for_each_match([&](const Start& start, std::int64_t value) {
            const bool goes_on =
                ranges.size() == 1 && !runs.empty() && start.values[0] - ranges[0].step == runs.back().second;
            run_length = goes_on ? run_length + 1 : 1;
            if (goes_on) runs.back().second = start.values[0];
            if (!goes_on && ranges.size() == 1 && runs.size() < kMostCandidates)
              runs.emplace_back(start.values[0], start.values[0]);
            if (ranges.size() != 1 && others.size() <= kMostValuesListed)
              others.push_back(solution.game().position_text(start.position()));
            if (picks && !std::ranges::binary_search(answer.numbers, value)) return true;
            const bool replaces_last =
                !picks && run_length > 2 && question.takes_numbers() && !question.where.is_constant();
            has_more_answering |= replaces_last || answering.size() == kMostCandidates;
            if (replaces_last) {
              answering.back() = start;
            } else if (answering.size() < kMostCandidates) {
              answering.push_back(start);
            }
            return true;
          });
    } catch (const Undecided&) {
      are_all = false;  // an answer that takes the least values did not need the rest
    }
    // The short games first, since the long ones lead to them.
    std::ranges::stable_sort(answering, {}, [&](const Start& start) {
      return forced_plies(question, question.where.root()) > 0 || !question.takes_numbers()
                 ? solution.outcome(start.position()).plies
                 : 0;
    });
    const std::size_t most = ranges.size() > 1 && question.takes_numbers() ? kMostRefuted : kMostExplained;
    has_more_answering |= answering.size() > most;
    answering.resize(std::min(answering.size(), most));
  }
};

class Explainer {
 public:
  Explainer(const Question& question, const Answer& answer, const Solution& solution, Language language,
            const RunControl& control)
      : question_(question),
        answer_(answer),
        solution_(solution),
        language_(language),
        control_(control),
        reasons_(question, solution, language, control) {}

  // Earlier questions on these starts have sorted out the wins within `sorted_plies`.
  std::string write(std::int64_t& sorted_plies) {
    const auto* piles = dynamic_cast<const PileGame*>(&solution_.game());
    const std::string statement =
        say("Question {}. {}", "Задание {}. {}", question_.id,
            state_question(question_, piles != nullptr ? &piles->rules() : nullptr, language_));
    for (const std::string_view line : io::split(statement, '\n')) add(0, std::string(line));
    if (answer_.is_known) {
      add_overview(sorted_plies);
      add_starts();
    }
    add(0, say("Answer: {}.", "Ответ: {}.", answer_.text(solution_.game(), language_)));
    if (const std::string note = answer_note(question_, answer_, solution_.game(), language_); !note.empty())
      add(0, note);
    return io::join(lines_, "\n");
  }

 private:
  template <class... Arguments>
  std::string say(std::string_view english, std::string_view russian, const Arguments&... arguments) const {
    return phrase(language_, english, russian, arguments...);
  }

  void add(int level, const std::string& line) {
    lines_.push_back(std::string(2 * static_cast<std::size_t>(level), ' ') + io::printable(line));
  }

  // "Up to S = 200: ", where larger values were not looked at.
  std::string scope_of_claim() const {
    if (answer_.has_seen_all) return "";
    std::vector<std::string> limits;
    for (const Range& range : question_.starts.ranges()) {
      if (range.is_open) limits.push_back(fmt::format("{} ≤ {}", range.name, range.most));
    }
    return say(" (among the starts with {})", " (среди позиций, где {})", io::join(limits, ", "));
  }

  void add_overview(std::int64_t& sorted_plies) {
    const std::int64_t plies = forced_plies(question_, question_.where.root());
    if (plies <= sorted_plies) return;
    const Lines groups = overview(solution_, question_.starts, sorted_plies == 0 ? 0 : sorted_plies + 1,
                                  plies, language_, control_);
    if (groups.empty()) return;
    add(1, (sorted_plies == 0 ? say("Working back from the end of the game", "Разберём игру с конца")
                              : say("Working further back", "Продолжим разбор с конца")) +
               scope_of_claim() + ":");
    for (const std::string& line : groups) add(2, line);
    sorted_plies = plies;
  }

  // "S = 31, position (7, 31)"
  std::string name(const Start& start) const {
    std::vector<std::string> parts;
    for (std::size_t index = 0; index < start.range_count; ++index)
      parts.push_back(fmt::format("{} = {}", question_.starts.ranges()[index].name, start.values[index]));
    const std::string position = solution_.game().position_text(start.position());
    if (parts.empty()) return say("Position {}", "Позиция {}", position);
    const bool is_plain = start.range_count == 1 && position == std::to_string(start.values[0]);
    return io::join(parts, ", ") + (is_plain ? "" : say(", position {}", ", позиция {}", position));
  }

  void add_start(const Start& start, const std::string& judgement) {
    const Lines reasons = reasons_.at(start);
    if (reasons.empty()) return;
    add(1, name(start) + judgement + ".");
    for (const std::string& line : reasons) add(2, line);
  }

  void add_starts() {
    const Matches matches(question_, answer_, solution_, control_);
    const bool has_condition = !question_.where.is_constant();
    std::vector<std::string> fitting = matches.others;
    for (const auto& [first, last] : matches.runs)
      fitting.push_back(span_text(first, last, question_.starts.ranges()[0].step));
    if (fitting.empty()) {
      add(1, say("No start meets the condition{}.", "Условию не удовлетворяет ни одна начальная позиция{}.",
                 scope_of_claim()));
    } else if (matches.are_all && has_condition) {
      add(1, say("The condition holds only for {}{}{}.", "Условие выполняется только для {}{}{}.",
                 matches.runs.empty() ? say("the starts ", "позиций ")
                                      : question_.starts.ranges()[0].name + " = ",
                 listed(fitting, kMostValuesListed), scope_of_claim()));
    }
    try {
      for (const Start& start : matches.answering)
        add_start(start, has_condition ? say(": the condition holds", ": условие выполнено") : "");
      if (matches.has_more_answering && (has_condition || !question_.takes_numbers()))
        add(1, say("The others are worked out in the same way.", "Остальные случаи разбираются так же."));
      if (has_condition && question_.takes_numbers() && !matches.runs.empty()) add_neighbours(matches);
    } catch (const Undecided&) {
      // A neighbour may lie beyond what a stopped search has seen.
    }
  }

  // A least value is shown to be so by the one below it, and likewise for the rest.
  void add_neighbours(const Matches& matches) {
    const Take take = question_.take;
    const Range& range = question_.starts.ranges()[0];
    // Where all winners are asked for, the overview has dealt with the other starts.
    if (take == Take::all && forced_plies(question_, question_.where.root()) >= INT32_MAX) return;
    const bool needs_below = take != Take::max && take != Take::largest;
    const bool needs_above = take != Take::min && take != Take::smallest;
    std::vector<std::int64_t> values;
    for (const Start& start : matches.answering) {
      for (const auto& [first, last] : matches.runs) {
        const bool is_outer = take != Take::min_max || first == matches.runs.front().first;
        if (needs_below && first == start.values[0] && first > range.least && is_outer)
          values.push_back(first - range.step);
        if (needs_above && last == start.values[0] && last < range.most &&
            (take != Take::min_max || last == matches.runs.back().second))
          values.push_back(last + range.step);
      }
    }
    std::set<std::int64_t> refuted;
    for (const std::int64_t value : values) {
      const std::optional<Start> start = question_.starts.at(value);
      if (!start || refuted.size() == kMostRefuted || !refuted.insert(value).second) continue;
      add_start(*start, say(": the condition fails", ": условие не выполнено"));
      if (value < matches.runs.front().first || value > matches.runs.back().second)
        add_all_beyond(*start, value < matches.runs.front().first ? -range.step : range.step);
    }
  }

  // Where the question is whether some play ends in time, the starts further out are mostly further from the
  // end.
  void add_all_beyond(const Start& border, std::int64_t step) {
    constexpr std::int64_t kMostChecked = 20'000;
    const expression::Node& root = question_.where.nodes().back();
    const std::optional<std::int64_t> k = constant_k(question_.where, root);
    const auto predicate = static_cast<Predicate>(root.value);
    const Range& range = question_.starts.ranges()[0];
    if (!k || !is_about_any_play(predicate) || range.size() > kMostChecked || *k > INT32_MAX ||
        (step > 0 && !answer_.has_seen_all))
      return;
    const auto distance = [&](const Start& start) {
      control_.throw_if_stopped();
      return explain_no_play(solution_.game(), start.position(),
                             2 * *k - (side_of(predicate) == Winner::first ? 1 : 0), language_)
          .distance;
    };
    const std::optional<double> least = distance(border);
    std::int64_t value = border.values[0] + step;
    for (; least && value >= range.least && value <= range.most; value += step) {
      if (const std::optional<Start> start = question_.starts.at(value); start && distance(*start) < least)
        return;
    }
    if (value == border.values[0] + step) return;
    add(2, say("With a {} {}, the end is no nearer, so it fails there too.",
               "При {} {} конец игры не ближе, поэтому они тоже не подходят.",
               step < 0 ? say("smaller", "меньших") : say("larger", "бо́льших"), range.name));
  }

  const Question& question_;
  const Answer& answer_;
  const Solution& solution_;
  const Language language_;
  const RunControl& control_;
  Reasons reasons_;
  Lines lines_;
};

}  // namespace

std::vector<std::string> explain(const std::vector<Question>& questions, const Answers& answers,
                                 Language language, const RunControl& control) {
  refuse_if_scoring(answers.solution->game(), "a written solution");
  std::vector<std::string> texts;
  std::int64_t sorted_plies = 0;
  for (std::size_t index = 0; index < questions.size(); ++index) {
    if (index > 0 && answers.searched[index] != answers.searched[index - 1]) sorted_plies = 0;
    Question searched = questions[index];
    searched.starts = answers.searched[index];
    texts.push_back(Explainer(searched, answers.answers[index], *answers.solution, language, control)
                        .write(sorted_plies));
  }
  return texts;
}

std::optional<Position> start_to_draw(const std::vector<Question>& questions, const Answers& answers,
                                      const RunControl& control) {
  for (std::size_t index = questions.size(); index-- > 0;) {
    if (!answers.answers[index].is_known) continue;
    Question searched = questions[index];
    searched.starts = answers.searched[index];
    const std::vector<Start> starts =
        Matches(searched, answers.answers[index], *answers.solution, control).answering;
    // The longest game that is still short enough to follow, or else the shortest.
    constexpr int kMostPlies = 6;
    const Start* chosen = nullptr;
    for (const Start& start : starts) {
      const Outcome outcome = answers.solution->outcome(start.position());
      if (outcome.winner < Winner::draw && outcome.plies > 0 &&
          (chosen == nullptr || outcome.plies <= kMostPlies))
        chosen = &start;
    }
    if (chosen != nullptr) return Position(chosen->position().begin(), chosen->position().end());
  }
  return std::nullopt;
}

}  // namespace bullpen::piles
