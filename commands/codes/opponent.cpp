#include "commands/codes/opponent.hpp"

#include <unistd.h>

#include "commands/codes/tree_files.hpp"
#include "engine/evaluator.hpp"
#include "io/strings.hpp"
#include "runtime/errors.hpp"
#include "strategies/advice/advice.hpp"
#include "strategies/contest/duel.hpp"

namespace bullpen::commands {
namespace {

bool is_distribution(std::string_view who) {
  return who.find_first_not_of("0123456789,+- ") == std::string::npos;
}

engine::TreeSummary parse_distribution(std::string_view text) {
  const bool has_commas = text.find(',') != std::string::npos;
  engine::TreeSummary summary;
  for (const std::string_view piece : io::split(io::trim(text), has_commas ? ',' : ' ')) {
    const std::int64_t count = io::parse_integer(io::trim(piece)).value_or(-1);
    if (count < 0 || count > engine::kMaxTotalWeight || summary.worst() + 1 == engine::kMaxGuesses) {
      throw InputError(
          "--against: {} is no distribution, which counts the secrets found in 1, 2, "
          "3… guesses, such as 1,7,63,697",
          io::in_quotes(text));
    }
    summary.distribution.push_back(count);
  }
  if (summary.secrets() == 0) throw InputError("--against: the distribution holds no secret at all");
  return summary;
}

engine::StrategyTree read_tree(const std::string& path, engine::Rules rules, Files& files) {
  if (files.in_memory(path) == nullptr && access(path.c_str(), F_OK) != 0) {
    throw InputError(
        "--against: {} is no file, no distribution such as 1,7,63,697, and none of {}", io::in_quotes(path),
        io::join(io::texts_of(strategies::built_in_strategies(), &strategies::StrategyEntry::name), ", "));
  }
  // A limit on our own guesses does not bind the opponent.
  if (rules.pool != engine::Pool::any) rules.pool = engine::Pool::legal;
  engine::Verdict verdict =
      engine::verify(engine::Game(std::move(rules)), load_tree(path, files).file, files.control());
  if (verdict.tree) return std::move(*verdict.tree);
  throw InputError("--against: {} is no valid strategy for this game: {}", path, verdict.problems.front());
}

engine::StrategyTree tree_of(const std::string& who, const engine::Game& game, Files& files) {
  const engine::Game own(game, game.rules().history, "");
  if (!strategies::is_built_in_name(who)) return read_tree(who, own.rules(), files);
  const strategies::StrategyEntry& entry = strategies::find_strategy(who);
  return engine::evaluate(*entry.make({}), engine::ResponseTable(own, files.control(), entry.table_use),
                          files.control());
}

}  // namespace

Option against_option() {
  return {
      .name = "against",
      .value = "WHO",
      .help =
          "the opponent in a duel: a built-in strategy, a tree file, or a distribution such as 1,7,63,697",
      .role = Option::Role::input_file};
}

std::optional<engine::TreeSummary> set_up_duel(engine::Game& game, GameSetup& setup,
                                               const Arguments& arguments, Files& files) {
  const std::optional<std::string> who = arguments.text("against");
  if (!who) return std::nullopt;
  engine::Costs costs = game.costs();
  const bool is_weighed = !is_distribution(*who);
  const engine::TreeSummary opponent =
      is_weighed ? engine::summarize(tree_of(*who, game, files), costs) : parse_distribution(*who);
  costs.by_guesses = strategies::duel_costs(opponent);
  costs.by_guesses_decimals = is_weighed ? costs.weight_decimals : 0;
  game.set_costs(std::move(costs));
  setup.record.set("against", *who);
  return opponent;
}

}  // namespace bullpen::commands
