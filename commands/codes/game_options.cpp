#include "commands/codes/game_options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/codes/word_options.hpp"
#include "engine/table/response_table.hpp"
#include "engine/words/word_list.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "runtime/errors.hpp"
#include "runtime/memory.hpp"

namespace bullpen::commands {
namespace {

const std::vector<Option>& game_options() {
  static const std::vector<Option> options = {
      {"game", "NAME",
       "bulls:PxC (no repeats) or mastermind:PxC: P positions, C symbols (default: bulls:4x10)"},
      {"alphabet", "SYMBOLS", "other symbols, such as 123456789; their number replaces C"},
      {"no-leading-zero", "", "no code starts with 0"},
      {.name = "words",
       .value = "FILE",
       .help = "take the secrets from a word list; 'system' is the system's dictionary",
       .role = Option::Role::input_file,
       .locate = word_list_path},
      {.name = "guess-words",
       .value = "FILE",
       .help = "more words, which may only be guessed",
       .role = Option::Role::input_file,
       .locate = word_list_path},
      {"column", "NAME|N", "the table's column (from 1), the records' key or the array that holds the words"},
      {"length", "N", "keep the words of this length"},
      {"isograms", "", "keep the words without a repeated letter"},
      {"merge-letters", "PAIRS", "read one letter as another, such as ё=е,é=e"},
      {"feedback", "RULE", "one of " + io::join(engine::feedback_names(), ", ") + " (default: the first)"},
      {"guesses", "POOL",
       "legal (default): any code of the game; any: also with repeats or a leading zero; consistent: only "
       "possible secrets; hard: Wordle's hard mode"},
      {"history", "CLUES", "start after these guesses, such as \"0123=1,2 4567=0,1\""},
      {"first", "CODE", "fix the next guess"},
  };
  return options;
}

// States one option in all the forms that a setup keeps.
void state(GameSetup& setup, std::string name, const output::Value& value) {
  setup.options.push_back("--" + name);
  if (value.holds<std::string>()) setup.options.push_back(value.text());
  std::replace(name.begin(), name.end(), '-', '_');
  setup.record.set(name, value);
}

void refuse_mixed_families(const Arguments& arguments) {
  const bool words = arguments.has("words");
  for (const char* name : {"game", "alphabet", "no-leading-zero"}) {
    if (words && arguments.has(name))
      throw InputError(
          fmt::format("--{} is for numeric games, and --words names a word game; drop one", name));
  }
  for (const char* name : {"guess-words", "column", "length", "isograms", "merge-letters"}) {
    if (!words && arguments.has(name))
      throw InputError(fmt::format("--{} needs a word list; add --words FILE or --words system", name));
  }
}

// A path says little about what was in the file, so the size and hash go with it.
void state_list(GameSetup& setup, const std::string& option, const std::string& path,
                const std::string& field, const std::vector<engine::Code>& words) {
  const std::string hash = engine::word_list_hash(setup.rules, words);
  state(setup, option, path);
  setup.record.set(field + "_count", words.size());
  setup.record.set(field + "_hash", hash);
  setup.header.push_back({option, fmt::format("{} {}", words.size(), hash)});
}

void state_codes(GameSetup& setup, const Arguments& arguments) {
  const engine::Rules& rules = setup.rules;
  if (rules.family != engine::Family::words) {
    state(setup, "game", rules.name());
    if (!rules.has_usual_alphabet()) state(setup, "alphabet", io::to_utf8(rules.alphabet));
    if (rules.no_leading_zero) state(setup, "no-leading-zero", true);
    return;
  }
  setup.record.set("game", rules.name());
  state_list(setup, "words", *arguments.text("words"), "word", rules.words);
  if (const auto more = arguments.text("guess-words")) {
    state_list(setup, "guess-words", *more, "guess_word", rules.guess_words);
  }
  setup.options.insert(setup.options.end(), {"--length", std::to_string(rules.length)});
  if (const auto column = arguments.text("column")) state(setup, "column", *column);
  if (arguments.has("isograms")) state(setup, "isograms", true);
  if (const auto merges = arguments.text("merge-letters")) state(setup, "merge-letters", *merges);
}

}  // namespace

std::vector<Option> with_game_options(const std::vector<Option>& own) {
  std::vector<Option> options = game_options();
  options.insert(options.end(), own.begin(), own.end());
  return options;
}

GameSetup read_game_options(const Arguments& arguments, Files& files) {
  for (const char* name : {"alphabet", "first", "words", "guess-words", "column"}) {
    if (arguments.text(name) == "")
      throw InputError(fmt::format("--{} is empty; give it a value or leave it out", name));
  }
  refuse_mixed_families(arguments);
  GameSetup setup;
  engine::Rules& rules = setup.rules;
  rules = arguments.has("words") ? read_word_options(arguments, files)
                                 : engine::Rules::numeric(arguments.text("game").value_or("bulls"),
                                                          arguments.text("alphabet").value_or(""));
  const bool is_codingame = arguments.text("bot-protocol") == "codingame" &&
                            rules.family != engine::Family::words && rules.alphabet.size() > 1 &&
                            rules.alphabet.find(U'0') != std::u32string::npos;
  rules.no_leading_zero = arguments.has("no-leading-zero") || is_codingame;
  if (const auto name = arguments.text("feedback")) rules.feedback_kind = engine::feedback_kind(*name);
  rules.pool = static_cast<engine::Pool>(arguments.choice("guesses", engine::pool_names()));
  rules.validate();
  rules.history =
      engine::history_text(rules, engine::parse_history(rules, arguments.text("history").value_or("")));
  if (const auto first = arguments.text("first")) rules.first = rules.text(rules.parse(*first, "--first"));

  state_codes(setup, arguments);
  if (rules.feedback_kind != engine::Rules().feedback_kind)
    state(setup, "feedback", *arguments.text("feedback"));
  setup.record.set("guesses", engine::pool_names()[static_cast<int>(rules.pool)]);
  if (rules.pool != engine::Pool::legal) state(setup, "guesses", *arguments.text("guesses"));
  if (!rules.history.empty()) state(setup, "history", rules.history);
  if (!rules.first.empty()) state(setup, "first", rules.first);
  setup.header.insert(setup.header.begin(), {"game", io::join_shell_words(setup.options)});
  return setup;
}

std::shared_ptr<engine::Game> make_game(const GameSetup& setup, GameUse use, const RunControl& control) {
  constexpr std::size_t kTextBytesEachSecret = 240;
  const std::size_t bytes = engine::least_bytes(setup.rules);
  require_memory(setup.rules.name(), bytes, control);
  auto game = std::make_shared<engine::Game>(setup.rules);
  const std::size_t each_secret = engine::kWorkBytesEachSecret + use.trees * engine::kTreeBytesEachSecret +
                                  (use.lists_secrets ? kTextBytesEachSecret : 0);
  require_memory(setup.rules.name(), bytes + game->secrets().size() * each_secret, control);
  return game;
}

bool names_a_game(const Arguments& arguments) {
  return arguments.has("game") || arguments.has("alphabet") || arguments.has("words");
}

}  // namespace bullpen::commands
