#include "commands/codes/contestants.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/codes/strategy_options.hpp"
#include "io/strings.hpp"
#include "runtime/errors.hpp"
#include "strategies/one_step/heuristic.hpp"
#include "strategies/optimal/search.hpp"

namespace bullpen::commands {
namespace {

using strategies::StrategyEntry;

constexpr int kFewestGames = 30;  // fewer would not bear the normal approximation
constexpr int kMostGames = 10'000'000;

std::string strategy_help() {
  std::vector<std::string> entries;
  for (const StrategyEntry& entry : strategies::built_in_strategies())
    entries.push_back(entry.name + " (" + entry.summary + ")");
  return "any of " + io::join(entries, ", ") +
         ", width:K (the tree of optimal --width K); or none. Default: all, with optimal where it is quick";
}

std::string numbered_name(const std::string& wish, const std::vector<Contestant>& others) {
  std::string name = wish;
  for (int number = 2; std::ranges::count(others, name, &Contestant::name) > 0; ++number)
    name = fmt::format("{}-{}", wish, number);
  return name;
}

std::vector<Contestant> chosen_strategies(const Arguments& arguments, bool with_optimal) {
  std::vector<Contestant> chosen;
  const auto add = [&](const StrategyEntry& entry) {
    if (std::ranges::count(chosen, entry.name, &Contestant::name) == 0)
      chosen.push_back({entry.name, "", &entry});
  };
  for (const std::string& list : arguments.texts("strategy")) {
    if (const StrategyEntry* own = own_strategy(arguments, list)) {
      chosen.push_back({"", own->summary, *own});
      continue;
    }
    for (const std::string_view name : io::split(list, ',')) {
      if (io::trim(name) != "none") add(strategies::find_strategy(io::trim(name)));
    }
  }
  for (const StrategyEntry& entry : strategies::built_in_strategies()) {
    if (!arguments.has("strategy") && (entry.name != "optimal" || with_optimal)) add(entry);
  }
  // Last, so that the built-in strategies keep their names.
  for (Contestant& contestant : chosen) {
    if (const auto* own = std::get_if<StrategyEntry>(&contestant.player))
      contestant.name = numbered_name(own->name, chosen);
  }
  return chosen;
}

strategies::Bot read_bot(const std::string& command, const Arguments& arguments, const engine::Game& game) {
  strategies::Bot bot{.command = io::split_shell_words(command)};
  if (bot.command.empty()) throw InputError("--bot is empty; give a command, such as \"python3 bot.py\"");
  bot.protocol = static_cast<strategies::BotProtocol>(
      arguments.choice("bot-protocol", {"history", "contest", "codingame"}));
  bot.timeout_seconds = arguments.seconds("bot-timeout").value_or(bot.timeout_seconds);
  if (bot.timeout_seconds <= 0)
    throw InputError("--bot-timeout leaves no time for a guess; give more than 0 seconds");
  bot.share_errors = arguments.has("bot-stderr");
  bot.games = static_cast<int>(arguments.integer("bot-games", kFewestGames, kMostGames).value_or(bot.games));
  bot.seed = read_seed(arguments).value_or(bot.seed);
  if (bot.protocol != strategies::BotProtocol::history && (!game.history().empty() || game.first())) {
    throw InputError(
        "a contest bot chooses all its guesses itself; leave out --history and --first, or use "
        "--bot-protocol history");
  }
  return bot;
}

std::string file_stem(std::string_view path) {
  path.remove_prefix(path.rfind('/') + 1);
  return std::string(path.substr(0, path.rfind('.') == 0 ? path.size() : path.rfind('.')));
}

// A built-in name stays reserved even when that strategy does not run: optimal.txt need not be optimal.
std::string unused_name(const std::string& wish, const std::vector<Contestant>& others) {
  return numbered_name(strategies::is_built_in_name(wish) ? "tree-" + wish : wish, others);
}

std::string chosen_name(const std::string& name, std::string_view option,
                        const std::vector<Contestant>& others) {
  check_own_name(name, option, std::ranges::count(others, name, &Contestant::name) > 0);
  return name;
}

// What --name calls each --tree, or each --bot. The names follow the order of both together.
std::vector<std::string> given_names(const Arguments& arguments, std::string_view option) {
  if (!arguments.has("name")) return {};
  const std::string list = io::join(arguments.texts("name"), ",");
  const std::vector<std::string_view> all = io::split(list, ',');
  const std::size_t wanted = arguments.texts("tree").size() + arguments.texts("bot").size();
  if (all.size() != wanted) {
    throw InputError("--name gives {} for {}; give one for each --bot and --tree",
                     io::counted(all.size(), "name", "names"),
                     io::counted(wanted, "bot or tree", "bots and trees"));
  }
  std::vector<std::string> names;
  auto name = all.begin();
  for (const Arguments::Entry& entry : arguments.entries) {
    if (entry.name == option) names.emplace_back(io::trim(*name));
    if (entry.name == "tree" || entry.name == "bot") ++name;
  }
  return names;
}

}  // namespace

std::vector<Option> contestant_options() {
  return {Option{"strategy", "A,B", strategy_help()}.repeated(),
          heuristic_option(true),
          {"seed", "N", "the seed of the random strategy, and of a random bot's secrets (default: 1)"},
          Option{"tree", "FILE", "a tree file as a further contestant", Option::Role::input_file}.repeated(),
          Option{"bot", "COMMAND", "a program as a further contestant; run without a shell",
                 Option::Role::program}
              .repeated(),
          Option{"name", "A,B", "names for the bots and trees, in the order given"}.repeated(),
          {"bot-protocol", "NAME",
           "history (default): it reads a line such as \"0123=1,2 4567=0,1\" and prints a guess, again and "
           "again; "
           "contest: a process plays one game, printing guesses and reading \"BULLS COWS\"; codingame: the "
           "same, after it has read the length and \"-1 -1\", and no code starts with 0"},
          {"bot-timeout", "SECONDS", "the time allowed for one guess (default: 10)"},
          {"bot-games", "N", "games to play with a bot that is not deterministic (default: 1000)"},
          {"bot-stderr", "", "show all that a bot writes to standard error"}};
}

std::vector<Contestant> name_contestants(const Arguments& arguments, bool with_optimal) {
  std::vector<Contestant> all = chosen_strategies(arguments, with_optimal);
  for (const std::string& definition : arguments.texts("heuristic")) {
    const StrategyEntry entry = strategies::parse_heuristic(definition);
    all.push_back({chosen_name(entry.name, "--heuristic", all), entry.summary, entry});
  }
  const auto add = [&](std::string_view option, const auto& player) {
    const std::vector<std::string> names = given_names(arguments, option);
    auto name = names.begin();
    for (const std::string& source : arguments.texts(option)) {
      all.push_back({name != names.end() ? chosen_name(*name++, "--name", all)
                                         : unused_name(option == "bot" ? "bot" : file_stem(source), all),
                     source, player});
    }
  };
  add("tree", static_cast<const engine::TreeFile*>(nullptr));
  add("bot", strategies::Bot());
  return all;
}

std::vector<Contestant> read_contestants(const Arguments& arguments, const engine::Game& game,
                                         const std::vector<LoadedTree>& trees) {
  for (const Arguments::Entry& entry : arguments.entries) {
    if (entry.name.starts_with("bot-") && !arguments.has("bot"))
      throw InputError("--{} needs a bot; add --bot COMMAND", entry.name);
  }
  std::vector<Contestant> all = name_contestants(arguments, strategies::is_quick_to_solve(game));
  auto tree = trees.begin();
  for (Contestant& contestant : all) {
    if (contestant.kind() == strategies::ContestantKind::tree) contestant.player = &tree++->file;
    if (contestant.kind() == strategies::ContestantKind::bot)
      contestant.player = read_bot(contestant.source, arguments, game);
  }
  if (all.empty())
    throw InputError("--strategy none leaves nothing to compare; add --heuristic, --bot or --tree");
  return all;
}

}  // namespace bullpen::commands
