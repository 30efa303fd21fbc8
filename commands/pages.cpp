#include "commands/pages.hpp"

#include <filesystem>

#include "commands/invocation.hpp"
#include "commands/shard_option.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "output/charts/chart.hpp"
#include "runtime/errors.hpp"

namespace bullpen::commands {

bool names_a_page(const std::string& path) {
  const std::string name = io::fold_case(path);
  return name.ends_with(".html") || name.ends_with(".htm");
}

void check_figure_option(const Arguments& arguments) {
  const std::string path = arguments.text("figure").value_or("");
  const std::string ending = io::fold_case(std::filesystem::path(path).extension().string());
  if (!ending.empty() && ending != ".svg")
    throw InputError("--figure writes SVG; give a name that ends in .svg, not " + io::in_quotes(path));
}

output::PageOrigin page_origin(std::string_view command_name, const Arguments& arguments) {
  const Command& command = find_command(command_name);
  std::vector<std::string> words;
  std::vector<std::string> rest;  // the positional argument that takes all the words left
  for (const auto& [name, value] : arguments.entries) {
    const Option& option = command.option(name);
    if (option.is_output() || name == "out" || name == "report" || name == "figure" || name == "threads")
      continue;
    if (!option.is_positional()) words.push_back(option.spelling());
    if (option.is_positional() || !option.value.empty())
      (option.is_positional() && option.repeatable ? rest : words).push_back(value);
  }
  if (!rest.empty()) words.emplace_back("--");
  words.insert(words.end(), rest.begin(), rest.end());
  return {arguments.text("lang").value_or("en"),
          std::string(io::trim("bullpen " + command.name + " " + io::join_shell_words(words)))};
}

void write_empty_pages(const Result& nothing, const Arguments& arguments, Files& files) {
  for (const auto& [option, path] : arguments.entries) {
    const bool is_page = (option == "report" || option == "out") && names_a_page(path);
    if (!(is_page || option == "figure") || arguments.has("dry-run")) continue;
    try {
      files.write(
          with_shard_index(path, shard_from(arguments).value_or(sweep::Shard{})), Files::Content::nothing,
          [&] {
            if (!is_page) return output::to_svg(output::XyChart{"Incomplete. The run had no result yet."});
            return output::to_html({.title = "bullpen " + nothing.command,
                                    .origin = nothing.marked(page_origin(nothing.command, arguments))});
          });
    } catch (const InputError& error) {
      files.notes.push_back({error.what()});  // a full disk may be the very cause of the stop
    }
  }
}

}  // namespace bullpen::commands
