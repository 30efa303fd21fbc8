#include "commands/codes/strategy_options.hpp"

#include <limits>

#include "io/strings.hpp"
#include "runtime/errors.hpp"
#include "strategies/one_step/heuristic.hpp"

namespace bullpen::commands {

std::optional<std::uint64_t> read_seed(const Arguments& arguments) {
  return arguments.integer("seed", 0, std::numeric_limits<std::int64_t>::max());
}

Option one_strategy_option() {
  return {"strategy", "NAME",
          "one of compare's strategies (default: optimal where it is quick, else entropy)"};
}

Option heuristic_option(bool repeatable) {
  return {
      .name = "heuristic",
      .value = "NAME=KEYS",
      .help =
          "a strategy that plays the guess with the least keys, as in \"mine=largest; entropy\". A key is an "
          "expression in largest, parts, singles, squares, entropy, bit, possible, secrets, weight and turn",
      .repeatable = repeatable,
      .check = [](std::string_view definition) { strategies::parse_heuristic(definition); }};
}

void check_own_name(const std::string& name, std::string_view option, bool is_taken) {
  const char* fault = name.empty()                         ? "is empty"
                      : io::printable(name) != name        ? "is not plain text"
                      : strategies::is_built_in_name(name) ? "belongs to a built-in strategy"
                      : is_taken                           ? "is given twice"
                                                           : nullptr;
  if (fault != nullptr)
    throw InputError("{}: the name {} {}; choose another", option, io::in_quotes(name), fault);
}

// It may share a built-in strategy's name, unless that name makes a claim.
const strategies::StrategyEntry* own_strategy(const Arguments& arguments, std::string_view value) {
  const auto own = arguments.own_strategies.find(value);
  if (own == arguments.own_strategies.end()) return nullptr;
  const std::string& name = own->second->name;
  if (name == "optimal" || !strategies::is_built_in_name(name)) check_own_name(name, "a strategy");
  return own->second.get();
}

std::optional<strategies::StrategyEntry> read_one_strategy(const Arguments& arguments) {
  const auto name = arguments.text("strategy");
  const auto definition = arguments.text("heuristic");
  if (name && definition)
    throw InputError("--strategy and --heuristic each name a strategy; give one of them");
  if (name) {
    const strategies::StrategyEntry* own = own_strategy(arguments, *name);
    return own != nullptr ? *own : strategies::find_strategy(*name);
  }
  if (!definition) return std::nullopt;
  strategies::StrategyEntry entry = strategies::parse_heuristic(*definition);
  check_own_name(entry.name, "--heuristic");
  return entry;
}

}  // namespace bullpen::commands
