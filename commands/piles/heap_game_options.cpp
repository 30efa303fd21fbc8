#include "commands/piles/heap_game_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "commands/piles/pile_options.hpp"
#include "piles/nim/octal_game.hpp"
#include "piles/nim/rule_game.hpp"
#include "piles/nim/subtraction.hpp"
#include "runtime/errors.hpp"

namespace bullpen::commands {
namespace {

using namespace piles::nim;

std::unique_ptr<HeapGame> named_game(const Arguments& arguments, output::Record& rules) {
  const std::vector<std::string> names = {"grundy", "officers", "kayles", "dawsons-chess", "dawsons-kayles"};
  constexpr std::array kCodes = {"", "0.6", "0.77", "0.137", "0.07"};
  const std::size_t choice = arguments.choice("named", names);
  rules.set("named", names[choice]);
  return std::make_unique<OctalGame>(choice == 0 ? OctalCode::grundys_game()
                                                 : OctalCode::parse(kCodes[choice]));
}

std::unique_ptr<HeapGame> file_game(const Arguments& arguments, Files& files, output::Record& rules) {
  const piles::RuleText text = read_rule_file(arguments, files);
  output::Record parameters;
  for (const auto& parameter : text.parameters) parameters.set(parameter.name.text, parameter.value);
  rules = {{"file", arguments.text("FILE")}, {"params", std::move(parameters)}};
  return make_rule_game(piles::compile_rules(text));
}

}  // namespace

std::vector<Option> heap_game_options() {
  return {{.name = "octal",
           .value = "CODE",
           .help = "an octal game, such as 0.16 or 4.3",
           .check = [](std::string_view code) { OctalCode::parse(code); }},
          {"subtract", "SET", "a subtraction game: amounts such as 2,5,7, or squares, fibonacci or primes"},
          {"named", "NAME", "grundy, officers, kayles, dawsons-chess or dawsons-kayles"},
          set_option()};
}

std::unique_ptr<HeapGame> heap_game_from(const Arguments& arguments, Files& files, output::Record& rules) {
  constexpr std::array<std::string_view, 4> kWays = {"octal", "subtract", "named", "FILE"};
  const auto given = std::count_if(kWays.begin(), kWays.end(), [&](auto way) { return arguments.has(way); });
  if (given != 1) {
    throw InputError(fmt::format("{}; give one of --octal, --subtract, --named or a rule file",
                                 given == 0 ? "no game is given" : "more than one game is given"));
  }
  if (arguments.has("FILE")) return file_game(arguments, files, rules);
  if (arguments.has("set")) throw InputError("--set changes a rule file, and none is given; leave it out");
  if (const auto set = arguments.text("subtract")) {
    auto game = std::make_unique<SubtractionGame>(SubtractionGame::parse(*set));
    rules.set("subtract", game->name());
    return game;
  }
  if (const auto text = arguments.text("octal")) {
    const OctalCode code = OctalCode::parse(*text);
    rules.set("octal", code.digits());
    return std::make_unique<OctalGame>(code);
  }
  return named_game(arguments, rules);
}

}  // namespace bullpen::commands
