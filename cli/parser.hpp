#pragma once

#include <string>
#include <vector>

#include "commands/command.hpp"

namespace bullpen::cli {

using commands::Arguments;
using commands::Command;
using commands::Option;

// The library's commands, and `play`, in the order in which help lists them.
const std::vector<Command>& terminal_commands();

// What every command takes at the terminal: the library's common options, and those about printing.
const std::vector<Option>& shared_options();

struct CommandLine {
  const Command* command = nullptr;  // null if only --help or --version was asked for
  Arguments arguments;               // for the command
  Arguments terminal;                // --format, --quiet, --help and --version, which no command sees
};

// Reads the words after the program's name. With no command among them, the command is `compare`.
CommandLine parse_command_line(std::vector<std::string> words);

}  // namespace bullpen::cli
