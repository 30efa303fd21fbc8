#include <fmt/format.h>

#include "commands/codes/cost_options.hpp"
#include "commands/codes/opponent.hpp"
#include "commands/codes/proof_option.hpp"
#include "commands/codes/search_options.hpp"
#include "commands/codes/tree_files.hpp"
#include "commands/shard_option.hpp"
#include "io/atomic_file.hpp"
#include "reports/tree_fields.hpp"
#include "runtime/errors.hpp"
#include "runtime/reporting_control.hpp"
#include "strategies/contest/duel.hpp"

namespace bullpen::commands {
namespace {

using strategies::SearchOptions;
using strategies::SearchResult;

engine::StrategyTree read_start_tree(const LoadedTree& loaded, const engine::Game& game,
                                     const SearchOptions& options, const RunControl& control) {
  engine::Verdict verdict = engine::verify(game, loaded.file, control);
  if (!verdict.tree) {
    throw InputError("--start-tree: {} is no valid strategy for this game: {}", loaded.path,
                     verdict.problems.front());
  }
  if (const int worst = engine::summarize(*verdict.tree).worst();
      worst > options.max_guesses.value_or(worst)) {
    throw InputError("--start-tree: {} needs {} guesses, and --max-guesses allows {}", loaded.path, worst,
                     *options.max_guesses);
  }
  return std::move(*verdict.tree);
}

output::Record result_fields(const engine::Game& game, const SearchOptions& options,
                             const SearchResult& found) {
  output::Record fields = {{"status", status_name(found.status)},
                           {"secrets", game.secrets().size()},
                           {"total", {}},
                           {"lower_bound", found.lower_bound},
                           {"worst", {}},
                           {"distribution", output::List{}},
                           {"mean", {}},
                           {"first_guess", {}},
                           {"objective", strategies::objective_names()[static_cast<int>(options.objective)]},
                           {"max_guesses", options.max_guesses},
                           {"width", options.width},
                           {"below", shown_cost(game.costs(), options.below)},
                           {"worst_lower_bound", found.worst_lower_bound},
                           {"fewest_lower_bound", found.fewest_lower_bound}};
  if (found.tree) {
    fields.set_all(reports::tree_fields(engine::summarize(*found.tree)));
    if (!found.tree->is_known) fields.set("first_guess", game.text(found.tree->guess));
  }
  fields.set_all(reports::cost_fields(game, found.tree ? &*found.tree : nullptr));
  if (game.costs().are_given())
    fields.set("cost_lower_bound", shown_cost(game.costs(), found.cost_lower_bound));
  fields.set_all(reports::alike_fields(game));
  return fields;
}

output::Record duel_fields(const engine::Game& game, const SearchResult& found,
                           const engine::TreeSummary& opponent) {
  const engine::Costs& costs = game.costs();
  output::List distribution;
  for (const std::int64_t weight : opponent.distribution)
    distribution.push_back(engine::unscaled(weight, costs.by_guesses_decimals));
  output::Record fields = {
      {"wins", {}}, {"draws", {}}, {"losses", {}}, {"against_distribution", distribution}};
  if (!found.tree) return fields;
  const strategies::DuelScore score = strategies::duel(engine::summarize(*found.tree, costs), opponent);
  fields.set_all({{"wins", shown_cost(costs, score.wins)},
                  {"draws", shown_cost(costs, score.draws)},
                  {"losses", shown_cost(costs, score.losses)}});
  return fields;
}

output::List technique_fields(const strategies::optimal::TechniqueCounts& counts) {
  output::List rows;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    rows.emplace_back(output::Record{{"name", strategies::optimal::kTechniqueNames[i]},
                                     {"tried", counts[i].tried},
                                     {"refuted", counts[i].refuted}});
  }
  return rows;
}

output::Table technique_table(const output::List& rows) {
  output::Table table{{"technique", "tried", "refuted", "percent"}};
  for (const output::Value& row : rows) {
    const double tried = row.at("tried").number();
    table.rows.push_back(
        {row.at("name"), row.at("tried"), row.at("refuted"),
         tried == 0 ? output::Cell() : output::Cell::fixed(100 * row.at("refuted").number() / tried, 1)});
  }
  return table;
}

output::Document present_optimal(const Result& result, Reader /*reader*/) {
  const output::Record& fields = result.fields;
  const output::Value& total = fields.at("total");
  const output::Cell average = total.is_null()
                                   ? output::Cell()
                                   : output::Cell::fixed(total.number() / fields.at("secrets").number(), 4);
  const bool is_duel = fields.at("objective") == "duel";
  const bool about_worst =
      (fields.at("objective") != "total" && !is_duel) || !fields.at("max_guesses").is_null();
  const output::Value* const cost_bound = fields.find("cost_lower_bound");
  output::Table table{
      {"game", "objective", "status", "secrets", "total", "average",
       cost_bound != nullptr ? "cost lower bound" : "lower bound", "worst", "worst lower bound",
       "fewest lower bound", "distribution", "first guess", "nodes", "seconds"},
      {{result.rules.at("game"), fields.at("objective"), fields.at("status"), fields.at("secrets"), total,
        average, cost_bound != nullptr ? *cost_bound : fields.at("lower_bound"), fields.at("worst"),
        about_worst ? fields.at("worst_lower_bound") : output::Value(), fields.at("fewest_lower_bound"),
        fields.at("distribution"), fields.at("first_guess"), result.stats.at("nodes"),
        output::Cell::fixed(result.stats.at("seconds").number(), 3)}},
      true};
  reports::add_cost_columns(table, fields, "cost lower bound");
  if (is_duel) {
    table.columns.insert(table.columns.begin() + 3, {"wins", "draws", "losses"});
    table.rows[0].insert(table.rows[0].begin() + 3,
                         {fields.at("wins"), fields.at("draws"), fields.at("losses")});
  }
  output::Document document{std::move(table)};
  if (is_duel)
    document.emplace_back(output::Prose{"The cost is losses minus wins, over all pairs of secrets."});
  reports::add_alike_note(document, fields);
  if (const output::Value* techniques = result.stats.find("techniques"))
    document.emplace_back(technique_table(techniques->list()));
  return document;
}

// How the tree of a search that did not run to its end compares with what the file holds.
Files::Content content_beside(const std::string& path, const Tree& tree, const SearchOptions& options,
                              const RunControl& control) {
  if (!io::would_replace(path)) return Files::Content::part;
  try {
    const ReportingControl reporting(control);
    const Arguments none;
    Files own(none, reporting);
    const engine::TreeFile old = load_tree(path, own).file;
    // The best tree under stricter rules is valid here too, but it is another game's result.
    const std::string* const stated = old.list.header_value("game");
    if (stated != nullptr && *stated != *engine::PathList{tree.header}.header_value("game"))
      return Files::Content::part;
    const std::optional<engine::StrategyTree> root = engine::verify(*tree.game, old, reporting).tree;
    if (!root || engine::summarize(*root).worst() > options.max_guesses.value_or(engine::kMaxGuesses))
      return Files::Content::part;
    const auto standing = [&](const engine::StrategyTree& of) {
      return strategies::standing(of, options.objective, tree.game->costs());
    };
    return standing(*tree.root) < standing(*root) ? Files::Content::whole : Files::Content::nothing;
  } catch (const Error&) {
    return Files::Content::part;
  }
}

// The answer may have taken hours, so it is reported even if its tree cannot be saved.
void save_tree(const std::string& path, const SearchOptions& options, bool is_final, Result& result,
               Files& files) {
  const RunControl& control = files.control();
  if (result.trees.empty())
    return result.messages.push_back(fmt::format("there is no tree, so {} is not written", path));
  const Tree& tree = result.trees[0];
  const std::string place =
      files.place_for(path, is_final ? Files::Content::whole : content_beside(path, tree, options, control));
  try {
    if (!place.empty()) tree.save(place, control);
  } catch (const Stopped&) {
    result.stop(control.stop().followed_by(", so " + path + " is not drawn"));
  } catch (const Error& error) {
    result.exit_code =
        dynamic_cast<const InputError*>(&error) != nullptr ? ExitCode::bad_input : ExitCode::failed;
    result.messages.emplace_back(error.what());
  }
}

Result run_optimal(const Arguments& arguments, Files& files, const RunControl& control) {
  SearchOptions options = start_search(arguments, files, control);
  std::vector<LoadedTree> trees;
  if (const auto path = arguments.text("start-tree")) trees.push_back(load_tree(*path, files));
  GameSetup setup = set_up_game_of_trees(arguments, trees, TreeUse::play, files);
  const auto shared_game = make_game_with_costs(
      setup, {.trees = 2 + trees.size(), .lists_secrets = arguments.has("save-tree") || !trees.empty()},
      arguments, files);
  const std::optional<engine::TreeSummary> opponent = set_up_duel(*shared_game, setup, arguments, files);
  const engine::Game& game = *shared_game;
  options.below = read_below(arguments, game.costs());
  if (!trees.empty()) options.start_tree = read_start_tree(trees.front(), game, options, control);
  trees.clear();
  Result result{.rules = setup.record};
  if (const auto path = arguments.text("proof")) request_proof(*path, game, options, result);
  SearchResult found = search_with_stand_in(game, options, control);

  result.fields = result_fields(game, options, found);
  if (opponent) result.fields.set_all(duel_fields(game, found, *opponent));
  result.stats.set_all(node_stats(found.nodes, found.nodes_by_process));
  if (options.count_techniques) result.stats.set("techniques", technique_fields(found.techniques));
  // A stop that came only while the proof was written takes nothing from the tree.
  if (found.tree) {
    result.trees.push_back({"optimal", shared_game,
                            std::make_shared<engine::StrategyTree>(std::move(*found.tree)),
                            tree_header(setup, found.stopped)});
  }
  if (found.stopped) result.stop(search_stop(options, control));
  if (options.shard && !found.stopped) {
    result.messages.push_back(fmt::format(
        "shard {}/{} is done; merge all the checkpoints, then resume from the merged one without --shard",
        options.shard->index, options.shard->count));
  }
  if (const auto path = arguments.text("save-tree"))
    save_tree(*path, options, !found.stopped && !options.shard, result, files);
  result.make_document = present_optimal;
  return result;
}

}  // namespace

Command optimal_command() {
  using Role = Option::Role;
  return {
      .name = "optimal",
      .summary = "Find a best strategy and prove that none is better",
      .options = with_cost_options({
          objective_option(),
          against_option(),
          max_guesses_option(),
          {"width", "K", "try only the K most promising guesses at each node: quick, and no proof"},
          {"start-tree", "FILE", "begin from this tree, and look for a better one", Role::input_file},
          {"below", "N", "look only for totals, or costs, below N: quick if the least is well above it"},
          {"save-tree", "FILE", "write the tree: a path list, or by the name's ending .json, .dot or .svg",
           Role::output_file},
          {"proof", "FILE", "write a proof for bullpen-check that nothing is better; .gz packs it",
           Role::output_file},
          checkpoint_option(),
          checkpoint_every_option(),
          shard_option(),
          {"stats", "", "show how often each technique of the search was tried, and how often it refuted"},
      }),
      .examples = {"bullpen optimal --save-tree best.txt",
                   "bullpen optimal --game mastermind:4x6 --max-guesses 5",
                   "bullpen optimal --game mastermind:4x6 --cost \"k > 4\"",
                   "bullpen optimal --game mastermind:4x6 --objective duel --against knuth",
                   "bullpen optimal --game mastermind:5x8 --width 4",
                   "bullpen optimal --game mastermind:5x6 --below 36000",
                   "bullpen optimal --game bulls:4x12 --checkpoint run.ckpt --time-limit 600"},
      .run = run_optimal,
      .runs_on_a_team = true};
}

}  // namespace bullpen::commands
