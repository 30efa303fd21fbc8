#include <array>

#include "commands/piles/pile_options.hpp"
#include "io/atomic_file.hpp"
#include "io/strings.hpp"
#include "output/html.hpp"
#include "piles/reporting_control.hpp"
#include "piles/solve.hpp"
#include "piles/wording/outcome_map.hpp"
#include "piles/wording/phrases.hpp"
#include "piles/wording/problem_statement.hpp"

namespace bullpen::commands {
namespace {

using piles::Language;
using piles::phrase;
using piles::Winner;

constexpr std::size_t kBytesEachListed = 2000;  // by the time that a start is printed
constexpr std::size_t kMostReportRows = 2000;

using Tally = std::array<std::int64_t, 4>;  // by Winner

struct Row {
  piles::Position start;
  piles::Outcome outcome;
  std::optional<std::vector<piles::Option>> winning_moves;

  std::optional<std::int32_t> plies() const {
    return outcome.winner < Winner::draw ? std::optional(outcome.plies) : std::nullopt;
  }
};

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

std::vector<Row> list_rows(const piles::Solution& solution, const std::vector<piles::Start>& starts,
                           const RunControl& control) {
  std::vector<Row> rows;
  std::size_t bytes = 0;
  for (const piles::Start& start : starts) {
    const piles::PositionView position = start.position();
    rows.push_back({{position.begin(), position.end()},
                    solution.outcome(position),
                    piles::winning_moves(solution, position)});
    bytes += kBytesEachListed / 4 * (rows.back().winning_moves ? 3 + rows.back().winning_moves->size() : 3);
    if (bytes > control.memory_bytes())
      throw Stopped(
          "the list of winning moves would pass the memory limit; use --summary, or raise --memory");
    if (rows.size() % 256 == 0) control.throw_if_stopped();
  }
  return rows;
}

output::List position_fields(const piles::Game& game, const std::vector<Row>& rows) {
  output::List list;
  for (const Row& row : rows) {
    output::List moves;
    for (std::size_t index = 0; row.winning_moves && index < row.winning_moves->size(); ++index)
      moves.push_back(game.position_value((*row.winning_moves)[index].to));
    list.emplace_back(output::Record{
        {"start", game.position_value(row.start)},
        {"winner", to_string(row.outcome.winner)},
        {"plies", row.plies()},
        {"winning_moves", row.winning_moves ? output::Value(std::move(moves)) : output::Value()}});
  }
  return list;
}

output::Record summary_fields(const Tally& tally, Language language) {
  output::Record summary;
  for (const Winner winner : {Winner::first, Winner::second, Winner::draw, Winner::unknown}) {
    const std::int64_t count = tally[static_cast<int>(winner)];
    if (winner != Winner::unknown || count > 0) summary.set(piles::winner_name(winner, language), count);
  }
  return summary;
}

output::Table summary_table(const Tally& tally, Language language) {
  output::Table table{.rows = {{}}};
  const output::Record summary = summary_fields(tally, language);
  for (const auto& [name, count] : summary.fields()) {
    table.columns.push_back(name);
    table.rows[0].emplace_back(count);
  }
  return table;
}

output::Table position_table(const piles::Game& game, std::span<const Row> rows, Language language) {
  output::Table table{{phrase(language, "start", "позиция"), phrase(language, "winner", "победитель"),
                       phrase(language, "plies", "полуходы"),
                       phrase(language, "winning moves", "выигрышные ходы")}};
  for (const Row& row : rows) {
    std::vector<std::string> moves;
    for (std::size_t index = 0; row.winning_moves && index < row.winning_moves->size(); ++index) {
      const piles::Option& move = (*row.winning_moves)[index];
      moves.push_back(piles::reached_text(game, move.moves, move.to, language));
    }
    output::Cell start = game.position_text(row.start);
    start.numeric = io::parse_integer(start.text).has_value();
    table.rows.push_back(
        {std::move(start), piles::winner_name(row.outcome.winner, language), row.plies(),
         row.winning_moves ? io::join(moves, ", ") : piles::winner_name(Winner::unknown, language)});
  }
  return table;
}

std::string report(const PileProblem& problem, const piles::Solution& solution, const Tally& tally,
                   std::span<const Row> rows, Language language, const RunControl& control) {
  const std::string title = phrase(language, "Who wins where", "Выигрышные и проигрышные позиции");
  std::string body = "<h1>" + title + "</h1>\n";
  if (const piles::PileGame* game = problem.pile_game()) {
    body += piles::rules_html(piles::state_problem(game->rules(), {}, language, control));
    body += piles::outcome_maps(*game, problem.starts(), solution, language, control);
  }
  body += phrase(language, "<h2>The starts</h2>\n", "<h2>Начальные позиции</h2>\n") +
          output::html_table(summary_table(tally, language));
  if (!rows.empty())
    body += output::html_table(
        position_table(*problem.game(), rows.first(std::min(rows.size(), kMostReportRows)), language));
  if (rows.size() > kMostReportRows)
    body += phrase(language, "<p class=\"note\">Only the first {} are listed.</p>\n",
                   "<p class=\"note\">Показаны только первые {}.</p>\n", kMostReportRows);
  return output::to_html({.title = title, .body = body, .language = phrase(language, "en", "ru")});
}

Result run(const Arguments& arguments, Files& files, const RunControl& control) {
  const piles::AskSettings settings = ask_settings_from(arguments);
  const PileProblem problem(arguments, files);
  const piles::Starts starts = problem.starts();
  const bool is_summary = arguments.has("summary");
  const std::vector<piles::Start> listed =
      is_summary ? std::vector<piles::Start>() : starts.sorted(control, kBytesEachListed);

  Tally tally{};
  std::vector<Row> rows;
  const auto read_out = [&](const piles::Solution& solution) {
    const piles::ReportingControl reporting(control);
    tally = count_winners(solution, starts, reporting);
    rows = list_rows(solution, listed, reporting);
    return tally[static_cast<int>(Winner::unknown)] == 0 &&
           std::all_of(rows.begin(), rows.end(), [](const Row& row) { return row.winning_moves; });
  };
  const std::shared_ptr<const piles::Solution> solution =
      piles::solve(*problem.game(), {&starts, 1},
                   {.is_enough = read_out, .max_positions = settings.max_positions}, control);

  Result result{.rules = problem.description()};
  note_search(result, *solution, read_out(*solution));
  if (!is_summary) result.fields.set("positions", position_fields(*problem.game(), rows));
  result.fields.set("summary", summary_fields(tally, Language::english));
  const auto listing = std::make_shared<const std::vector<Row>>(std::move(rows));
  const Language language = settings.language;
  result.make_report = [=](const Result&, std::string_view name, const RunControl& own) {
    return name.empty() ? report(problem, *solution, tally, *listing, language, own) : "";
  };
  if (const auto path = arguments.text("report"))
    io::write_file(*path, result.report("", piles::ReportingControl(control)));
  result.make_document = [=, game = problem.game()](const Result&, Reader) -> output::Document {
    if (is_summary) return {summary_table(tally, language)};
    std::vector<std::string> counts;
    const output::Record summary = summary_fields(tally, language);
    for (const auto& [name, count] : summary.fields())
      counts.push_back(fmt::format("{} {}", name, count.integer()));
    return {position_table(*game, *listing, language),
            output::Prose{phrase(language, "In all: {}.", "Всего: {}.", io::join(counts, ", "))}};
  };
  return result;
}

}  // namespace

Command pile_solve_command() {
  std::vector<Option> options = {
      {"summary", "", "print only how many starts each player wins"},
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
      .run = run};
}

}  // namespace bullpen::commands
