#include "commands/piles/heap_game_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "commands/piles/pile_options.hpp"
#include "piles/nim/octal_game.hpp"
#include "piles/nim/rule_game.hpp"
#include "piles/nim/subtraction.hpp"
#include "piles/wording/page_text.hpp"
#include "runtime/errors.hpp"

namespace bullpen::commands {
namespace {

using namespace piles::nim;

const std::vector<std::string> kNames = {"grundy", "officers", "kayles", "dawsons-chess", "dawsons-kayles"};

OctalCode named_code(const std::string& name) {
  constexpr std::array kCodes = {"", "0.6", "0.77", "0.137", "0.07"};
  const auto index = std::ranges::find(kNames, name) - kNames.begin();
  return index == 0 ? OctalCode::grundys_game() : OctalCode::parse(kCodes[index]);
}

std::vector<std::string> octal_moves(const OctalCode& code) {
  std::vector<std::string> moves;
  for (const auto& [amounts, rest] :
       {std::pair{&code.leaving_none, "if that empties the heap"},
        {&code.leaving_one, "if some are left, as one heap"},
        {&code.leaving_two, code.unequal_parts ? "and split the rest into two unequal heaps"
                                               : "and split the rest into two heaps"}}) {
    if (!amounts->empty())
      moves.push_back(fmt::format("take {} of a heap's stones, {}", fmt::join(*amounts, " or "), rest));
  }
  return moves;
}

ChosenHeapGame file_game(const Arguments& arguments, Files& files, output::Record& rules) {
  const piles::RuleText text = read_rule_file(arguments, files);
  output::Record parameters;
  for (const auto& parameter : text.parameters) parameters.set(parameter.name.text, parameter.value);
  rules = {{"file", arguments.text("FILE")}, {"params", std::move(parameters)}};
  const auto compiled = std::make_shared<piles::Rules>(piles::compile_rules(text, files.control()));
  const bool is_misere = arguments.has("misere");
  ChosenHeapGame chosen{make_rule_game(*compiled, is_misere), compiled, describe_rules(text)};
  if (is_misere) compiled->last_mover_wins = expression::Expression(0);
  compiled->is_misere = is_misere;
  return chosen;
}

}  // namespace

std::vector<Option> heap_game_options() {
  return {{.name = "octal",
           .value = "CODE",
           .help = "an octal game, such as 0.16 or 4.3",
           .check = [](std::string_view code) { OctalCode::parse(code); }},
          {"subtract", "SET",
           "a subtraction game: amounts such as 2,5,7 or 1..10, or squares, fibonacci or primes"},
          {"named", "NAME", "grundy, officers, kayles, dawsons-chess or dawsons-kayles"},
          set_option()};
}

ChosenHeapGame heap_game_from(const Arguments& arguments, Files& files, output::Record& rules) {
  constexpr std::array<std::string_view, 4> kWays = {"octal", "subtract", "named", "FILE"};
  const auto given = std::ranges::count_if(kWays, [&](auto way) { return arguments.has(way); });
  if (given != 1) {
    throw InputError("{}; give one of --octal, --subtract, --named or a rule file",
                     given == 0 ? "no game is given" : "more than one game is given");
  }
  if (arguments.has("FILE")) return file_game(arguments, files, rules);
  if (arguments.has("set")) throw InputError("--set changes a rule file, and none is given; leave it out");
  if (const auto set = arguments.text("subtract")) {
    auto game = std::make_unique<SubtractionGame>(SubtractionGame::parse(*set));
    rules.set("subtract", game->name());
    return {std::move(game)};
  }
  if (const auto text = arguments.text("octal")) {
    const OctalCode code = OctalCode::parse(*text);
    rules.set("octal", code.digits());
    return {std::make_unique<OctalGame>(code)};
  }
  const std::string& name = kNames[arguments.choice("named", kNames)];
  rules.set("named", name);
  return {std::make_unique<OctalGame>(named_code(name))};
}

std::string heap_rules_html(const output::Record& rules, const piles::Rules* file_rules) {
  if (file_rules != nullptr) return piles::rules_html(*file_rules, piles::Language::english);
  const auto& [way, value] = rules.fields().front();
  const std::string& text = value.text();
  return piles::statement_html(
      {.opening = "Two players take turns at heaps of stones. In one move a player may:",
       .moves = way == "subtract" ? std::vector{"take from a heap a number of stones that is among: " + text}
                                  : octal_moves(way == "named" ? named_code(text) : OctalCode::parse(text)),
       .closing = rules.find("misere") != nullptr ? "A player who cannot move wins."
                                                  : "A player who cannot move loses."});
}

}  // namespace bullpen::commands
