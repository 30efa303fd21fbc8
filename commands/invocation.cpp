#include "commands/invocation.hpp"

#include <algorithm>

#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::commands {

const Command& find_command(std::string_view name, const std::vector<Command>& known) {
  std::vector<std::string> names;
  std::vector<std::string> group;
  for (const Command& command : known) {
    if (command.name == name) return command;
    names.push_back(command.name);
    if (command.name.starts_with(std::string(name) + " ")) group.push_back(command.name);
  }
  if (!group.empty())
    throw InputError("'{}' needs a second word; choose from {}", name, io::join(group, ", "));
  throw InputError("there is no command {}{}; 'bullpen --help' lists them", io::in_quotes(name),
                   io::did_you_mean(name, names));
}

const Command& take_command(std::vector<std::string>& words, const std::vector<Command>& known) {
  if (words.empty() || words[0].starts_with('-')) return find_command("compare", known);
  const auto is_in_group = [&](const Command& command) { return command.name.starts_with(words[0] + " "); };
  const bool two_words =
      words.size() > 1 && !words[1].starts_with('-') && std::ranges::any_of(known, is_in_group);
  const Command& command = find_command(two_words ? words[0] + " " + words[1] : words[0], known);
  words.erase(words.begin(), words.begin() + (two_words ? 2 : 1));
  return command;
}

void add_positional(const Command& command, const std::string& word, Arguments& arguments) {
  for (const Option& positional : command.positionals) {
    if (positional.repeatable || !arguments.has(positional.name))
      return arguments.entries.push_back({positional.name, word});
  }
  throw InputError("'{0}' does not expect {1}; quote a value that has spaces, or see 'bullpen {0} --help'",
                   command.name, io::in_quotes(word));
}

Arguments read_arguments(const Command& command, std::span<const std::string> words) {
  Arguments arguments;
  bool past_divider = false;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (past_divider || !word->starts_with("--")) {
      add_positional(command, *word, arguments);
    } else if (*word == "--") {
      past_divider = true;
    } else if (const std::size_t equals = word->find('='); equals != std::string::npos) {
      arguments.entries.push_back({word->substr(2, equals - 2), word->substr(equals + 1)});
    } else if (const Option& option = command.option(word->substr(2)); option.value.empty()) {
      arguments.entries.push_back({option.name, ""});
    } else if (++word == words.end() || (word->starts_with("--") && command.find_option(word->substr(2)))) {
      throw InputError(option.spelling() + " needs a value");
    } else {
      arguments.entries.push_back({option.name, *word});
    }
  }
  command.check(arguments);
  return arguments;
}

Invocation read_invocation(std::vector<std::string> words) {
  const Command& command = take_command(words);
  return {&command, read_arguments(command, words)};
}

}  // namespace bullpen::commands
