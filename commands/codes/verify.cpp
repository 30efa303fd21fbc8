#include "commands/codes/cost_options.hpp"
#include "commands/codes/tree_files.hpp"
#include "reports/tree_fields.hpp"

namespace bullpen::commands {
namespace {

Result run_verify(const Arguments& arguments, Files& files, const RunControl& control) {
  const std::string path = *arguments.text("TREE");
  const LoadedTree tree = load_tree(path, files);
  GameSetup setup = set_up_game_of_trees(arguments, {&tree, 1}, TreeUse::verify, files);
  const auto game = make_game_with_costs(setup, {.trees = 1, .lists_secrets = true}, arguments, files);
  engine::Verdict verdict = engine::verify(*game, tree.file, control);

  Result result{.rules = setup.record, .fields = {{"valid", verdict.tree.has_value()}}};
  output::Table table;
  if (verdict.tree) {
    const engine::TreeSummary summary = engine::summarize(*verdict.tree);
    result.trees.push_back(
        {path, game, std::make_shared<engine::StrategyTree>(std::move(*verdict.tree)),
         tree_header(setup, tree.file.list.header_value(engine::kIncompleteKey) != nullptr)});
    if (const auto copy = arguments.text("save-tree"))
      result.trees[0].save(files.place_for(*copy, Files::Content::whole), control);
    result.fields.set("secrets", summary.secrets());
    result.fields.set_all(reports::tree_fields(summary));
    result.fields.set_all(reports::cost_fields(*game, result.trees[0].root.get()));
    result.fields.set_all(reports::alike_fields(*game));
    table = {{"game", "valid", "secrets", "total", "average", "worst", "distribution"},
             {{game->rules().name(), true, summary.secrets(), summary.total(),
               output::Cell::fixed(summary.average(), 4), summary.worst(), summary.distribution}},
             true};
    reports::add_cost_columns(table, result.fields, "worst");
  } else {
    result.fields.set("problems", verdict.problems);
    result.exit_code = ExitCode::failed;
    result.messages.push_back(path + " is no valid strategy for " + game->rules().name() + ": " +
                              verdict.problems.front());
    table.columns = {"valid", "problem"};
    for (const std::string& problem : verdict.problems) table.rows.push_back({false, problem});
  }
  output::Document document{table};
  reports::add_alike_note(document, result.fields);
  result.make_document = fixed_document(std::move(document));
  return result;
}

}  // namespace

Command verify_command() {
  return {
      .name = "verify",
      .summary = "Replay a strategy tree against every secret",
      .positionals = {{.name = "TREE",
                       .help = "a path list, JSON, DOT, Knuth's notation or Selby's form; its header gives "
                               "the game, or else the options do",
                       .role = Option::Role::input_file,
                       .required = true}},
      .options = with_cost_options(
          {{"save-tree", "FILE", "write a valid tree again: as .json, .dot, .svg or a path list",
            Option::Role::output_file}}),
      .examples = {"bullpen verify results/trees/bulls-4x10.txt",
                   "bullpen verify theirs.txt --game mastermind:4x6"},
      .run = run_verify};
}

}  // namespace bullpen::commands
