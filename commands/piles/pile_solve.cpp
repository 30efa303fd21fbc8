#include "commands/pages.hpp"
#include "commands/piles/pile_options.hpp"
#include "commands/piles/start_values.hpp"
#include "io/strings.hpp"
#include "piles/phrase.hpp"
#include "piles/solve.hpp"
#include "runtime/reporting_control.hpp"

namespace bullpen::commands {
namespace {

using piles::Language;
using piles::phrase;
using piles::Winner;
using reports::SolvedStart;
using reports::SolvePage;
using reports::Tally;

constexpr std::size_t kBytesEachListed = 2000;  // by the time that a start is printed

Tally count_winners(const piles::Solution& solution, const piles::Starts& starts, const RunControl& control) {
  Tally tally{};
  solution.for_each_outcome(
      starts, control, [&](const piles::StartRun&, std::int64_t, std::span<const piles::Outcome> outcomes) {
        // Four 16-bit counters in one register, which a batch cannot overflow.
        std::uint64_t packed = 0;
        for (const piles::Outcome outcome : outcomes)
          packed += std::uint64_t{1} << 16 * static_cast<int>(outcome.winner);
        for (std::size_t winner = 0; winner < tally.size(); ++winner)
          tally[winner] += static_cast<std::int64_t>(packed >> 16 * winner & 0xFFFF);
        return true;
      });
  return tally;
}

std::vector<SolvedStart> list_rows(const piles::Solution& solution, const std::vector<piles::Start>& starts,
                                   const RunControl& control) {
  std::vector<SolvedStart> rows;
  std::size_t bytes = 0;
  for (const piles::Start& start : starts) {
    const piles::PositionView position = start.position();
    rows.push_back({{position.begin(), position.end()},
                    solution.outcome(position),
                    piles::winning_moves(solution, position)});
    bytes += kBytesEachListed / 4 * (rows.back().winning_moves ? 3 + rows.back().winning_moves->size() : 3);
    if (bytes > control.memory_bytes())
      throw Stopped("the list of winning moves would pass the memory limit; use --summary, or raise --memory",
                    StopCause::memory);
    if (rows.size() % 256 == 0) control.throw_if_stopped();
  }
  return rows;
}

output::List position_fields(const piles::Game& game, const std::vector<SolvedStart>& rows) {
  output::List list;
  for (const SolvedStart& row : rows) {
    output::List moves;
    for (std::size_t index = 0; row.winning_moves && index < row.winning_moves->size(); ++index)
      moves.push_back(game.position_value((*row.winning_moves)[index].to));
    output::Record record{
        {"start", game.position_value(row.start)},
        {"winner", to_string(row.outcome.winner)},
        {"plies", row.plies()},
        {"winning_moves", row.winning_moves ? output::Value(std::move(moves)) : output::Value()}};
    record.set_all(row.more);
    list.emplace_back(std::move(record));
  }
  return list;
}

void write_page(const std::string& path, const SolvePage& page, const output::PageOrigin& origin,
                Result& result, Files& files) {
  std::string html;
  try {
    html = result.report("", ReportingControl(files.control()));
  } catch (const Stopped&) {
    result.stop(files.control().stop().followed_by(" before the maps were drawn"));
    html = page.html_without_maps(result.marked(origin));
  }
  const auto is_known = [&](Winner winner) { return page.tally[static_cast<int>(winner)] > 0; };
  const bool knows_something =
      std::ranges::any_of(std::array{Winner::first, Winner::second, Winner::draw}, is_known);
  files.write(path, Files::content_of(result, knows_something), [&] { return std::move(html); });
}

Result run_pile_solve(const Arguments& arguments, Files& files, const RunControl& control) {
  const piles::Language language = language_from(arguments);
  const PileProblem problem(arguments, files);
  const piles::Starts starts = problem.starts();
  starts.require_any(control);
  const bool is_summary = arguments.has("summary");
  if (is_summary && arguments.has("grundy"))
    throw InputError("--grundy gives a value for each start; leave out --summary");
  const bool is_partizan = problem.pile_game() != nullptr && problem.pile_game()->rules().is_partizan();
  std::vector<piles::Starts> all_starts = {starts};
  if (is_partizan) all_starts.push_back(starts.with_second_to_move());
  const std::vector<piles::Start> listed =
      is_summary ? std::vector<piles::Start>() : starts.sorted(control, kBytesEachListed);

  Tally tally{};
  std::vector<SolvedStart> rows;
  const auto read_out = [&](const piles::Solution& solution) {
    const ReportingControl reporting(control);
    tally = count_winners(solution, starts, reporting);
    rows = list_rows(solution, listed, reporting);
    constexpr int kUnknown = static_cast<int>(Winner::unknown);
    return tally[kUnknown] == 0 &&
           (!is_partizan || count_winners(solution, all_starts[1], reporting)[kUnknown] == 0) &&
           std::ranges::all_of(rows, [](const SolvedStart& row) { return row.winning_moves.has_value(); });
  };
  const std::shared_ptr<const piles::Solution> solution =
      piles::solve(*problem.game(), all_starts,
                   {.is_enough = read_out, .max_positions = max_positions_from(arguments)}, control);

  Result result{.rules = problem.description()};
  note_search(result, *solution, read_out(*solution));
  const output::Record classes =
      is_partizan ? add_classes(*solution, starts, rows, ReportingControl(control)) : output::Record();
  try {
    if (arguments.has("grundy")) add_nim_values(*problem.game(), rows, control);
  } catch (const Stopped& stop) {
    result.stop(stop);
    result.missing = {phrase(language, "Some nim values are missing.", "Найдены не все числа Гранди.")};
  }
  if (!is_summary) result.fields.set("positions", position_fields(*problem.game(), rows));
  result.fields.set("summary", reports::summary_fields(tally, Language::english));
  if (is_partizan) result.fields.set("classes", classes);
  const auto page = std::make_shared<const SolvePage>(
      SolvePage{problem.game(), starts, solution, tally, std::move(rows), language});
  const output::PageOrigin origin = page_origin("pile solve", arguments);
  if (result.partial) std::ranges::copy(page->unknown_parts(), std::back_inserter(result.missing));
  result.make_report = [page, origin](const Result& done, std::string_view name, const RunControl& own) {
    return name.empty() ? page->html(done.marked(origin), own) : "";
  };
  if (const auto path = arguments.text("report")) write_page(*path, *page, origin, result, files);
  result.make_document = [=](const Result&, Reader) -> output::Document {
    output::Table counted = reports::summary_table(tally, language);
    for (const auto& [name, count] : classes.fields()) {
      counted.columns.push_back(name);
      counted.rows[0].emplace_back(count);
    }
    if (is_summary) return {counted};
    std::vector<std::string> counts;
    for (std::size_t i = 0; i < counted.columns.size(); ++i)
      counts.push_back(counted.columns[i] + " " + counted.rows[0][i].text);
    return {reports::position_table(*page->game, page->rows, language),
            output::Prose{phrase(language, "In all: {}.", "Всего: {}.", io::join(counts, ", "))}};
  };
  return result;
}

}  // namespace

Command pile_solve_command() {
  std::vector<Option> options = {
      {"summary", "", "print only how many starts each player wins"},
      {"grundy", "", "add each start's nim value"},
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
           "bullpen pile solve --letters ВОРОНА,ВОЛК,ВОЛНА,МОРИС,МОРЯНА,МОРКОВЬ"},
      .run = run_pile_solve};
}

}  // namespace bullpen::commands
