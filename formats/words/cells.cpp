#include "formats/words/cells.hpp"

#include <algorithm>

#include "engine/rules.hpp"
#include "io/unicode.hpp"

namespace bullpen::engine {
namespace {

using Text = std::u32string_view;

bool holds(Text set, char32_t symbol) { return set.find(symbol) != Text::npos; }
bool is_digit(char32_t symbol) { return symbol >= '0' && symbol <= '9'; }

Text trimmed(Text text, Text set) {
  text.remove_prefix(std::min(text.find_first_not_of(set), text.size()));
  return text.substr(0, text.find_last_not_of(set) + 1);
}

// An apostrophe at one end alone belongs to the word, as in tog' and 'tis. Before digits it is a
// spreadsheet's sign that they are text.
Text without_quotes(Text text, Text others) {
  constexpr Text kApostrophes = U"'`‘’";
  while (!(text = trimmed(text, others)).empty() && holds(kApostrophes, text.front())) {
    const bool is_paired = text.size() > 1 && holds(kApostrophes, text.back());
    if (!is_paired && text.size() > 1 && io::is_letter(text[1])) break;
    text = text.substr(1, text.size() - (is_paired ? 2 : 1));
  }
  return text;
}

bool is_among(std::string_view cell, std::string_view names) {
  return cell.find(' ') == std::string::npos &&
         names.find(' ' + io::fold_case(cell) + ' ') != std::string::npos;
}

// In lower case. A capital after a small letter starts a new one.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words(1);
  char32_t previous = 0;
  for (const char32_t point : io::to_code_points(name)) {
    if (!io::is_letter(point) || (point >= 'A' && point <= 'Z' && previous >= 'a')) words.emplace_back();
    if (io::is_letter(point)) words.back() += io::fold_case(io::to_utf8({&point, 1}));
    previous = point;
  }
  return words;
}

bool has_word_among(std::string_view name, std::string_view words) {
  return std::ranges::any_of(words_of(name), [&](const std::string& word) { return is_among(word, words); });
}

}  // namespace

bool is_bare_word(std::string_view text) {
  const std::u32string points = io::to_code_points(text);
  return !points.empty() && std::ranges::all_of(points, io::is_letter);
}

std::string clean_cell(std::string_view cell) {
  std::u32string points = io::to_code_points(cell);
  std::erase_if(points, [](char32_t point) { return holds(U"\u00AD\u200B\u200E\u200F\u2060\uFEFF", point); });
  const Text unquoted = without_quotes(points, U" \t\n\u00A0\u3000\"“”„«»[]{}");
  // Round brackets may belong to an equation.
  const Text bare = without_quotes(unquoted, U"()\"");
  return io::to_utf8(bare.find_first_of(U"+-*/=") == Text::npos ? bare : unquoted);
}

std::string_view without_affix_flags(std::string_view cell) {
  const std::size_t slash = cell.find('/');
  if (slash == std::string::npos) return cell;
  const std::u32string stem = io::to_code_points(cell.substr(0, slash));
  return std::ranges::any_of(stem, io::is_letter) ? cell.substr(0, slash) : cell;
}

CellKind kind_of(std::string_view cell) {
  std::u32string points = io::to_code_points(without_affix_flags(cell));
  std::transform(points.begin(), points.end(), points.begin(), io::narrow);
  const auto all = [&](auto test) { return std::ranges::all_of(points, test); };
  if (points.empty()) return CellKind::empty;
  if (all(io::is_letter)) return CellKind::word;
  if (all(is_digit)) return CellKind::digits;
  const auto is_in_number = [](char32_t point) {
    return is_digit(point) || holds(U".,%+-−eE \u00A0\u202F", point);
  };
  if (all(is_in_number) && std::ranges::any_of(points, is_digit)) return CellKind::number;
  const bool is_prose = std::ranges::any_of(points, io::is_letter) && std::ranges::none_of(points, is_digit);
  return all(can_be_a_symbol) && !is_prose ? CellKind::code : CellKind::text;
}

std::string without_stress_marks(std::string_view cell) {
  if (cell.find("\u0301") == std::string::npos) return std::string(cell);
  std::u32string kept;
  for (const char32_t point : io::to_code_points(cell)) {
    if (point != U'\u0301' || kept.empty() || kept.back() < U'Ѐ' || kept.back() > U'ӿ') kept += point;
  }
  return io::to_utf8(kept);
}

std::size_t length_of(std::string_view cell) {
  return io::to_code_points(io::fold_case(without_affix_flags(cell))).size();
}

bool is_missing_value(std::string_view cell) {
  return cell.empty() || is_among(cell, " nan n/a #n/a na null none nil unknown inf - – — ? ");
}

bool is_name_for_words(std::string_view name) {
  return is_among(
      name,
      " word words wordlist word_list lemma entry term answer answers solution solutions secret secrets "
      "guess guesses code codes pin pins prime primes equation equations слово слова ответ wort mot "
      "palabra parola kelime ");
}

bool is_name_for_totals(std::string_view name) { return is_among(name, " total totals sum итого всего "); }

bool is_name_for_weights(std::string_view name) {
  return has_word_among(name, " weight weights count counts freq frequency prob probability вес частота ") &&
         !is_name_for_row_numbers(name);
}

bool is_name_for_row_numbers(std::string_view name) {
  return name == "#" || name == "№" || has_word_among(name, " rank ranks ranking id idx ранг место номер ");
}

bool is_name_for_logarithms(std::string_view name) {
  return std::ranges::any_of(words_of(name), [](const std::string& word) {
    return word == "ln" || word.starts_with("log") || word.starts_with("lg") || word.starts_with("zipf");
  });
}

}  // namespace bullpen::engine
