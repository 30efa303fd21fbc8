#include "commands/command.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/pages.hpp"
#include "io/strings.hpp"
#include "io/text_file.hpp"
#include "runtime/errors.hpp"

namespace bullpen::commands {
namespace {

Result run_or_stop(const Command& command, const Arguments& arguments, Files& files,
                   const RunControl& control) try {
  return command.run(arguments, files, control);
} catch (const Stopped& stop) {
  Result result{.command = command.name, .make_document = fixed_document({})};
  result.stop(stop);
  result.missing = {std::string(output::translated(
      arguments.text("lang").value_or(""), "The whole result is missing: the run had none to show yet.",
      "Результата нет совсем: до остановки он не был получен."))};
  write_empty_pages(result, arguments, files);
  return result;
}

}  // namespace

const std::vector<Option>& common_options() {
  static const std::vector<Option> options = {
      {"threads", "N", "threads to use (default: the cores this process may use)"},
      {"memory", "SIZE", "memory limit, such as 4G (default: half of the machine's)"},
      {"time-limit", "SECONDS", "stop after this long and report what is known"},
      {.name = "encoding",
       .value = "NAME",
       .help =
           "of word lists, weights and rule files without a byte-order mark, such as CP1251 (default: UTF-8)",
       .check =
           [](std::string_view name) {
             if (io::is_known_encoding(std::string(name))) return;
             throw InputError("--encoding: this system knows no " + io::in_quotes(name) +
                              "; 'iconv -l' lists the names");
           }},
  };
  return options;
}

const Option* find_option(const std::vector<Option>& options, std::string_view name) {
  const auto match = std::ranges::find(options, name, &Option::name);
  return match == options.end() ? nullptr : &*match;
}

const Option* Command::find_option(std::string_view option) const {
  for (const auto* list : {&positionals, &options, &common_options()}) {
    if (const Option* found = commands::find_option(*list, option)) return found;
  }
  return nullptr;
}

const Option& Command::option(std::string_view option) const {
  if (const Option* found = find_option(option)) return *found;
  std::vector<Option> known = options;
  known.insert(known.end(), common_options().begin(), common_options().end());
  refuse_option(fmt::format("--{}", option), known);
}

void Command::refuse_option(const std::string& given, const std::vector<Option>& known) const {
  throw InputError("'{0}' has no option {1}{2}; see 'bullpen {0} --help'", name, io::in_quotes(given),
                   io::did_you_mean(given, io::texts_of(known, &Option::spelling)));
}

void Command::check(const Arguments& arguments) const {
  for (const Arguments::Entry& entry : arguments.entries) {
    const Option& given = option(entry.name);
    if (!given.repeatable && arguments.texts(entry.name).size() > 1)
      throw InputError(given.spelling() + " is given twice; give it once");
    if (given.value.empty() && !given.is_positional() && !entry.value.empty())
      throw InputError(given.spelling() + " takes no value; give it alone, or leave it out");
  }
  for (const auto* list : {&positionals, &options}) {
    for (const Option& wanted : *list) {
      if (wanted.required && !arguments.has(wanted.name))
        throw InputError("'{0}' needs {1}; see 'bullpen {0} --help'", name, wanted.spelling());
    }
  }
}

Result Command::run_to_end(const Arguments& arguments, Files& files, const RunControl& control) const {
  Result result = run_or_stop(*this, arguments, files, control);
  if (result.partial) result.language = arguments.text("lang").value_or("en");
  files.close(result);
  return result;
}

}  // namespace bullpen::commands
