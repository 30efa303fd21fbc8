#include "piles/wording/explanation.hpp"

#include <cmath>

#include "io/strings.hpp"
#include "piles/pile_game.hpp"
#include "piles/wording/answer_note.hpp"
#include "piles/wording/facts.hpp"
#include "piles/wording/overview.hpp"
#include "piles/wording/phrases.hpp"
#include "piles/wording/plays.hpp"
#include "piles/wording/problem_statement.hpp"
#include "piles/wording/reasons.hpp"

namespace bullpen::piles {
namespace {

constexpr std::size_t kMostStartsInATable = 12;
constexpr std::size_t kMostPositionsListed = 30;
constexpr std::size_t kMostMatchesKept = 100'000;
constexpr std::size_t kMostRowsOfAStrategy = 24;
constexpr std::int64_t kAnyLength = INT64_MAX;

// The latest mark that a part of the condition asks about: 0 if none, kAnyLength if a call has no k.
std::int64_t rank_asked(const Question& question, std::int32_t index) {
  if (index < 0) return 0;
  const expression::Node& node = question.where.nodes()[index];
  if (node.operation != expression::Operation::call)
    return std::max(rank_asked(question, node.left), rank_asked(question, node.right));
  const auto predicate = static_cast<Predicate>(node.value);
  if (predicate > Predicate::draw && predicate != Predicate::moves_to_loss) return 0;
  const std::int64_t k = constant_k(question.where, node).value_or(kAnyLength);
  return k > INT32_MAX ? kAnyLength : Mark{side_of(predicate), k}.rank();
}

// The starts that meet a question's condition, by the order of the ranges.
struct Matches {
  std::vector<Start> all;
  std::vector<Start> answering;  // those that the answer rests on
  bool is_whole = true;

  Matches(const Question& question, const Answer& answer, const Solution& solution,
          const RunControl& control) {
    const bool picks = question.take >= Take::min && question.take <= Take::largest;
    try {
      Matcher(question, solution, question.counts_own_moves, control)
          .for_each_match([&](const Start& start, std::int64_t value) {
            is_whole &= all.size() < kMostMatchesKept;
            if (is_whole) all.push_back(start);
            if (answering.size() < kMostMatchesKept &&
                (!picks || std::ranges::binary_search(answer.numbers, value)))
              answering.push_back(start);
            return is_whole || picks;
          });
    } catch (const Undecided&) {
      is_whole = false;  // an answer that takes the least values did not need the rest
    }
  }

  // Those that answer, or if they are more than a few, the first and the last.
  std::vector<Start> ends() const {
    return answering.size() <= 3 ? answering : std::vector{answering.front(), answering.back()};
  }
};

class Explainer {
 public:
  // The overview is that of the earlier questions, and is replaced if they had other starts.
  Explainer(const Question& question, const Answer& answer, Blackboard& board,
            std::optional<Overview>& overview)
      : question_(question),
        answer_(answer),
        board_(board),
        overview_(overview),
        matches_(question, answer, board.solution, board.control),
        reasons_(question, board) {}

  void write() {
    board_.is_numbered = rank_ > 0 ? rank_ != kAnyLength : question_.takes_numbers();
    const bool asks_who_wins = question_.take == Take::winner || question_.take == Take::winning_moves;
    try {
      if (rank_ > 0 || (asks_who_wins && matches_.all.size() > kMostStartsInATable)) add_overview();
      if (has_condition_ && !names_its_starts(question_)) add_matches();
      if (asks_who_wins) return add_strategies();
      if (!is_plain_ || !has_overview_) add_examples();
      if (has_condition_) matches_.all.empty() ? add_near_miss() : add_neighbours();
    } catch (const Undecided&) {
      // A neighbour may lie beyond what a stopped search has seen.
    }
  }

 private:
  // " (among the starts with S ≤ 200)", where larger values were not looked at.
  std::string scope_of_claim() const {
    if (answer_.has_seen_all) return "";
    std::vector<std::string> limits;
    for (const Range& range : ranges_) {
      if (range.is_open) limits.push_back(fmt::format("{} ≤ {}", range.name, range.most));
    }
    return board_.words(" (among the starts with {})", " (среди позиций, где {})", io::join(limits, ", "));
  }

  // "S = 31", or the position if there is not one range.
  std::string name(const Start& start) const {
    return ranges_.size() == 1 ? question_.starts.label(start) : board_.game.position_text(start.position());
  }

  void add_overview() {
    has_overview_ = Overview::suits(question_.starts);
    if (!has_overview_) return board_.define_marks(rank_);
    if (!overview_ || overview_->starts() != question_.starts) overview_.emplace(board_, question_.starts);
    if (!board_.is_numbered) return overview_->tell_all();
    std::vector<Position> examples;
    for (const Start& start : matches_.ends()) examples.push_back(start.copy_position());
    overview_->tell_up_to(Mark::of_rank(rank_), examples);
  }

  void add_matches() {
    board_.new_paragraph();
    if (is_plain_ && static_cast<Predicate>(root_.value) != Predicate::draw) {
      const Winner side = side_of(static_cast<Predicate>(root_.value));
      board_.is_numbered ? board_.say("The question asks for {}.", "По условию нужны позиции {}.",
                                      board_.text(Mark::of_rank(rank_)))
      : side == Winner::first
          ? board_.say("The question asks for the winning starts.", "По условию нужны выигрышные позиции.")
          : board_.say("The question asks for the losing starts.", "По условию нужны проигрышные позиции.");
    }
    if (matches_.all.empty())
      return board_.say("No start meets the condition{}.", "Условию не отвечает ни одна начальная позиция{}.",
                        scope_of_claim());
    if (!matches_.is_whole) return;
    std::vector<std::int64_t> values;
    for (const Start& start : matches_.all) values.push_back(start.values[0]);
    std::ranges::sort(values);
    if (is_plain_ && has_overview_)
      return board_.say("There are no other such {}{}.", "Других таких {} нет{}.", ranges_[0].name,
                        scope_of_claim());
    if (ranges_.size() == 1) {
      return board_.say("The condition holds only for {} = {}{}.",
                        "Условие выполняется только при {} = {}{}.", ranges_[0].name, numbers_text(values),
                        scope_of_claim());
    }
    const auto shown = std::span(matches_.all).first(std::min(matches_.all.size(), kMostPositionsListed + 1));
    board_.say(
        "The condition holds for these starts alone{}: {}.", "Подходят только такие начальные позиции{}: {}.",
        scope_of_claim(),
        listed(io::texts_of(shown, [&](const Start& start) { return name(start); }), kMostPositionsListed));
  }

  // For `winner` and `winning moves`.
  void add_strategies() {
    if (matches_.all.empty()) return add_near_miss();
    if (has_overview_ && question_.take == Take::winner && matches_.all.size() > kMostStartsInATable) return;
    const auto starts = std::span(matches_.all).first(std::min(matches_.all.size(), kMostStartsInATable));
    const bool lists_moves = question_.take == Take::winning_moves;
    output::Table table{{board_.words("Start", "Начало"), board_.words("Outcome", "Итог"),
                         lists_moves ? board_.words("Winning moves", "Выигрышные ходы")
                                     : board_.words("First move", "Первый ход")}};
    std::vector<Position> cited;
    for (const Start& start : starts) {
      const Outcome outcome = board_.solution.outcome(start.position());
      std::vector<Option> wins;
      if (lists_moves) wins = winning_moves(board_.solution, start.position()).value_or(wins);
      if (const auto win = quickest_win(board_.solution, start.position()); win && !lists_moves)
        wins = {*win};
      // That the other moves do not win is shown too, where there is room for it.
      if (outcome.winner == Winner::second || (lists_moves && starts.size() == 1))
        cited.push_back(start.copy_position());
      for (const Option& win : wins) cited.push_back(win.to);
      table.rows.push_back({name(start), verdict(outcome, board_.language),
                            listed(io::texts_of(wins, [&](const Option& win) { return board_.step(win); }),
                                   kMostStartsInATable, "; ")});
    }
    board_.new_paragraph();
    if (rank_ == 0) board_.define_marks(0);
    board_.go_through(cited, kMostRowsOfAStrategy);
    if (starts.size() < matches_.all.size()) table.rows.push_back({"…", "", ""});
    if (starts.size() > 1) return board_.add(std::move(table));
    const std::vector<output::Cell>& row = table.rows[0];
    board_.new_paragraph();
    board_.say("From {}, {}.", "Из позиции {} {}.", board_.game.position_text(starts[0].position()),
               row[1].text);
    if (!row[2].text.empty()) board_.write(table.columns[2] + ": " + row[2].text + ".");
  }

  void add_examples() {
    std::vector<Start> examples = matches_.ends();
    if (question_.take == Take::outcome_class) {
      examples.assign(
          matches_.all.begin(),
          matches_.all.begin() + std::ptrdiff_t(std::min(matches_.all.size(), kMostStartsInATable)));
    } else if (!examples.empty() &&
               (ranges_.size() != 1 || question_.take < Take::min || question_.take > Take::largest)) {
      // Of many that are alike, the shortest game is the easiest to follow.
      examples = {std::ranges::min(matches_.answering, {},
                                   [&](const Start& start) { return board_.mark(start.position()).rank(); })};
    }
    for (const Start& start : examples) {
      reasons_.write(start, has_condition_ ? board_.words("{} meets it.", "{} подходит.", name(start))
                                           : name(start) + ".");
    }
  }

  void refute(const Start& start) {
    reasons_.write(start, board_.words("{} fails.", "{} не подходит.", name(start)));
  }

  // Where no start meets the condition, the one that comes nearest shows what goes wrong.
  void add_near_miss() {
    constexpr std::size_t kMostTried = 2000;
    if (is_plain_ && has_overview_ && board_.is_numbered) {
      const std::optional<Start> nearest = overview_->nearest_to(Mark::of_rank(rank_));
      if (nearest)
        reasons_.write(*nearest, board_.words("The nearest is {}.", "Ближе всего {}.", name(*nearest)));
      return;
    }
    Matcher matcher(question_, board_.solution, question_.counts_own_moves, board_.control);
    const std::function<int(const Start&, std::int32_t)> parts_met = [&](const Start& start,
                                                                         std::int32_t index) {
      const expression::Node& node = question_.where.nodes()[index];
      if (node.operation != expression::Operation::logical_and)
        return matcher.value_at(matcher.place_of(start), question_.where, index) != 0 ? 1 : 0;
      const int left = parts_met(start, node.left);
      return left == 0 ? 0 : left + parts_met(start, node.right);  // the left side may guard the right
    };
    std::vector<Start> tried;
    question_.starts.for_each_run(board_.control, [&](const StartRun& run) {
      for (std::int64_t lane = 0; lane < run.length && tried.size() < kMostTried; ++lane)
        tried.push_back(run.start_at(lane));
      return tried.size() < kMostTried;
    });
    if (tried.empty()) return;
    const Start& nearest = *std::ranges::max_element(tried, {}, [&](const Start& start) {
      return std::pair(parts_met(start, question_.where.root()),
                       -distance_to_end(board_.game, start.position()).value_or(0));
    });
    reasons_.write(nearest, board_.words("Take {}, for example.", "Возьмём для примера {}.", name(nearest)));
  }

  // A least value is shown to be so by the one below it, and a greatest by the one above.
  void add_neighbours() {
    const Take take = question_.take;
    if (ranges_.size() != 1 || question_.starts.are_listed() || take < Take::min || take > Take::largest ||
        rank_ == kAnyLength)
      return;
    const Range& range = ranges_[0];
    const auto refute_beyond = [&](const Start& last, std::int64_t step) {
      const std::int64_t value = last.values[0];
      const std::optional<Start> next =
          value == (step < 0 ? range.least : range.most) ? std::nullopt : question_.starts.at(value + step);
      if (!next) return;
      refute(*next);
      add_all_beyond(*next, step);
    };
    if (take != Take::max && take != Take::largest) refute_beyond(matches_.all.front(), -range.step);
    if (take != Take::min && take != Take::smallest && matches_.is_whole)
      refute_beyond(matches_.all.back(), range.step);
  }

  // Where the question is whether some play ends in time, the starts further out are mostly further from the
  // end.
  void add_all_beyond(const Start& border, std::int64_t step) {
    constexpr std::int64_t kMostChecked = 20'000;
    const std::optional<std::int64_t> k = constant_k(question_.where, root_);
    const auto predicate = static_cast<Predicate>(root_.value);
    const Range& range = ranges_[0];
    if (!k || !is_about_any_play(predicate) || range.size() > kMostChecked || *k > INT32_MAX ||
        (step > 0 && !answer_.has_seen_all))
      return;
    const auto distance = [&](const Start& start) {
      board_.control.throw_if_stopped();
      return explain_no_play(board_.game, start.position(), Mark{side_of(predicate), *k}.rank(),
                             board_.language)
          .distance;
    };
    const std::optional<double> least = distance(border);
    bool is_further = true;
    std::int64_t value = border.values[0] + step;
    for (; least && value >= range.least && value <= range.most; value += step) {
      const std::optional<Start> start = question_.starts.at(value);
      const std::optional<double> own = start ? distance(*start) : INFINITY;
      if (own < least) return;
      is_further &= own > least;
    }
    if (value == border.values[0] + step) return;
    board_.say("With a {} {}, {}.", "При {} {} {}.",
               step < 0 ? board_.words("smaller", "меньших") : board_.words("larger", "бо́льших"), range.name,
               further_from_end(board_.game, is_further, board_.language));
  }

  const Question& question_;
  const Answer& answer_;
  Blackboard& board_;
  std::optional<Overview>& overview_;
  const Matches matches_;
  Reasons reasons_;
  const std::vector<Range>& ranges_ = question_.starts.ranges();
  const expression::Node& root_ = question_.where.nodes().back();
  const std::int64_t rank_ = rank_asked(question_, question_.where.root());
  const bool has_condition_ = !question_.where.is_constant();
  // The condition is just that the start has some mark.
  const bool is_plain_ = rank_ > 0 && root_.operation == expression::Operation::call&& static_cast<Predicate>(
                                                             root_.value) <= Predicate::draw;
  bool has_overview_ = false;
};

Question as_searched(const std::vector<Question>& questions, const Answers& answers, std::size_t index) {
  Question searched = questions[index];
  searched.starts = answers.searched[index];
  return searched;
}

}  // namespace

std::vector<output::Document> explain(const std::vector<Question>& questions, const Answers& answers,
                                      Language language, const RunControl& control) {
  const Game& game = answers.solution->game();
  refuse_if_scoring(game, "a written solution");
  Blackboard board(*answers.solution, questions.at(0).counts_own_moves, language, control);
  std::optional<Overview> overview;
  std::vector<output::Document> solutions;
  board.write(letters_of_moves(game, language));
  board.write(role_of_the_past(game, language));
  for (std::size_t index = 0; index < questions.size(); ++index) {
    const Question question = as_searched(questions, answers, index);
    const Answer& answer = answers.answers[index];
    if (answer.is_known) Explainer(question, answer, board, overview).write();
    board.new_paragraph();
    board.say("Answer: {}.", "Ответ: {}.", answer.text(game, language));
    board.write(answer_note(question, answer, game, language));
    solutions.push_back(board.take());
  }
  return solutions;
}

std::string explanation_text(const Question& question, const output::Document& solution, const Game& game,
                             Language language) {
  const auto* piles = dynamic_cast<const PileGame*>(&game);
  std::string text = question_title(question, language) + " " +
                     state_question(question, piles != nullptr ? &piles->rules() : nullptr, language);
  for (const auto& block : solution) {
    const std::string lines = output::to_aligned_text({block});
    for (const std::string_view line : io::split(io::trim(lines), '\n'))
      text += (std::holds_alternative<output::Table>(block) ? "\n    " : "\n  ") + std::string(line);
  }
  return io::join(io::texts_of(io::split(text, '\n'), io::printable), "\n");
}

std::optional<Position> start_to_draw(const std::vector<Question>& questions, const Answers& answers,
                                      const RunControl& control) {
  for (std::size_t index = questions.size(); index-- > 0;) {
    if (!answers.answers[index].is_known) continue;
    // The longest game that is still short enough to follow, or else the shortest.
    constexpr int kMostPlies = 6;
    std::optional<std::pair<int, Position>> chosen;
    const Matches matches(as_searched(questions, answers, index), answers.answers[index], *answers.solution,
                          control);
    for (const Start& start : matches.answering) {
      const int plies = answers.solution->outcome(start.position()).length().value_or(0);
      const int merit = plies <= kMostPlies ? plies : -plies;
      if (plies > 0 && (!chosen || merit > chosen->first)) chosen.emplace(merit, start.copy_position());
    }
    if (chosen) return chosen->second;
  }
  return std::nullopt;
}

}  // namespace bullpen::piles
