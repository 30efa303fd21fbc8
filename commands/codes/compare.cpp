#include <fmt/format.h>

#include "commands/codes/contestants.hpp"
#include "commands/codes/report/report.hpp"
#include "commands/codes/strategy_options.hpp"
#include "commands/pages.hpp"
#include "io/atomic_file.hpp"
#include "runtime/errors.hpp"
#include "strategies/contest/contest.hpp"
#include "strategies/optimal/search.hpp"

namespace bullpen::commands {
namespace {

// Options that name no game leave it to the first tree. Its first guess binds nobody else.
std::string tree_path(const std::string& folder, const Contestant& contestant) {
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

Result run(const Arguments& arguments, Files& files, const RunControl& control) {
  std::vector<LoadedTree> trees;
  for (const std::string& path : arguments.texts("tree")) trees.push_back(load_tree(path, files));
  const GameSetup setup = read_game_with_trees(arguments, trees, files);
  constexpr std::size_t kTreesForRegret = 8;  // the mistakes of one tree take about that much
  const GameUse use{
      .trees = name_contestants(arguments, false).size() * (arguments.has("regret") ? kTreesForRegret : 1),
      .lists_secrets = arguments.has("save-trees")};
  const auto shared_game = make_game(setup, use, control);
  const engine::Game& game = *shared_game;
  const std::vector<Contestant> contestants = read_contestants(arguments, game, trees);
  const Extras extras{.regret = arguments.has("regret"), .duels = arguments.has("duel")};
  const auto report = arguments.text("report");
  const auto folder = arguments.text("save-trees");
  strategies::Contest contest(game, {read_seed(arguments).value_or(1)}, control);
  if (folder) {
    io::make_folder(*folder);
    for (const Contestant& contestant : contestants)
      files.will_write(tree_path(*folder, contestant), "--save-trees");
  }

  Result result{.rules = setup.record};
  ContestPlan plan{.measures_regret = extras.regret || (report && strategies::is_quick_to_solve(game))};
  for (const Contestant& contestant : contestants) plan.names.push_back(contestant.name);
  std::string task;
  try {
    for (const Contestant& contestant : contestants) {
      task = contestant.name;
      const Standing* row = contest.enter(contestant);
      if (row == nullptr) {
        result.exit_code = ExitCode::failed;
        result.messages.push_back(fmt::format(
            "{} failed: {}", contestant.source.empty() ? task : task + " (" + contestant.source + ")",
            contest.standings().dropouts.back().cause));
      } else if (folder && row->tree) {
        engine::save_tree(tree_path(*folder, contestant), game, *row->tree, setup.header);
      }
    }
    task = "the regret";
    if (plan.measures_regret) contest.measure_regret();
  } catch (const Stopped&) {
    plan.stop_cause = control.stop_cause();
    result.stop(fmt::format("stopped by {} before {} was done", plan.stop_cause, task));
  }
  const auto standings = std::make_shared<const Standings>(std::move(contest).standings());
  for (const Standing* row : standings->exact_rows())
    result.trees.push_back({row->name, shared_game, {standings, &*row->tree}, setup.header});
  result.fields = standings_fields(game, *standings, extras);
  result.make_document = [=](const Result&, Reader) {
    return standings_document(*shared_game, *standings, extras);
  };
  result.make_report = [=, origin = page_origin("compare", arguments)](const Result&, std::string_view name,
                                                                       const RunControl&) {
    return name.empty() ? report_page(setup, *shared_game, *standings, plan, origin) : "";
  };
  if (report) io::write_file(*report, result.report());
  return result;
}

}  // namespace

Command compare_command() {
  std::vector<Option> options = contestant_options();
  options.insert(options.end(),
                 {{"regret", "", "list the decisions that cost the most, measured by the exact search"},
                  {"duel", "", "give each pair's odds of finding the other's secret first"},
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
      .options = with_game_options(options),
      .examples = {"bullpen compare", "bullpen compare --game mastermind:4x6 --strategy knuth,entropy --duel",
                   "bullpen compare --bot \"python3 examples/bot.py\" --regret --report report.html",
                   "bullpen compare --words system --length 4 --isograms",
                   "bullpen compare --history \"0123=0,1\" --guesses consistent --format csv"},
      .run = run};
}

}  // namespace bullpen::commands
