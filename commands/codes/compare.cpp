#include <fmt/format.h>

#include "commands/codes/contestants.hpp"
#include "commands/codes/cost_options.hpp"
#include "commands/codes/strategy_options.hpp"
#include "commands/pages.hpp"
#include "io/atomic_file.hpp"
#include "io/strings.hpp"
#include "reports/contest_page.hpp"
#include "reports/tree_fields.hpp"
#include "runtime/errors.hpp"
#include "strategies/contest/contest.hpp"
#include "strategies/optimal/search.hpp"

namespace bullpen::commands {
namespace {

using strategies::Standing;
using strategies::Standings;

constexpr int kMostRepeats = 100'000;

std::string tree_path(const std::string& folder, const Contestant& contestant) {
  if (contestant.name.find('/') != std::string::npos) {
    throw InputError("--save-trees: the name {} cannot be a file's; choose one without '/'",
                     io::in_quotes(contestant.name));
  }
  return folder + "/" + contestant.name + ".txt";
}

std::vector<std::string> tree_paths(const Arguments& arguments) {
  std::vector<std::string> paths;
  try {
    for (const Contestant& contestant : name_contestants(arguments, true))
      paths.push_back(tree_path(*arguments.text("save-trees"), contestant));
  } catch (const InputError&) {
    // A run with an unknown strategy writes nothing.
  }
  return paths;
}

// A row for each strategy and secret. It may be large, so it is never held whole.
void write_per_secret(const std::string& path, const Result& result) {
  if (path.empty()) return;
  io::AtomicFile file(path);
  const auto write = [&](std::vector<output::Cell> cells, const output::Cell& mark) {
    if (result.partial) cells.push_back(mark);
    file.write(output::csv_line(cells));
  };
  write({"strategy", "secret", "guesses", "path"}, "partial");
  for (const Tree& tree : result.trees) {
    for (const engine::CodeId secret : tree.game->secrets()) {
      const std::vector<std::string> guesses = tree.path(tree.game->text(secret));
      write(
          {tree.name, tree.game->text(secret), guesses.size(), io::join(reports::quoted_names(guesses), " ")},
          true);
    }
  }
  file.commit();
}

// Says what the files of --figure and --per-secret cannot hold.
void note_absentees(const Arguments& arguments, const Standings& standings, Result& result) {
  for (const Standing& row : standings.rows) {
    if (arguments.has("figure") && row.kind == strategies::ContestantKind::tree)
      result.messages.push_back(row.name + " is not in the figure: the time that made a tree is unknown");
    if (arguments.has("per-secret") && !row.tree)
      result.messages.push_back(row.name + " has no tree, and so no rows in the file of --per-secret");
  }
}

Result run_compare(const Arguments& arguments, Files& files, const RunControl& control) {
  check_figure_option(arguments);
  const auto repeat = arguments.integer("repeat", 1, kMostRepeats);
  std::vector<LoadedTree> trees;
  for (const std::string& path : arguments.texts("tree")) trees.push_back(load_tree(path, files));
  GameSetup setup = set_up_game_of_trees(arguments, trees, TreeUse::play, files);
  constexpr std::size_t kTreesForRegret = 8;  // the mistakes of one tree take about that much
  const GameUse use{
      .trees = name_contestants(arguments, false).size() * (arguments.has("regret") ? kTreesForRegret : 1),
      .lists_secrets = arguments.has("save-trees")};
  const auto shared_game = make_game_with_costs(setup, use, arguments, files);
  const engine::Game& game = *shared_game;
  const std::vector<Contestant> contestants = read_contestants(arguments, game, trees);
  const reports::Extras extras{
      .regret = arguments.has("regret"), .duels = arguments.has("duel"), .spreads = repeat.has_value()};
  const auto report = arguments.text("report");
  const auto folder = arguments.text("save-trees");
  strategies::Contest contest(game, {read_seed(arguments).value_or(1)}, control);
  if (folder) {
    io::make_folder(*folder);
    for (const Contestant& contestant : contestants)
      files.will_write(tree_path(*folder, contestant), "--save-trees");
  }

  Result result{.rules = setup.record};
  reports::ContestPlan plan{
      .inputs = inputs_in_words(setup),
      .measures_regret = extras.regret || (report && strategies::is_quick_to_solve(game)),
      .repeat = repeat};
  for (const Contestant& contestant : contestants) plan.names.push_back(contestant.name);
  const auto note_dropout = [&](const Contestant& contestant) {
    result.exit_code = ExitCode::failed;
    result.messages.push_back(fmt::format("{}{} failed: {}", contestant.name,
                                          contestant.source.empty() ? "" : " (" + contestant.source + ")",
                                          contest.standings().dropouts.back().cause));
  };
  std::string task;
  try {
    for (const Contestant& contestant : contestants) {
      task = contestant.name;
      const Standing* row = contest.enter(contestant);
      if (row == nullptr) {
        note_dropout(contestant);
      } else if (folder && row->tree) {
        engine::save_tree(tree_path(*folder, contestant), game, *row->tree, setup.header);
      }
    }
    // In rounds, so that a change in the machine's load meets all contestants alike.
    for (int round = 2; round <= repeat.value_or(1); ++round) {
      task = fmt::format("round {} of the timings", round);
      for (const Contestant& contestant : contestants) {
        if (!contest.time_again(contestant)) note_dropout(contestant);
      }
    }
    task = "the regret";
    if (plan.measures_regret) contest.measure_regret();
  } catch (const Stopped&) {
    result.stop(control.stop().followed_by(" before " + task + " was done"));
  }
  const auto standings = std::make_shared<const Standings>(std::move(contest).standings());
  for (const Standing* row : standings->exact_rows())
    result.trees.push_back({row->name, shared_game, {standings, &*row->tree}, setup.header});
  if (result.partial) result.missing = reports::missing_parts(*standings, plan);
  result.fields = reports::standings_fields(game, *standings, extras);
  result.fields.set_all(reports::alike_fields(game));
  result.stats.set("table_seconds", standings->table_seconds);
  result.make_document = [=](const Result& done, Reader) {
    output::Document document = reports::standings_document(*shared_game, *standings, extras);
    reports::add_alike_note(document, done.fields);
    return document;
  };
  result.make_report = [=, origin = page_origin("compare", arguments)](
                           const Result& done, std::string_view name, const RunControl&) {
    if (name == "figure.svg") return reports::figure_svg(*shared_game, *standings, done.partial);
    return name.empty() ? reports::contest_page(*shared_game, *standings, plan, done.marked(origin)) : "";
  };
  const Files::Content content = Files::content_of(result, !standings->rows.empty());
  if (report) files.write(*report, content, [&] { return result.report(); });
  if (const auto path = arguments.text("figure"))
    files.write(*path, content, [&] { return result.report("figure.svg"); });
  if (const auto path = arguments.text("per-secret"))
    write_per_secret(files.place_for(*path, Files::content_of(result, !result.trees.empty())), result);
  note_absentees(arguments, *standings, result);
  return result;
}

}  // namespace

Command compare_command() {
  std::vector<Option> options = contestant_options();
  options.insert(
      options.end(),
      {{"regret", "", "list the decisions that cost the most, measured by the exact search"},
       {"duel", "", "give each pair's odds of finding the other's secret first"},
       {"repeat", "N", "time each strategy N times, interleaved, and give the median and the spread"},
       {"figure", "FILE.svg", "write the chart of average against time", Option::Role::output_file},
       {"per-secret", "FILE.csv", "write a row for each strategy and secret", Option::Role::output_file},
       {.name = "save-trees",
        .value = "DIR",
        .help = "write each strategy's tree there as NAME.txt",
        .role = Option::Role::output_folder,
        .files_inside = tree_paths},
       {"report", "FILE.html", "write a page with charts and a tree to click through",
        Option::Role::output_file}});
  return {
      .name = "compare",
      .summary = "Run strategies, bots and trees over every secret",
      .options = with_cost_options(options),
      .examples = {"bullpen compare", "bullpen compare --game mastermind:4x6 --strategy knuth,entropy --duel",
                   "bullpen compare --heuristic \"mine=largest; entropy\" --strategy knuth,width:3 --regret",
                   "bullpen compare --bot \"python3 examples/bot.py\" --regret --report report.html",
                   "bullpen compare --words system --length 4 --isograms",
                   "bullpen compare --history \"0123=0,1\" --guesses consistent --format csv"},
      .run = run_compare};
}

}  // namespace bullpen::commands
