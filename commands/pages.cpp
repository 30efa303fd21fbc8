#include "commands/pages.hpp"

#include <filesystem>
#include <fstream>

#include "commands/invocation.hpp"
#include "commands/shard_option.hpp"
#include "io/atomic_file.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "piles/wording/page_text.hpp"
#include "runtime/errors.hpp"

namespace bullpen::commands {
namespace {

// In every command, --report names a page, and so does an --out that ends as one.
std::vector<std::string> page_paths(const Arguments& arguments) {
  std::vector<std::string> paths = arguments.texts("report");
  for (const std::string& path : arguments.texts("out")) {
    const std::string name = io::fold_case(path);
    if (name.ends_with(".html") || name.ends_with(".htm")) paths.push_back(path);
  }
  return arguments.has("dry-run") ? std::vector<std::string>() : paths;
}

// The stop may have come before the run learnt that this file is also one of its inputs.
bool holds_other_than_a_page(const std::string& path) {
  std::error_code missing;
  if (!std::filesystem::is_regular_file(path, missing)) return false;
  std::string opening(output::kPageOpening);
  std::ifstream(path).read(opening.data(), std::ssize(opening));
  return opening != output::kPageOpening;
}

std::string page_without_result(const Command& command, const Arguments& arguments,
                                const std::string& cause) {
  output::PageOrigin origin = page_origin(command.name, arguments);
  const auto language = origin.language == "ru" ? piles::Language::russian : piles::Language::english;
  origin.missing = {piles::stop_sentence(cause, language),
                    piles::in_language(language, "The whole result is missing: the run had none to show yet.",
                                       "Результата нет совсем: до остановки он не был получен.")};
  return output::to_html({.title = "bullpen " + command.name, .origin = origin});
}

}  // namespace

output::PageOrigin page_origin(std::string_view command_name, const Arguments& arguments) {
  const Command& command = find_command(command_name);
  std::vector<std::string> words;
  std::vector<std::string> rest;  // the positional argument that takes all the words left
  for (const auto& [name, value] : arguments.entries) {
    const Option& option = command.option(name);
    if (option.is_output() || name == "out" || name == "report" || name == "threads") continue;
    if (!option.is_positional()) words.push_back(option.spelling());
    if (option.is_positional() || !option.value.empty())
      (option.is_positional() && option.repeatable ? rest : words).push_back(value);
  }
  if (!rest.empty()) words.emplace_back("--");
  words.insert(words.end(), rest.begin(), rest.end());
  return {arguments.text("lang").value_or("en"),
          std::string(io::trim("bullpen " + command.name + " " + io::join_shell_words(words)))};
}

Result run_leaving_no_old_page(const Command& command, const Arguments& arguments, Files& files,
                               const RunControl& control) {
  try {
    return command.run(arguments, files, control);
  } catch (const Stopped& stop) {
    const std::optional<sweep::Shard> shard = shard_from(arguments);
    for (const std::string& pattern : page_paths(arguments)) {
      const std::string path = with_shard_index(pattern, shard.value_or(sweep::Shard{}));
      try {
        if (!holds_other_than_a_page(path))
          io::write_file(path, page_without_result(command, arguments, stop.what()));
      } catch (const InputError& error) {
        files.notes.emplace_back(error.what());  // a full disk may be the very cause of the stop
      }
    }
    throw;
  }
}

}  // namespace bullpen::commands
