#include <fmt/format.h>

#include "commands/codes/cost_options.hpp"
#include "commands/codes/opponent.hpp"
#include "commands/codes/search_options.hpp"
#include "commands/codes/strategy_options.hpp"
#include "commands/codes/tree_files.hpp"
#include "engine/evaluator.hpp"
#include "io/strings.hpp"
#include "reports/tree_fields.hpp"
#include "runtime/errors.hpp"
#include "strategies/advice/advice.hpp"
#include "strategies/optimal/search.hpp"

namespace bullpen::commands {
namespace {

struct Suggestion {
  std::optional<engine::CodeId> guess;
  std::optional<engine::StrategyTree> tree;
  bool optimal = false;
  bool stopped = false;
};

Suggestion by_search(const engine::ResponseTable& table, const strategies::SearchOptions& options,
                     const RunControl& control) {
  strategies::SearchResult found = strategies::search(table, options, control);
  if (!found.tree) return {.stopped = found.stopped};
  const auto guess = found.tree->is_known ? std::nullopt : std::optional(found.tree->guess);
  return {guess, std::move(found.tree), found.status == strategies::SearchStatus::optimal, found.stopped};
}

// Keeps the first guess, so that it can be given even if the time runs out before the total is known.
class Watched : public engine::Strategy {
 public:
  Watched(engine::Strategy& inner, std::optional<engine::CodeId>& first) : inner_(inner), first_(first) {}
  void prepare(const engine::Position& start) override { inner_.prepare(start); }
  engine::CodeId choose(const engine::Position& position) const override {
    const engine::CodeId guess = inner_.choose(position);
    if (position.turns.empty()) first_ = guess;
    return guess;
  }

 private:
  engine::Strategy& inner_;
  std::optional<engine::CodeId>& first_;
};

Suggestion by_rule(engine::Strategy& strategy, const engine::ResponseTable& table,
                   const RunControl& control) {
  Suggestion suggestion{table.game().first()};
  try {
    Watched watched(strategy, suggestion.guess);
    suggestion.tree = engine::evaluate(watched, table, control);
  } catch (const Stopped&) {
    suggestion.stopped = true;
  }
  return suggestion;
}

output::Document present_suggest(const output::Record& fields, const std::string& verdict, Reader reader) {
  constexpr std::size_t kCandidatesShown = 24;
  const output::List& all = fields.at("candidates").list();
  std::vector<std::string> shown =
      reports::quoted_names(io::texts_of(std::span(all).first(std::min(all.size(), kCandidatesShown)),
                                         [](const output::Value& name) { return name.text(); }));
  if (shown.size() < all.size()) shown.emplace_back("…");
  const output::Value& expected = fields.at("expected_guesses");
  output::Table table{
      {"guess", "strategy", "remaining", "total", "expected guesses", "worst", "candidates"},
      {{fields.at("guess"), fields.at("strategy"), fields.at("remaining"), fields.at("total"),
        expected.is_null() ? output::Cell() : output::Cell::fixed(expected.number(), 4), fields.at("worst"),
        reader == Reader::program ? fields.at("candidates") : output::Value(shown)}},
      true};
  reports::add_cost_columns(table, fields, "worst");
  return {table, output::Prose{verdict}};
}

std::string best_by(const strategies::SearchOptions& options, const engine::Game& game) {
  const std::string sum = game.costs().are_given() ? "cost" : "total";
  const std::string within =
      options.max_guesses ? fmt::format(" within {}", io::counted(*options.max_guesses, "guess", "guesses"))
                          : "";
  const std::string better[] = {
      "has a smaller " + sum, "has a smaller worst case, or the same and a smaller " + sum,
      "has a smaller worst case, or the same for fewer secrets", "does better in the duel"};
  return fmt::format("No strategy{}{} {}.", within, game.first() ? " that goes on from this guess" : "",
                     better[static_cast<int>(options.objective)]);
}

Result run_suggest(const Arguments& arguments, Files& files, const RunControl& control) {
  std::optional<strategies::StrategyEntry> asked = read_one_strategy(arguments);
  const strategies::SearchOptions options = start_search(arguments, files, control);
  for (const char* name : {"objective", "max-guesses"}) {
    if (!arguments.has(name)) continue;
    if (asked && asked->name != "optimal")
      throw InputError("--{} needs the exact search; leave out the strategy {}", name, asked->name);
    asked = strategies::find_strategy("optimal");
  }
  GameSetup setup = set_up_game(GameOptions(arguments), files);
  const auto shared_game = make_game_with_costs(setup, {.trees = 2, .lists_secrets = true}, arguments, files);
  set_up_duel(*shared_game, setup, arguments, files);
  const engine::Game& game = *shared_game;
  const strategies::Settings settings{read_seed(arguments).value_or(1)};
  const strategies::StrategyEntry& entry = asked ? *asked : strategies::strongest_quick_strategy(game);
  const engine::ResponseTable table(game, control, entry.table_use);
  auto [guess, tree, optimal, stopped] = entry.name == "optimal"
                                             ? by_search(table, options, control)
                                             : by_rule(*entry.make(settings), table, control);
  const bool is_known = game.is_known(game.secrets());
  if (!guess && stopped && !is_known) throw control.stop();
  const auto summary = tree ? std::optional(engine::summarize(*tree)) : std::nullopt;

  output::List candidates;
  candidates.reserve(game.secrets().size());
  for (const engine::CodeId secret : game.secrets()) candidates.emplace_back(game.text(secret));
  Result result{.rules = setup.record};
  result.fields = {{"guess", guess ? game.text(*guess) : output::Value()},
                   {"strategy", entry.name == "optimal" && stopped ? "unfinished search" : entry.name},
                   {"optimal", optimal},
                   {"remaining", candidates.size()},
                   {"total", summary ? summary->total() : output::Value()},
                   {"expected_guesses", summary ? summary->average() : output::Value()},
                   {"worst", summary ? summary->worst() : output::Value()}};
  result.fields.set_all(reports::cost_fields(game, tree ? &*tree : nullptr));
  result.fields.set("candidates", std::move(candidates));
  result.fields.set_all(reports::alike_fields(game));
  if (tree)
    result.trees.push_back({entry.name, shared_game, std::make_shared<engine::StrategyTree>(std::move(*tree)),
                            tree_header(setup, stopped)});
  if (stopped)
    result.stop(
        control.stop().followed_by(summary ? " before the search was done" : " before the total was known"));
  const std::string verdict =
      is_known ? "No guess can tell more, so the game is over."
      : !guess
          ? fmt::format("No strategy finds every secret within {}.",
                        io::counted(options.max_guesses.value_or(engine::kMaxGuesses), "guess", "guesses"))
      : optimal          ? best_by(options, game)
      : asked || stopped ? "A better guess may exist."
                         : "A better guess may exist: the exact search would be slow here, "
                           "and --strategy optimal runs it anyway.";
  result.make_document = [verdict](const Result& done, Reader reader) {
    return present_suggest(done.fields, verdict, reader);
  };
  return result;
}

}  // namespace

Command suggest_command() {
  return {
      .name = "suggest",
      .summary = "Give the best next guess, and the secrets left",
      .options = with_cost_options({one_strategy_option(),
                                    heuristic_option(false),
                                    objective_option(),
                                    against_option(),
                                    max_guesses_option(),
                                    {"seed", "N", "the seed of the random strategy (default: 1)"}}),
      .examples = {"bullpen suggest --history \"0123=1,1 0245=0,2\"",
                   "bullpen suggest --words system --length 5 --feedback wordle --history \"crane=BYBBG\""},
      .run = run_suggest};
}

}  // namespace bullpen::commands
