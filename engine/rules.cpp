#include "engine/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/feedback/rule.hpp"
#include "engine/sources/reply_table.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

std::u32string_view usual_symbols(Family family) {
  return std::u32string_view(U"0123456789abcdefghijklmnopqrstuvwxyz").substr(family == Family::bulls ? 0 : 1);
}

std::string symbol_text(char32_t symbol) { return io::in_quotes(io::to_utf8({&symbol, 1})); }

void validate_alphabet(const std::u32string& alphabet) {
  if (alphabet.empty() || alphabet.size() > kMaxSymbols)
    throw InputError("a game takes 1 to {} different symbols, not {}", kMaxSymbols, alphabet.size());
  for (std::size_t i = 0; i < alphabet.size(); ++i) {
    if (!can_be_a_symbol(alphabet[i])) {
      throw InputError("{} cannot be a symbol; list the symbols with nothing between them",
                       symbol_text(alphabet[i]));
    }
    if (alphabet.find(alphabet[i]) != i)
      throw InputError("--alphabet holds {} twice; list each symbol once", symbol_text(alphabet[i]));
  }
}

void validate_length(std::int64_t length) {
  if (length < 1 || length > kMaxLength)
    throw InputError("a code has 1 to {} positions, not {}; choose a smaller game", kMaxLength, length);
}

std::vector<Code> sorted_codes(const Rules& rules, const std::vector<std::string>& words) {
  std::vector<Code> codes;
  for (const std::string& word : words) codes.push_back(rules.parse(word, "the word list"));
  std::ranges::sort(codes);
  codes.erase(std::unique(codes.begin(), codes.end()), codes.end());
  return codes;
}

// Where a symbol is not found as typed, it is looked for in the other case and width.
std::size_t find_symbol(const std::u32string& alphabet, char32_t symbol) {
  for (const char32_t form : {symbol, io::narrow(symbol)}) {
    if (const std::size_t place = alphabet.find(form); place != std::u32string::npos) return place;
  }
  const std::string folded = io::fold_case(io::to_utf8(std::u32string(1, io::narrow(symbol))));
  for (std::size_t i = 0; i < alphabet.size(); ++i) {
    if (io::fold_case(io::to_utf8(alphabet.substr(i, 1))) == folded) return i;
  }
  return std::u32string::npos;
}

// As people read them.
std::string spelled(const Rules& rules, std::u32string_view symbols) {
  std::u32string points;
  for (const char32_t symbol : symbols) {
    const std::size_t cluster = symbol - Rules::kFirstCluster;
    points += cluster < rules.clusters.size() ? rules.clusters[cluster] : std::u32string(1, symbol);
  }
  return io::to_utf8(points);
}

void validate_table(const Rules& rules) {
  if (rules.pool == Pool::any || rules.pool == Pool::hard) {
    throw InputError(
        "--guesses {} is about the symbols of codes, which a table does not have; use legal or consistent",
        pool_names()[static_cast<int>(rules.pool)]);
  }
  if (rules.has_wins()) return;
  if (rules.pool == Pool::consistent) {
    throw InputError(
        "--guesses consistent plays only possible secrets, and with --ending known a table's secrets are no "
        "guesses; "
        "leave it out, or give --ending named");
  }
  if (!rules.table->fault_of_own_cells().empty()) throw InputError(rules.table->fault_of_own_cells());
}

Rules from_cells(const std::vector<std::string>& secrets, const std::vector<std::string>& guesses,
                 const std::function<std::string(std::size_t secret, std::size_t guess)>& reply) {
  TableCells given{.secrets = secrets, .guesses = guesses};
  check_table_size(given.source, secrets.size(), guesses.size(), {});
  ReplyNumbers numbers(given.source);
  std::vector<Reply> cells(secrets.size() * guesses.size());
  for (std::size_t i = 0; i < cells.size(); ++i)
    cells[i] = numbers(reply(i / guesses.size(), i % guesses.size()));
  given.replies = numbers.texts();
  given.cells = std::span<const Reply>(cells);
  return Rules::from_table(std::make_shared<ReplyTable>(given));
}

}  // namespace

const std::vector<std::string>& ending_names() {
  static const std::vector<std::string> names = {"named", "known"};
  return names;
}

const std::vector<std::string>& pool_names() {
  static const std::vector<std::string> names = {"legal", "any", "consistent", "hard"};
  return names;
}

char32_t merged_letter(const LetterMerges& merges, char32_t letter) {
  for (const auto& [from, to] : merges) {
    if (from == letter) return to;
  }
  return letter;
}

bool can_be_a_symbol(char32_t symbol) {
  return symbol > ' ' && std::u32string_view(U",;#\"\x7F\uFFFD").find(symbol) == std::u32string::npos;
}

bool has_turkish_i(std::string_view text) {
  return text.find("ı") != std::string::npos || text.find("İ") != std::string::npos ||
         text.find("I\u0307") != std::string::npos;
}

std::string fold_word(std::string_view word, bool is_turkish) {
  if (!is_turkish) return io::fold_case(word);
  std::u32string letters = io::to_code_points(io::compose(word));
  std::ranges::replace(letters, U'I', U'ı');
  return io::fold_case(io::to_utf8(letters));
}

Rules Rules::numeric(std::string_view game, std::string_view alphabet) {
  const std::string spelled = io::fold_case(io::trim(game));
  const auto pieces = io::split(spelled, ':');
  Rules rules;
  rules.family = pieces[0] == "mastermind" ? Family::mastermind : Family::bulls;
  const auto size = io::split(pieces.size() > 1               ? pieces[1]
                              : rules.family == Family::bulls ? "4x10"
                                                              : "4x6",
                              'x');
  const auto length = io::parse_integer(size.front());
  const auto symbols = io::parse_integer(size.back());
  if ((pieces[0] != "bulls" && pieces[0] != "mastermind") || pieces.size() > 2 || size.size() != 2 ||
      !length || !symbols) {
    throw InputError(
        "--game takes bulls:PxC or mastermind:PxC, such as bulls:4x10, not {}; a word game takes "
        "--words FILE instead",
        io::in_quotes(game));
  }
  validate_length(*length);
  const std::u32string_view usual = usual_symbols(rules.family);
  if (alphabet.empty() && (*symbols < 1 || *symbols > std::ssize(usual))) {
    throw InputError("--game {} takes 1 to {} symbols, not {}; list more with --alphabet", pieces[0],
                     usual.size(), *symbols);
  }
  rules.length = static_cast<int>(*length);
  rules.alphabet =
      alphabet.empty() ? std::u32string(usual.substr(0, *symbols)) : io::to_code_points(alphabet);
  rules.validate();
  return rules;
}

Rules Rules::from_words(const std::vector<std::string>& secrets, const std::vector<std::string>& guess_only,
                        Letter letter) {
  if (secrets.empty()) throw InputError("the word list holds no word; check the file and --length");
  std::vector<std::string> all = secrets;
  all.insert(all.end(), guess_only.begin(), guess_only.end());
  std::set<std::u32string> letters;
  for (const std::string& word : all) {
    for (std::u32string& own : letters_in(io::to_code_points(word), letter)) letters.insert(std::move(own));
  }
  Rules rules{.family = Family::words, .alphabet = {}, .letter = letter};
  for (const std::u32string& own : letters) {
    rules.alphabet += own.size() == 1 ? own[0] : static_cast<char32_t>(kFirstCluster + rules.clusters.size());
    if (own.size() > 1) rules.clusters.push_back(own);
  }
  const auto length = std::ssize(letters_in(io::to_code_points(secrets.front()), letter));
  validate_length(length);
  validate_alphabet(rules.alphabet);
  rules.length = static_cast<int>(length);
  rules.words = sorted_codes(rules, secrets);
  rules.guess_words = sorted_codes(rules, all);
  return rules;
}

Rules Rules::from_table(std::shared_ptr<const ReplyTable> table) {
  const bool all_have_columns = table->names().size() == table->column_count();
  return {.family = Family::table,
          .ending = all_have_columns ? Ending::named : Ending::known,
          .table = std::move(table)};
}

Rules Rules::from_table(const std::vector<std::vector<std::string>>& replies,
                        const std::vector<std::string>& secrets, const std::vector<std::string>& guesses) {
  const std::vector<std::string>& columns = guesses.empty() ? secrets : guesses;
  const auto is_whole = [&](const std::vector<std::string>& row) { return row.size() == columns.size(); };
  if (replies.size() != secrets.size() || !std::ranges::all_of(replies, is_whole))
    throw InputError("the table needs {} rows of {} replies each", secrets.size(), columns.size());
  return from_cells(secrets, columns,
                    [&](std::size_t secret, std::size_t guess) { return replies[secret][guess]; });
}

Rules Rules::from_function(const std::function<std::string(const std::string&, const std::string&)>& feedback,
                           const std::vector<std::string>& secrets, const std::vector<std::string>& guesses) {
  const std::vector<std::string>& columns = guesses.empty() ? secrets : guesses;
  return from_cells(secrets, columns, [&](std::size_t secret, std::size_t guess) {
    return feedback(secrets[secret], columns[guess]);
  });
}

void Rules::validate() const {
  if (table) return validate_table(*this);
  validate_length(length);
  validate_alphabet(alphabet);
  if (family == Family::bulls && length > std::ssize(alphabet)) {
    throw InputError(
        "{} has more positions than symbols, and bulls allows no repeats; add symbols, or "
        "play mastermind",
        name());
  }
  if (no_leading_zero && (family == Family::words || forbidden_leader() < 0 || alphabet.size() == 1))
    throw InputError("--no-leading-zero needs a numeric game with 0 and another symbol; leave it out");
  if (family == Family::words && pool == Pool::any)
    throw InputError("--guesses any is for numeric games; add words with --guess-words");
  const FeedbackRule::Traits& rule = feedback().rule().traits;
  if (pool == Pool::hard && !rule.marks_positions)
    throw InputError("--guesses hard needs --feedback wordle; for other games, use --guesses consistent");
  if (length > rule.max_length)
    throw InputError("--feedback {} takes at most {} positions, not {}", rule.name, rule.max_length, length);
}

std::size_t Rules::count_ids() const {
  if (table) return table->names().size();
  double count = 1;
  for (int i = 0; i < length; ++i)
    count *= static_cast<double>(alphabet.size() - (guesses_repeat_symbols() ? 0 : i));
  if (family == Family::words) count = static_cast<double>(guess_words.size());
  if (count > kMaxCodes) {
    throw InputError(
        "{} is too large: it has {:.0f} codes, and the limit is {}; use fewer positions "
        "or symbols",
        name(), count, kMaxCodes);
  }
  return static_cast<std::size_t>(count);
}

std::string Rules::name() const {
  if (table) return fmt::format("table:{}x{}", table->secrets().size(), table->column_count());
  if (family == Family::words) return fmt::format("words:{}", length);
  return fmt::format("{}:{}x{}", family == Family::bulls ? "bulls" : "mastermind", length, alphabet.size());
}

bool Rules::has_usual_alphabet() const { return usual_symbols(family).starts_with(alphabet); }

int Rules::forbidden_leader() const {
  const std::size_t zero = alphabet.find(U'0');
  return no_leading_zero && zero != std::u32string::npos ? static_cast<int>(zero) : -1;
}

std::u32string Rules::symbols_in(std::string_view text) const {
  if (family != Family::words) return io::to_code_points(text);
  std::u32string points = io::to_code_points(fold_word(text, alphabet.find(U'ı') != std::u32string::npos));
  if (letter == Letter::jamo) points = split_jamo(points);
  for (char32_t& point : points) point = merged_letter(merges, point);
  if (letter != Letter::grapheme) return points;
  std::u32string symbols;
  for (const std::u32string& own : letters_in(points, letter)) {
    const auto cluster = std::ranges::find(clusters, own);
    symbols += own.size() == 1 ? own[0]
               : cluster == clusters.end()
                   ? U'\uFFFD'
                   : static_cast<char32_t>(kFirstCluster + (cluster - clusters.begin()));
  }
  return symbols;
}

std::optional<Code> Rules::try_parse(std::string_view text) const {
  const std::u32string symbols = symbols_in(text);
  if (std::ssize(symbols) != length) return std::nullopt;
  Code code{};
  for (int i = 0; i < length; ++i) {
    const std::size_t index = find_symbol(alphabet, symbols[i]);
    if (index == std::u32string::npos) return std::nullopt;
    code[i] = static_cast<std::uint8_t>(index);
  }
  return code;
}

Code Rules::parse_any_word(std::string_view text, std::string_view place) const {
  const std::u32string symbols = symbols_in(text);
  if (family != Family::words || std::ssize(symbols) != length) return parse(text, place);
  Code code{};
  for (int i = 0; i < length; ++i) {
    const std::size_t index = std::min(find_symbol(alphabet, symbols[i]), alphabet.size());
    if (index == alphabet.size() && !io::is_letter(symbols[i])) return parse(text, place);
    code[i] = static_cast<std::uint8_t>(index);
  }
  return code;
}

Code Rules::parse(std::string_view text, std::string_view place) const {
  if (const std::optional<Code> code = try_parse(text)) return *code;
  const std::u32string symbols = symbols_in(text);
  if (std::ssize(symbols) != length) {
    throw InputError("{}: {} is too {}; a code of this game has {} symbols", place, io::in_quotes(text),
                     std::ssize(symbols) < length ? "short" : "long", length);
  }
  const char32_t stranger = *std::ranges::find_if(
      symbols, [this](char32_t symbol) { return find_symbol(alphabet, symbol) == std::u32string::npos; });
  throw InputError(
      "{}: {} holds {}; the symbols of this game are {}", place, io::in_quotes(text),
      stranger == U'\uFFFD' && !clusters.empty() ? "a letter that no word has" : symbol_text(stranger),
      spelled(*this, alphabet));
}

std::string Rules::text(const Code& code) const {
  std::u32string symbols;
  for (int i = 0; i < length; ++i) symbols += alphabet[code[i]];
  if (family == Family::words && has_final_sigma && length > 1 && symbols.back() == U'σ')
    symbols.back() = U'ς';
  if (letter == Letter::jamo) symbols = join_jamo(symbols);
  return clusters.empty() ? io::to_utf8(symbols) : spelled(*this, symbols);
}

std::string Rules::as_stored(std::string text) const {
  constexpr std::string_view kFinal = "ς";
  for (std::size_t at = 0; family == Family::words && (at = text.find(kFinal, at)) != std::string::npos;)
    text.replace(at, kFinal.size(), "σ");
  return text;
}

std::string Rules::objection_to_secret(const Code& code) const {
  if (family == Family::words)
    return std::ranges::binary_search(words, code) ? "" : "is not in the list of secrets";
  if (code[0] == forbidden_leader()) return "starts with 0";
  for (int i = 1; i < length && family == Family::bulls; ++i) {
    if (std::find(code.begin(), code.begin() + i, code[i]) != code.begin() + i) return "repeats a symbol";
  }
  return "";
}

std::string Rules::objection_to_guess(const Code& code) const {
  if (family == Family::words) {
    const bool listed = std::ranges::binary_search(guess_words, code);
    return listed ? "" : "is not in the word list; add it with --guess-words";
  }
  const std::string objection = pool == Pool::any ? "" : objection_to_secret(code);
  return objection.empty() ? "" : objection + "; allow that with --guesses any";
}

}  // namespace bullpen::engine
