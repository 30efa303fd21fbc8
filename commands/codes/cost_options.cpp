#include "commands/codes/cost_options.hpp"

#include "commands/codes/open_game.hpp"
#include "expression/expression.hpp"
#include "formats/words/weights.hpp"
#include "formats/words/word_list.hpp"
#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::commands {
namespace {

// What 1, 2, 3… guesses cost. The list ends at a cost that is too large to be summed anyway.
std::vector<std::int64_t> parse_cost(std::string_view text) {
  std::vector<std::int64_t> costs;
  try {
    const auto formula = expression::Expression::parse(text, {.variables = {"k"}});
    for (std::int64_t k = 1; k <= engine::kMaxGuesses && (k == 1 || costs.back() < engine::kCostLimit); ++k) {
      costs.push_back(formula.evaluate({&k, 1}));
      if (k == 1 || costs[k - 1] >= costs[k - 2]) continue;
      throw InputError("{} falls from {} to {} at k = {}; more guesses must never cost less",
                       io::in_quotes(text), costs[k - 2], costs[k - 1], k);
    }
  } catch (const expression::ArithmeticError& error) {
    throw InputError("--cost: {} in {} at k = {}", error.what(), io::in_quotes(text), costs.size() + 1);
  } catch (const InputError& error) {
    throw InputError("--cost: {}", error.what());
  }
  return costs;
}

engine::WrittenNumber parse_default_weight(std::string_view text) {
  const auto by_point = engine::parse_number(text, '.');
  const auto weight = by_point ? by_point : engine::parse_number(text, ',');
  if (weight && weight->value >= 0) return *weight;
  throw InputError("--default-weight takes a number from 0, not " + io::in_quotes(text));
}

engine::WeightOptions weight_options(const Arguments& arguments) {
  engine::WeightOptions options{.column = arguments.text("weight-column").value_or("")};
  if (const auto text = arguments.text("default-weight"))
    options.default_weight = parse_default_weight(*text);
  if (arguments.has("weight-scale")) {
    options.scale =
        static_cast<engine::WeightScale>(arguments.choice("weight-scale", engine::weight_scale_names()));
  }
  options.decimal_mark = GameOptions(arguments).decimal_mark;
  // The costs of a duel multiply the weights of two players.
  constexpr double kMostSumInADuel = 1e7;
  if (arguments.has("against")) options.most_scaled_sum = kMostSumInADuel;
  return options;
}

engine::Costs read_weights(const std::string& path, const engine::Game& game, const Arguments& arguments,
                           Files& files, output::Record& rules) {
  const engine::WeightOptions options = weight_options(arguments);
  engine::WeightList list = engine::parse_weights(files.read(path, "--weights", engine::kMaxWordListBytes),
                                                  path, game, options, files.control());
  if (!list.notes.lines.empty())
    files.notes.push_back({path + ": " + io::join(list.notes.lines, "; "), list.notes.offers_an_option});

  rules.set("weights", path);
  if (!options.column.empty()) rules.set("weight_column", options.column);
  if (options.default_weight) rules.set("default_weight", options.default_weight->value);
  if (options.scale) rules.set("weight_scale", arguments.text("weight-scale"));
  if (options.decimal_mark) rules.set("decimal_mark", arguments.text("decimal-mark"));
  rules.set("weight_decimals", list.decimals);
  rules.set("weights_rounded", list.is_rounded);
  return {.weights = std::move(list.weights), .weight_decimals = list.decimals};
}

}  // namespace

std::vector<Option> with_cost_options(const std::vector<Option>& own) {
  std::vector<Option> options = {
      {"weights", "FILE", "a table or a JSON object of secrets and their weights, such as counts",
       Option::Role::input_file},
      {"weight-column", "NAME|N", "the table's column (from 1) that holds the weights"},
      {"weight-scale", "SCALE", "what those numbers are: linear, or the logarithms log10, ln or log2"},
      {.name = "default-weight",
       .value = "W",
       .help = "the weight of secrets that the file lacks",
       .check = [](std::string_view text) { parse_default_weight(text); }},
      {.name = "cost",
       .value = "EXPR",
       .help = "what a secret costs if it takes k guesses after the history, such as \"k > 4\" (default: k)",
       .check = [](std::string_view text) { parse_cost(text); }}};
  options.insert(options.end(), own.begin(), own.end());
  return with_game_options(options);
}

std::shared_ptr<engine::Game> make_game_with_costs(GameSetup& setup, GameUse use, const Arguments& arguments,
                                                   Files& files) {
  for (const char* name : {"weight-column", "weight-scale", "decimal-mark", "default-weight"}) {
    const bool serves_attributes =
        std::string_view(name) == "decimal-mark" && setup.record.find("attributes") != nullptr;
    if (arguments.has(name) && !arguments.has("weights") && !serves_attributes)
      throw InputError("--{} needs a file of weights; add --weights FILE", name);
  }
  std::shared_ptr<engine::Game> game = make_game(setup, use, files.control());
  // Which weights are needed, and how they are rounded, depends on the secrets that a history leaves.
  if (const OpenGame* open = setup.open;
      open != nullptr && (!arguments.has("weights") || game->history() == open->game->history())) {
    setup.record.set_all(open->cost_rules);
    files.notes.insert(files.notes.end(), open->cost_notes.begin(), open->cost_notes.end());
    return game;
  }
  engine::Costs costs;
  if (const auto path = arguments.text("weights"))
    costs = read_weights(*path, *game, arguments, files, setup.record);
  if (const auto text = arguments.text("cost")) {
    costs.by_guesses = parse_cost(*text);
    setup.record.set("cost", *text);
  }
  game->set_costs(std::move(costs));
  return game;
}

std::vector<std::string> inputs_in_words(const GameSetup& setup) {
  std::vector<std::string> facts;
  for (const auto& [key, value] : setup.header) facts.push_back(key == "game" ? value : key + ": " + value);
  for (const char* option : {"weights", "weight_scale", "cost"}) {
    if (const output::Value* value = setup.record.find(option))
      facts.push_back(fmt::format("{}: {}", option, value->text()));
  }
  return facts;
}

}  // namespace bullpen::commands
