#include "commands/codes/open_game.hpp"

#include "commands/codes/cost_options.hpp"

namespace bullpen::commands {
namespace {

Result run_game(const Arguments& arguments, Files& files, const RunControl& /*control*/) {
  const GameOptions given(arguments);
  const auto open = std::make_shared<OpenGame>(OpenGame{arguments, given.without_clues()});
  open->setup = set_up_game(open->options, files);
  open->notes = files.notes;
  // A tree would otherwise bring its own ending to `verify`.
  open->options.ending = open->setup.rules.ending;
  if (!given.ending) open->arguments.entries.push_back({"ending", open->setup.record.at("ending").text()});

  GameSetup setup = with_clues(open->setup, given);
  const output::Record plain = setup.record;
  open->game = make_game_with_costs(setup, {.lists_secrets = true}, arguments, files);
  for (const auto& [name, value] : setup.record.fields()) {
    if (plain.find(name) == nullptr) open->cost_rules.set(name, value);
  }
  open->cost_notes.assign(files.notes.begin() + std::ssize(open->notes), files.notes.end());
  return {.rules = setup.record, .game = open, .make_document = fixed_document({})};
}

}  // namespace

const Command& game_command() {
  static const Command command{.name = "Game", .options = with_cost_options({}), .run = run_game};
  return command;
}

void take_options_of_game(const Command& command, Arguments& arguments) {
  if (!arguments.game) return;
  const bool is_another = std::ranges::any_of(arguments.entries, [](const Arguments::Entry& entry) {
    return entry.name == "encoding" || (find_option(game_command().options, entry.name) != nullptr &&
                                        entry.name != "history" && entry.name != "first");
  });
  const Arguments& own = arguments.game->arguments;
  for (const Arguments::Entry& entry : own.entries) {
    if (!arguments.has(entry.name) && command.find_option(entry.name) != nullptr)
      arguments.entries.push_back(entry);
  }
  if (!arguments.own_table) arguments.own_table = own.own_table;
  if (!is_another) return;
  arguments.in_memory.insert(own.in_memory.begin(), own.in_memory.end());
  arguments.game = nullptr;
}

}  // namespace bullpen::commands
