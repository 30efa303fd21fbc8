#pragma once

#include <functional>
#include <string>
#include <vector>

#include "commands/arguments.hpp"
#include "commands/files.hpp"
#include "commands/result.hpp"

namespace bullpen::commands {

struct Option {
  // What the value is. Files are checked before the command runs, and watched by sweeps.
  enum class Role { setting, input_file, program, output_file, output_folder };

  std::string name;   // without dashes; in capitals for a positional argument
  std::string value;  // what help calls the value; empty for a switch or a positional argument
  std::string help;
  Role role = Role::setting;
  bool repeatable = false;  // a repeatable positional argument takes all the words that are left
  bool required = false;
  // Throws InputError for a malformed value. With it, a sweep refuses such a value before any job runs.
  void (*check)(std::string_view value) = nullptr;
  // For a folder: all that a run may write there. With it, a sweep sees which jobs would write one file.
  std::vector<std::string> (*files_inside)(const Arguments&) = nullptr;
  // For an input whose value may be a name that stands for a file.
  std::string (*locate)(const std::string& value) = nullptr;

  Option repeated() && {
    repeatable = true;
    return std::move(*this);
  }
  std::string file_of(const std::string& given) const { return locate != nullptr ? locate(given) : given; }
  bool is_positional() const { return name.front() >= 'A' && name.front() <= 'Z'; }
  bool is_output() const { return role == Role::output_file || role == Role::output_folder; }
  // "--words" or "FILE".
  std::string spelling() const { return is_positional() ? name : "--" + name; }
};

struct Command {
  std::string name;     // "optimal", "pile solve"
  std::string summary;  // one line
  std::vector<Option> positionals;
  std::vector<Option> options;
  std::vector<std::string> examples;  // whole command lines
  // Throws InputError, Failure or Stopped when there is nothing to report. It may run on many threads at
  // once.
  std::function<Result(const Arguments&, Files&, const RunControl&)> run;
  bool limits_are_for_each_job = false;
  bool runs_on_a_team = false;

  // Among its positional arguments, its options and the common ones. Null if there is none of that name.
  const Option* find_option(std::string_view option) const;
  // The same, but throws InputError.
  const Option& option(std::string_view option) const;
  // Throws the InputError for an option that is none of these.
  [[noreturn]] void refuse_option(const std::string& given, const std::vector<Option>& known) const;
  // Throws InputError for an option that is unknown, missing, or given twice.
  void check(const Arguments& arguments) const;
  // Calls `run`, and closes the files. A run that is stopped with nothing to report gives a result too.
  Result run_to_end(const Arguments& arguments, Files& files, const RunControl& control) const;
};

// The options that every command takes.
const std::vector<Option>& common_options();

// Null if there is none of that name.
const Option* find_option(const std::vector<Option>& options, std::string_view name);

// Every command, in the order in which help lists them.
const std::vector<Command>& all_commands();

}  // namespace bullpen::commands
