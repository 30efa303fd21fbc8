#include "commands/pages.hpp"
#include "commands/piles/arrays.hpp"
#include "commands/piles/pile_options.hpp"
#include "commands/piles/start_list.hpp"
#include "io/strings.hpp"
#include "piles/phrase.hpp"
#include "piles/solve.hpp"
#include "reports/solve_page.hpp"
#include "runtime/reporting_control.hpp"

namespace bullpen::commands {
namespace {

using piles::phrase;
using piles::Winner;
using reports::SolvedGame;

void solve_starts(SolvedGame& solved, const Arguments& arguments, const RunControl& control) {
  std::vector<piles::Starts> all = {solved.starts};
  if (piles::is_partizan(*solved.game)) all.push_back(solved.starts.with_second_to_move());
  const auto is_enough = [&](const piles::Solution& so_far) {
    bool knows_all = piles::count_outcomes(so_far, solved.starts, control).is_whole();
    if (knows_all && !arguments.has("summary")) {
      piles::for_each_solved_start(
          so_far, solved.starts, solved.only, control,
          [&](const auto&, auto, const auto& moves) { knows_all &= moves.has_value(); });
    }
    return knows_all;
  };
  solved.solution = piles::solve(
      *solved.game, all, {.is_enough = is_enough, .max_positions = max_positions_from(arguments)}, control);
  solved.tally = piles::count_outcomes(*solved.solution, solved.starts, ReportingControl(control));
}

void add_nim_values(SolvedGame& solved, Result& result, const RunControl& control) {
  std::vector<std::int64_t>& counts = solved.nim_value_counts;
  try {
    solved.starts.for_each_position(control, [&](piles::PositionView start) {
      const auto value = static_cast<std::size_t>(solved.nim_values->value(start, control));
      counts.resize(std::max(counts.size(), value + 1));
      ++counts[value];
    });
  } catch (const Stopped& stop) {
    counts.clear();
    result.stop(control.stop_or(stop, " before all nim values were found"));
    result.missing = {
        phrase(solved.language, "Some nim values are missing.", "Найдены не все числа Гранди.")};
  }
}

void write_page(const std::string& path, const SolvedGame& solved, const output::PageOrigin& origin,
                Result& result, Files& files) {
  std::string html;
  try {
    html = result.report("", ReportingControl(files.control()));
  } catch (const Stopped&) {
    result.stop(files.control().stop().followed_by(" before the maps were drawn"));
    html = reports::solve_page_without_maps(solved, result.marked(origin));
  }
  const bool knows_something = solved.tally.of(Winner::unknown) < solved.tally.starts();
  files.write(path, Files::content_of(result, knows_something), [&] { return std::move(html); });
}

output::Document present_summary(const SolvedGame& solved) {
  if (solved.nim_value_counts.empty()) return {solved.summary_table()};
  return {solved.summary_table(), solved.nim_value_table()};
}

output::Document present_starts(const SolvedGame& solved, bool holds_rows) {
  const output::Table counted = solved.summary_table();
  std::vector<std::string> counts;
  for (std::size_t i = 0; i < counted.columns.size(); ++i)
    counts.push_back(counted.columns[i] + " " + counted.rows[0][i].text);
  output::Document document;
  if (holds_rows) document.emplace_back(reports::position_table(*solved.game, solved.rows, solved.language));
  document.emplace_back(
      output::Prose{phrase(solved.language, "In all: {}.", "Всего: {}.", io::join(counts, ", "))});
  return document;
}

Result run_pile_solve(const Arguments& arguments, Files& files, const RunControl& control) {
  const piles::Language language = language_from(arguments);
  const PileProblem problem(arguments, files);
  const auto solved = std::make_shared<SolvedGame>(SolvedGame{problem.game(), problem.starts(), language});
  const bool is_summary = arguments.has("summary");
  if (arguments.has("only"))
    solved->only = static_cast<Winner>(arguments.choice("only", {"first", "second", "draw"}));
  if (is_summary && solved->only)
    throw InputError("--only picks rows, and --summary prints none; leave one out");
  if (arguments.has("grundy")) solved->nim_values = std::make_unique<piles::nim::NimSolver>(*solved->game);
  solved->starts.require_any(control);
  if (!is_summary) check_room_for_rows(solved->starts, arguments, control);
  solve_starts(*solved, arguments, control);

  Result result{.rules = problem.description()};
  note_search(result, *solved->solution, solved->tally.is_whole());
  if (solved->nim_values) add_nim_values(*solved, result, control);
  const bool holds_rows = !is_summary && list_starts(*solved, arguments, result, control);
  if (solved->tally.is_whole()) note_search(result, *solved->solution, solved->starts_without_moves == 0);
  result.fields.set_all(solved->summary_fields());
  std::ranges::copy(solved->unknown_parts(), std::back_inserter(result.missing));

  const output::PageOrigin origin = page_origin("pile solve", arguments);
  result.make_report = [solved, origin](const Result& done, std::string_view name, const RunControl& own) {
    return name.empty() ? reports::solve_page(*solved, done.marked(origin), own) : "";
  };
  result.make_array = [solved](std::string_view name, const RunControl& own) {
    return array_by_start(*solved, name, own);
  };
  result.make_document = [=](const Result&, Reader) {
    return is_summary ? present_summary(*solved) : present_starts(*solved, holds_rows);
  };
  if (const auto path = arguments.text("report")) write_page(*path, *solved, origin, result, files);
  return result;
}

}  // namespace

Command pile_solve_command() {
  std::vector<Option> options = {
      {"summary", "", "print only how many starts each player wins"},
      {"only", "WINNER", "list only the starts that first or second wins, or that are a draw"},
      {"grundy", "", "add each start's nim value; with --summary, how many have each"},
      {"report", "FILE.html", "write a page with the map of wins and losses", Option::Role::output_file}};
  for (Option& option : pile_rule_options()) options.push_back(std::move(option));
  options.push_back(letters_option());
  return {
      .name = "pile solve",
      .summary = "Who wins a pile game from every start, how fast, and by which moves",
      .positionals = {rule_file_positional()},
      .options = std::move(options),
      .examples =
          {R"(bullpen pile solve --moves "+1,*2" --end ">=24" --last-mover-wins "<=38" --start S --range S=1..23)",
           "bullpen pile solve wythoff --set N=100 --summary",
           "bullpen pile solve wythoff --set N=100 --only second",
           "bullpen pile solve --letters ВОРОНА,ВОЛК,ВОЛНА,МОРИС,МОРЯНА,МОРКОВЬ"},
      .run = run_pile_solve};
}

}  // namespace bullpen::commands
