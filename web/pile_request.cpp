#include "web/pile_request.hpp"

#include <fmt/ranges.h>

#include "expression/tokens.hpp"
#include "io/strings.hpp"
#include "piles/phrase.hpp"

namespace bullpen::web {

piles::Position PileRequest::position(std::string_view option) const {
  const std::string text = expression::plain_signs(arguments.text(option).value_or(""));
  // What a position remembers follows a bar, which people do not type.
  const bool is_token = text.find('|') != std::string::npos;
  piles::Position numbers;
  bool are_fit = true;
  for (const std::string& word : io::split_words(text, " \t,;()|")) {
    const std::optional<std::int64_t> number = io::parse_integer(word);
    are_fit &= number && (*number >= 0 || game.rules().is_signed);
    numbers.push_back(number.value_or(0));
  }
  if (!are_fit || numbers.size() != (is_token ? game.width() : game.shown_width())) {
    throw InputError(piles::phrase(language, "Type a whole number for each pile: {}.",
                                   "Введите по целому числу для каждой кучи: {}.",
                                   io::join(game.rules().scope.variables, ", ")));
  }
  numbers.resize(game.width());
  return numbers;
}

std::string token_of(piles::PositionView position) { return fmt::format("{}|", fmt::join(position, ",")); }

commands::Command pile_screen(std::string name, const std::vector<std::string>& options,
                              output::Record (*fields)(const PileRequest&)) {
  commands::Command command{.name = std::move(name),
                            .positionals = {commands::rule_file_positional()},
                            .options = {commands::set_option(), {"lang", "LANGUAGE"}}};
  for (const std::string& option : options) command.options.push_back({option, "VALUE"});
  command.run = [fields](const commands::Arguments& arguments, commands::Files& files,
                         const RunControl& control) {
    const commands::PileProblem problem(arguments, files);
    return commands::Result{.rules = problem.description(),
                            .fields = fields({arguments, problem, *problem.pile_game(),
                                              commands::language_from(arguments), control})};
  };
  return command;
}

}  // namespace bullpen::web
