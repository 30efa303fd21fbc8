#include "cli/parser.hpp"

#include <algorithm>
#include <boost/program_options/errors.hpp>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include "cli/play/play.hpp"
#include "commands/invocation.hpp"
#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::cli {
namespace {

namespace po = boost::program_options;

using commands::find_option;

const std::vector<Option> kTerminalOptions = {
    {"format", "FORMAT", "table (default), json, csv, markdown or latex"},
    {"columns", "A,B", "keep only these columns of the tables, in this order; not for json"},
    {"digits", "N", "round the tables' fractions to N decimals; not for json"},
    {"quiet", "", "show no progress"},
    {"help", "", "show this help"},
    {"version", "", "show the version"},
};

bool asks_about_the_program(const std::string& word) { return word == "--help" || word == "--version"; }

// Removes the command's name from `words`. Shared options may stand before it.
const Command* take_command(std::vector<std::string>& words) {
  auto word = words.begin();
  while (word != words.end() && word->starts_with("--")) {
    const Option* shared = find_option(shared_options(), word->substr(2, word->find('=') - 2));
    if (shared == nullptr) break;
    const bool value_follows = !shared->value.empty() && word->find('=') == std::string::npos;
    word += value_follows && word + 1 != words.end() ? 2 : 1;
  }
  std::vector<std::string> rest(word, words.end());
  const bool asks = std::ranges::any_of(words, asks_about_the_program);
  const bool names_a_group = rest.size() > 1 ? rest[0] == "pile" && rest[1].starts_with('-')
                                             : rest == std::vector<std::string>{"pile"};
  if (asks && (rest.empty() || names_a_group)) return nullptr;
  const Command& command = commands::take_command(rest, terminal_commands());
  words.erase(word, words.end() - std::ssize(rest));
  return &command;
}

std::vector<po::option> tokenize(const Command& command, const std::vector<Option>& options,
                                 const std::vector<std::string>& words) {
  po::options_description description;
  for (const Option& option : options)
    description.add_options()(option.name.c_str(), new po::untyped_value(option.value.empty()));
  // No short options and no guessing: "-1,-2" is a value, and "--thr" is a mistake.
  const int style = po::command_line_style::allow_long | po::command_line_style::long_allow_adjacent |
                    po::command_line_style::long_allow_next;
  try {
    return po::command_line_parser(words).options(description).style(style).run().options;
  } catch (const po::unknown_option& error) {
    const std::string given = error.get_option_name();
    command.refuse_option(given.substr(0, given.find('=')), options);
  } catch (const po::error& error) {
    throw InputError("{}; see 'bullpen {} --help'", io::printable(error.what()), command.name);
  }
}

void read_options(const std::vector<std::string>& words, CommandLine& line) {
  std::vector<Option> options = line.command->options;
  options.insert(options.end(), shared_options().begin(), shared_options().end());
  for (const po::option& token : tokenize(*line.command, options, words)) {
    const std::string value = token.value.empty() ? "" : token.value.front();
    if (token.position_key >= 0) {
      commands::add_positional(*line.command, value, line.arguments);
      continue;
    }
    if (value.starts_with("--") && token.original_tokens.size() > 1 &&
        find_option(options, value.substr(2)) != nullptr) {
      throw InputError("--{} needs a value before {}", token.string_key, value);
    }
    if (line.terminal.has(token.string_key))
      throw InputError("--{} is given twice; give it once", token.string_key);
    const bool is_ours = find_option(kTerminalOptions, token.string_key) != nullptr;
    (is_ours ? line.terminal : line.arguments).entries.push_back({token.string_key, value});
  }
}

// In `sweep ... -- COMMAND`, the options that are about the whole process count wherever they stand.
void hoist_process_options(std::vector<std::string>& words) {
  auto divider = std::ranges::find(words, "--");
  for (auto word = divider; word != words.end(); ++word) {
    const std::string name = word->substr(0, word->find('='));
    if (name != "--format" && name != "--threads" && name != "--quiet") continue;
    const bool value_follows = name != "--quiet" && name == *word && word + 1 != words.end();
    const auto first = value_follows ? word++ : word;
    divider = std::rotate(divider, first, word + 1);
  }
}

}  // namespace

const std::vector<Command>& terminal_commands() {
  static const std::vector<Command> all = [] {
    std::vector<Command> list = commands::all_commands();
    const auto is_about_piles = [](const Command& command) { return command.name.starts_with("pile"); };
    list.insert(std::ranges::find_if(list, is_about_piles), play_command(Dialogue::on_output));
    const auto after_piles = std::find_if(list.rbegin(), list.rend(), is_about_piles).base();
    list.insert(after_piles, pile_play_command(Dialogue::on_output));
    return list;
  }();
  return all;
}

const std::vector<Option>& shared_options() {
  static const std::vector<Option> all = [] {
    std::vector<Option> list = commands::common_options();
    list.insert(list.end(), kTerminalOptions.begin(), kTerminalOptions.end());
    return list;
  }();
  return all;
}

CommandLine parse_command_line(std::vector<std::string> words) {
  const auto own_words_end = std::ranges::find(words, "--");
  std::replace(words.begin(), own_words_end, std::string("-h"), std::string("--help"));
  if (!words.empty() && words.front() == "help") words.front() = "--help";

  CommandLine line{take_command(words)};
  const auto end = std::ranges::find(words, "--");
  if (const auto question = std::find_if(words.begin(), end, asks_about_the_program); question != end) {
    line.terminal.entries.push_back({question->substr(2), ""});
    return line;
  }
  if (line.command == nullptr) throw InputError("no command is given; 'bullpen --help' lists them");
  if (find_option(line.command->positionals, "COMMAND") != nullptr) hoist_process_options(words);
  read_options(words, line);
  return line;
}

}  // namespace bullpen::cli
