#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <string_view>

#include "commands/arguments.hpp"
#include "commands/result.hpp"

namespace bullpen::commands {

struct Command;

// How a front end stops a run, and hears of its progress.
struct FrontEnd {
  const std::atomic<bool>* interrupt = nullptr;
  std::function<void(const std::string&)> on_progress;  // called from any thread
  Team* team = nullptr;  // whose processes all run this command, which is `optimal` or `rank`
};

// Checks the options and the files that they name, and runs the command within its limits and threads.
// Throws InputError or Failure when there is nothing to report. A run that is stopped is `partial`, and may
// have no fields.
Result run_command(const Command& command, Arguments arguments, const FrontEnd& front_end = {});
Result run_command(std::string_view name, Arguments arguments = {}, const FrontEnd& front_end = {});

// Makes the code-breaking game of these options once, for Arguments::game. Commands on it share its table and
// the search's memo, from any thread. Throws InputError or Stopped.
std::shared_ptr<const OpenGame> open_game(Arguments arguments, const FrontEnd& front_end = {});

// Runs a command as it is typed, without the program's name: "pile grundy --octal 0.77".
Result run_line(std::string_view line, const FrontEnd& front_end = {});

}  // namespace bullpen::commands
