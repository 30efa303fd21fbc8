#include "cli/help.hpp"

#include <fmt/format.h>

#include "io/strings.hpp"
#include "io/unicode.hpp"

namespace bullpen::cli {
namespace {

// A term, and its explanation wrapped beside it.
std::string entry(const std::string& term, const std::string& explanation, std::size_t indent) {
  constexpr std::size_t kWidth = 100;
  std::string text = "  " + term;
  std::size_t column = io::display_width(text);
  for (const std::string_view word : io::split(explanation, ' ')) {
    const bool first = text.size() == term.size() + 2;
    if (first ? column + 2 > indent : column + 1 + io::display_width(word) > kWidth) {
      text += '\n';
      column = 0;
    }
    const std::size_t gap = column < indent ? indent - column : 1;
    text.append(gap, ' ').append(word);
    column += gap + io::display_width(word);
  }
  return text + '\n';
}

std::string option_list(const std::string& title, const std::vector<Option>& options, const char* dashes) {
  if (options.empty()) return "";
  std::string text = "\n" + title + ":\n";
  for (const Option& option : options)
    text += entry(dashes + option.name + (option.value.empty() ? "" : " " + option.value), option.help, 30);
  return text;
}

}  // namespace

std::string program_help() {
  std::string text =
      "bullpen: exact solvers for code-breaking games and pile games\n\n"
      "Usage: bullpen [COMMAND] [options]\n\nCommands:\n";
  for (const Command& command : terminal_commands()) text += entry(command.name, command.summary, 18);
  text += option_list("Options of every command", shared_options(), "--") + "\nExamples:\n";
  for (const Command& command : terminal_commands()) text += "  " + command.examples.at(0) + '\n';
  return text + "\nWithout a command, bullpen runs 'compare'. 'bullpen COMMAND --help' tells more.\n";
}

std::string command_help(const Command& command) {
  std::string text = fmt::format("{}\n\nUsage: bullpen {} [options]", command.summary, command.name);
  for (const Option& positional : command.positionals) {
    const std::string name = positional.name + (positional.repeatable ? "..." : "");
    text += positional.required ? " " + name : " [" + name + "]";
  }
  text += '\n' + option_list("Arguments", command.positionals, "") +
          option_list("Options", command.options, "--") +
          option_list("Options of every command", shared_options(), "--") + "\nExamples:\n";
  for (const std::string& example : command.examples) text += "  " + example + '\n';
  return text;
}

}  // namespace bullpen::cli
