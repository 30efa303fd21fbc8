// The header, and the game that follows from it: its codes and its secrets.
#include "checker.hpp"

namespace bullpen::checker {
namespace {

constexpr const char* kTooManyCodes = "the game has over 4194304 codes";

// A UTF-8 character is one byte and all the continuation bytes after it.
std::vector<std::string> characters(const std::string& text) {
  std::vector<std::string> all;
  for (const char byte : text) {
    if (all.empty() || (byte & 0xC0) != 0x80) all.emplace_back();
    all.back() += byte;
  }
  return all;
}

// Whether a numeric game has a code that starts so.
bool is_legal(const Game& game, const Code& start) {
  for (std::size_t i = 0; i < start.size() && game.family == "bulls"; ++i) {
    if (start.find(start[i]) != i) return false;
  }
  return start[0] != game.forbidden_leader;
}

void add_code(Reader& reader, Game& game, const Code& code) {
  if (game.codes.size() == kMaxCodes) reader.reject(kTooManyCodes, Fault::too_large);
  reader.reserve(256);
  game.codes.push_back(code);
}

void add_numeric_codes(Reader& reader, Game& game, const Code& start) {
  if (start.size() == game.length) return add_code(reader, game, start);
  for (std::size_t symbol = 0; symbol < game.alphabet.size(); ++symbol) {
    const Code longer = start + static_cast<char>(symbol);
    if (game.pool == "any" || is_legal(game, longer)) add_numeric_codes(reader, game, longer);
  }
}

void read_rules(Reader& reader, Game& game) {
  const auto setting = [&](const std::string& name, const std::vector<std::string>& values) {
    reader.expect(name);
    std::string value = reader.one_of(values);
    reader.next_line();
    return value;
  };
  setting("bullpen-proof", {"1", "2"});
  game.family = setting("codes", {"bulls", "mastermind", "words", "table"});
  reader.expect("length");
  game.length = reader.number("a length", 1, kMaxLength);
  reader.next_line();
  reader.expect("alphabet");
  game.alphabet = characters(reader.word("the symbols"));
  for (std::size_t i = 0; i < game.alphabet.size(); ++i) {
    if (i == 255 || game.alphabet[i].size() > 4 || game.alphabet[i] == ";" ||
        std::count(game.alphabet.begin(), game.alphabet.end(), game.alphabet[i]) > 1)
      reader.reject_word("up to 255 different symbols, none of them ';'");
  }
  if (game.family == "bulls" && game.alphabet.size() < game.length) reader.reject("too few symbols");
  reader.next_line();
  if (!game.is_listed() && reader.accept("no-leading")) {
    game.forbidden_leader = read_symbols(reader, game, 1)[0];
    reader.next_line();
  }
  if (game.family != "table") game.feedback = setting("feedback", {"bulls-cows", "wordle", "jotto", "bulls"});
  game.pool = game.is_listed() ? setting("guesses", {"legal", "consistent"})
                               : setting("guesses", {"legal", "any", "consistent"});
  game.ends_known = reader.accept("until-known");
  if (game.ends_known) reader.next_line();
  if (!game.has_wins() && game.pool == "consistent") reader.reject("such a table's secrets are no guesses");
}

void find_secrets(Reader& reader, Game& game) {
  for (Id id = 0; id < game.codes.size(); ++id) {
    const Code& code = game.codes[id];
    bool fits = game.is_listed() ? std::ranges::binary_search(game.words, code) : is_legal(game, code);
    for (const auto& [guess, answer] : game.clues) fits = fits && gives(game, code, guess, answer);
    if (fits) game.secrets.push_back(id);
  }
  if (game.secrets.empty()) reader.reject("no secret fits the header");
  if (game.secrets.size() > kMaxSecrets) reader.reject("the game has over 65535 secrets", Fault::too_large);
}

}  // namespace

std::optional<Id> Game::find(const Code& code) const {
  std::size_t place = words.empty() ? 0 : std::ranges::lower_bound(codes, code) - codes.begin();
  // A numeric code's place follows from how many smaller symbols each position could have had instead.
  for (std::size_t i = 0; i < length && words.empty(); ++i) {
    const auto is_smaller = [&](std::uint8_t symbol) { return symbol < static_cast<std::uint8_t>(code[i]); };
    place = place * (alphabet.size() - (repeats ? 0 : i)) + static_cast<std::uint8_t>(code[i]);
    if (!repeats) place -= std::count_if(code.data(), code.data() + i, is_smaller);
    if (i == 0 && forbidden_leader && pool != "any") place -= is_smaller(*forbidden_leader);
  }
  if (place >= codes.size() || codes[place] != code) return std::nullopt;
  return place;
}

std::string Game::text(const Code& code) const {
  if (names.contains(code)) return names.at(code);
  std::string result;
  for (const char symbol : code) result += alphabet[static_cast<std::uint8_t>(symbol)];
  return result;
}

Code read_symbols(Reader& reader, const Game& game, std::size_t count) {
  Code code;
  for (const std::string& symbol : characters(reader.word("symbols"))) {
    const auto match = std::find(game.alphabet.begin(), game.alphabet.end(), symbol);
    if (match == game.alphabet.end()) reader.reject_word("symbols of the alphabet");
    code += static_cast<char>(match - game.alphabet.begin());
  }
  if (code.size() != count) reader.reject_word(std::to_string(count) + " symbols");
  return code;
}

Game read_game(Reader& reader) {
  Game game;
  read_rules(reader, game);
  if (game.family == "table") {
    read_table(reader, game);
  } else if (game.family == "words") {
    for (; reader.accept("secret"); reader.next_line())
      add_code(reader, game, read_symbols(reader, game, game.length));
    game.words = game.codes;
    for (; reader.accept("guess"); reader.next_line())
      add_code(reader, game, read_symbols(reader, game, game.length));
  } else {
    game.repeats = game.family == "mastermind" || game.pool == "any";
    double strings = 1;
    for (std::size_t i = 0; i < game.length; ++i)
      strings *= static_cast<double>(game.alphabet.size() - (game.repeats ? 0 : i));
    if (strings > kMaxCodes) reader.reject(kTooManyCodes, Fault::too_large);
    add_numeric_codes(reader, game, "");
  }
  std::sort(game.words.begin(), game.words.end());
  std::sort(game.codes.begin(), game.codes.end());
  if (const auto twice = std::adjacent_find(game.codes.begin(), game.codes.end()); twice != game.codes.end())
    reader.reject("the header lists '" + game.text(*twice) + "' twice");

  for (; reader.accept("clue"); reader.next_line()) {
    if (game.clues.size() == 64) reader.reject("the game has over 64 clues", Fault::too_large);
    const Code guess = read_symbols(reader, game, game.length);
    const std::string& reply = game.clues.emplace_back(guess, reader.word("a reply")).second;
    if (game.family == "table" ? !game.columns.contains(guess) : reply.size() > 15 || reply == "win")
      reader.reject_word("a reply that does not end the game");
  }
  find_secrets(reader, game);
  if (reader.accept("first")) {
    game.first = game.find(read_symbols(reader, game, game.length));
    if (!game.first || (game.pool == "consistent" && !std::ranges::binary_search(game.secrets, *game.first)))
      reader.reject_word("a guess that may be played");
    reader.next_line();
  }
  if (reader.accept("max-guesses")) {
    game.depth = static_cast<int>(reader.number("a number of guesses", 1, kMaxSecrets));
    reader.next_line();
  }
  game.table = game.family == "table" ? table_of_columns(reader, game) : make_table(reader, game);
  return game;
}

}  // namespace bullpen::checker
