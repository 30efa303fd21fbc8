#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "commands/codes/game_options.hpp"
#include "engine/feedback/rule.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "runtime/errors.hpp"

namespace bullpen::commands {
namespace {

// With no game named, the two codes give the length and the symbols, and may repeat them.
Arguments with_game_of_the_codes(Arguments arguments) {
  if (names_a_game(arguments)) return arguments;
  const bool is_turkish = engine::has_turkish_i(*arguments.text("SECRET") + *arguments.text("GUESS"));
  for (Arguments::Entry& entry : arguments.entries) {
    if (entry.name != "SECRET" && entry.name != "GUESS") continue;
    std::u32string symbols = io::to_code_points(engine::fold_word(entry.value, is_turkish));
    std::transform(symbols.begin(), symbols.end(), symbols.begin(), io::narrow);
    entry.value = io::to_utf8(symbols);
  }
  const std::u32string secret = io::to_code_points(*arguments.text("SECRET"));
  const std::u32string guess = io::to_code_points(*arguments.text("GUESS"));
  if (secret.size() != guess.size() || secret.empty()) {
    throw InputError(
        fmt::format("SECRET has {} symbols and GUESS has {}, so one is too short; give two codes of one "
                    "length, with any leading zero",
                    secret.size(), guess.size()));
  }
  std::set<char32_t> symbols(secret.begin(), secret.end());
  symbols.insert(guess.begin(), guess.end());
  if (arguments.has("no-leading-zero")) symbols.insert({U'0', U'1'});
  arguments.entries.push_back({"game", fmt::format("mastermind:{}x{}", secret.size(), symbols.size())});
  arguments.entries.push_back({"alphabet", io::to_utf8(std::u32string(symbols.begin(), symbols.end()))});
  return arguments;
}

Result run(const Arguments& given, Files& files, const RunControl& /*control*/) {
  const Arguments arguments = with_game_of_the_codes(given);
  const GameSetup setup = read_game_options(arguments, files);
  const engine::Rules& rules = setup.rules;
  const auto read = [&](const char* name,
                        std::string (engine::Rules::*objection_to)(const engine::Code&) const) {
    const engine::Code code = rules.parse(*arguments.text(name), name);
    const std::string objection = (rules.*objection_to)(code);
    if (objection.empty()) return code;
    throw InputError(fmt::format("{}: {} {}", name, io::in_quotes(rules.text(code)), objection));
  };
  const engine::Code secret = read("SECRET", &engine::Rules::objection_to_secret);
  const engine::Code guess = read("GUESS", &engine::Rules::objection_to_guess);

  const engine::Feedback feedback = rules.feedback();
  Result result{.rules = setup.record,
                .fields = feedback.rule().fields(feedback.score(secret, guess), feedback)};
  result.make_document = fields_in_one_row;
  return result;
}

}  // namespace

Command score_command() {
  return {.name = "score",
          .summary = "Give the reply to one guess",
          .positionals = {{.name = "SECRET", .help = "the hidden code", .required = true},
                          {.name = "GUESS",
                           .help = "with no game named, the two give the length and symbols",
                           .required = true}},
          .options = with_game_options({}),
          .examples = {"bullpen score 4271 1234", "bullpen score those geese --feedback wordle"},
          .run = run};
}

}  // namespace bullpen::commands
