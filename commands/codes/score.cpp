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
void take_game_from_codes(std::string& secret_text, std::string& guess_text, GameOptions& options) {
  const bool is_turkish = engine::has_turkish_i(secret_text + guess_text);
  const auto fold = [&](std::string& text) {
    std::u32string symbols = io::to_code_points(engine::fold_word(text, is_turkish));
    std::ranges::transform(symbols, symbols.begin(), io::narrow);
    text = io::to_utf8(symbols);
    return symbols;
  };
  const std::u32string secret = fold(secret_text);
  const std::u32string guess = fold(guess_text);
  if (secret.size() != guess.size() || secret.empty()) {
    throw InputError(
        "SECRET has {} symbols and GUESS has {}, so one is too short; give two codes of one "
        "length, with any leading zero",
        secret.size(), guess.size());
  }
  std::set<char32_t> symbols(secret.begin(), secret.end());
  symbols.insert(guess.begin(), guess.end());
  if (options.no_leading_zero) symbols.insert({U'0', U'1'});
  options.game = fmt::format("mastermind:{}x{}", secret.size(), symbols.size());
  options.alphabet = io::to_utf8(std::u32string(symbols.begin(), symbols.end()));
}

Result run_score(const Arguments& arguments, Files& files, const RunControl& /*control*/) {
  GameOptions options(arguments);
  std::string secret_text = *arguments.text("SECRET");
  std::string guess_text = *arguments.text("GUESS");
  if (!options.names_a_game()) take_game_from_codes(secret_text, guess_text, options);
  const GameSetup setup = set_up_game(options, files);
  const engine::Rules& rules = setup.rules;
  Result result{.rules = setup.record, .make_document = fields_in_one_row};
  if (rules.table) {
    const engine::Game game({.family = rules.family, .ending = rules.ending, .table = rules.table});
    const engine::CodeId secret = game.parse_secret(secret_text, "SECRET");
    result.fields = {{"reply", game.reply_text(game.score(secret, game.parse_guess(guess_text, "GUESS")))}};
    return result;
  }

  // Codes are scored without a game, which may be too large to list.
  const auto read = [&](const std::string& text, const char* name,
                        std::string (engine::Rules::*objection_to)(const engine::Code&) const) {
    const engine::Code code = rules.parse(text, name);
    const std::string objection = (rules.*objection_to)(code);
    if (objection.empty()) return code;
    throw InputError("{}: {} {}", name, io::in_quotes(rules.text(code)), objection);
  };
  const engine::Code secret = read(secret_text, "SECRET", &engine::Rules::objection_to_secret);
  const engine::Code guess = read(guess_text, "GUESS", &engine::Rules::objection_to_guess);

  const engine::Feedback feedback = rules.feedback();
  result.fields = feedback.rule().fields(feedback.score(secret, guess), feedback);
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
          .run = run_score};
}

}  // namespace bullpen::commands
