#include "io/strings.hpp"
#include "piles/solve.hpp"
#include "piles/wording/answer_note.hpp"
#include "piles/wording/blackboard.hpp"
#include "piles/wording/explanation.hpp"
#include "piles/wording/mark_grid.hpp"
#include "piles/wording/page_text.hpp"
#include "piles/wording/phrases.hpp"
#include "piles/wording/tree_views.hpp"
#include "web/pile_request.hpp"
#include "web/screens.hpp"

namespace bullpen::web {
namespace {

using output::List;
using output::Record;
using piles::Position;

// A picture is wanted at once, so a game without end gets a short search.
constexpr std::uint64_t kMostPositionsForAPicture = 300'000;

// Any file of the user's, as the text that the program would read.
commands::Result run_text(const commands::Arguments& arguments, commands::Files& files,
                          const RunControl& /*control*/) {
  constexpr std::size_t kMostBytes = std::size_t{16} << 20;
  return {.fields = {{"text", files.read(*arguments.text("FILE"), "FILE", kMostBytes)}}};
}

Record statement_fields(const PileRequest& request) {
  if (!request.problem.has_questions())
    return {{"html", rules_html(request.game, {}, request.language)}, {"questions", List()}};
  const std::vector<piles::Question> questions = request.problem.questions();
  for (const piles::Question& question : questions) {
    if (std::ranges::none_of(question.starts.ranges(), &piles::Range::is_open))
      question.starts.require_any(request.control);
  }
  const piles::ProblemStatement statement =
      state_problem(request.game, questions, request.language, request.control);
  List rows;
  for (std::size_t index = 0; index < questions.size(); ++index) {
    rows.emplace_back(
        Record{{"title", question_title(questions[index], request.language)},
               {"html", question_html(questions[index], statement.questions[index], request.language)}});
  }
  return {{"html", statement_html(statement)}, {"questions", std::move(rows)}};
}

Record answers_fields(const PileRequest& request) {
  const std::vector<piles::Question> questions = request.problem.questions();
  const piles::Answers solved = answer_questions(request.game, questions, {}, request.control);
  if (!std::ranges::all_of(solved.answers, &piles::Answer::is_known)) throw solved.solution->stop().value();
  const bool explains = request.arguments.has("explain");
  const auto solutions = explains ? explain(questions, solved, request.language, request.control)
                                  : std::vector<output::Document>(questions.size());
  List rows;
  for (std::size_t index = 0; index < questions.size(); ++index) {
    rows.emplace_back(
        Record{{"title", question_title(questions[index], request.language)},
               {"text", solved.answers[index].text(request.game, request.language)},
               {"note", answer_note(questions[index], solved.answers[index], request.game, request.language)},
               {"steps_html", io::texts_of(solutions[index], piles::step_html)}});
  }
  const std::optional<Position> start =
      explains ? start_to_draw(questions, solved, request.control) : std::nullopt;
  return {{"answers", std::move(rows)}, {"start", start ? token_of(*start) : output::Value()}};
}

Record grid_fields(const PileRequest& request) {
  constexpr int kPliesOfRows = 2;
  constexpr std::int64_t kHorizon = 40;
  const auto cells = grid_starts(request.game, request.starts(), kPliesOfRows, request.control);
  if (!cells) return {{"columns", List()}};
  const auto solution =
      solve(request.game, {&*cells, 1}, {.horizon = kHorizon, .max_positions = kMostPositionsForAPicture},
            request.control);
  const piles::MarkGrid grid =
      mark_grid(*solution, *cells, request.game.rules().counts_own_moves, request.control);
  List columns;
  for (const piles::MarkGrid::Column& column : grid.columns) {
    List own;
    for (const auto& [position, mark] : column.cells) {
      output::Value& cell = own.emplace_back();
      if (position.empty()) continue;
      cell = Record{{"position", token_of(position)},
                    {"name", request.game.position_text(position)},
                    {"mark", mark.text(request.language)},
                    {"winner", to_string(mark.winner)},
                    {"moves", mark.moves}};
    }
    columns.emplace_back(Record{{"value", std::to_string(column.value)}, {"cells", std::move(own)}});
  }
  return {{"columns", std::move(columns)},
          {"rows", io::texts_of(grid.rows, [](std::int64_t value) { return std::to_string(value); })},
          {"across", grid.across},
          {"down", grid.down},
          {"is_cut", grid.is_cut},
          {"legend", marks_legend(request.language)}};
}

Record position_fields(const PileRequest& request) {
  constexpr std::size_t kMostMoves = 60;
  const auto& [arguments, problem, game, language, control] = request;
  const Position position = request.position("position");
  refuse_if_scoring(game, "a tree");
  if (game.ending(position) != piles::Ending::none)
    throw InputError(piles::phrase(language, "The game is over at {}.", "В позиции {} игра уже окончена.",
                                   game.position_text(position)));
  const piles::Starts starts(position);
  const auto knows_every_move = [&](const piles::Solution& so_far) {
    return std::ranges::none_of(options(so_far, position), [](const piles::Option& option) {
      return option.outcome.winner == piles::Winner::unknown;
    });
  };
  const auto solution =
      solve(game, {&starts, 1}, {.is_enough = knows_every_move, .max_positions = kMostPositionsForAPicture},
            control);
  const piles::Blackboard board(*solution, game.rules().counts_own_moves, language, control);
  const std::vector<piles::Option> choices = options(*solution, position);
  List moves;
  for (const piles::Option& option : std::span(choices).first(std::min(choices.size(), kMostMoves))) {
    moves.emplace_back(Record{
        {"text", board.step(option)},
        {"wins", option.outcome.winner == piles::Winner::second},
        {"position", game.ending(option.to) == piles::Ending::none ? token_of(option.to) : output::Value()}});
  }
  const piles::Tree tree = build_tree(*solution, position, {.max_depth = 8, .max_nodes = 120});
  const piles::TreeViews views(game, tree, language);
  return {{"name", board.name(position)},
          {"mark", board.text(board.mark(position))},
          {"moves", std::move(moves)},
          {"more_moves", choices.size() - std::min(choices.size(), kMostMoves)},
          {"tree_html", views.picture_html()},
          {"table_html", tree.nodes.size() > 1 ? views.table_html() : ""}};
}

}  // namespace

std::vector<commands::Command> pile_screens() {
  return {{.name = "text", .positionals = {{"FILE"}}, .run = run_text},
          pile_screen("statement", {}, statement_fields),
          pile_screen("answers", {"explain"}, answers_fields),
          pile_screen("grid", {}, grid_fields),
          pile_screen("position", {"position"}, position_fields)};
}

}  // namespace bullpen::web
