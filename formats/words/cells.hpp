#pragma once

#include <string>
#include <string_view>

// What one cell of a word list's table holds.
namespace bullpen::engine {

enum class CellKind {
  empty,
  word,    // letters alone
  digits,  // such as a PIN or a count
  number,  // any other number: 0.5, 1e-7, 12%
  code,    // other symbols that a game can have, such as 1+2=3
  text,    // with a blank or a separator, or a word with punctuation
};

// Letters, and nothing around them: what nearly every line of a long list is.
bool is_bare_word(std::string_view text);

// Without the blanks, quotes, brackets and invisible characters around and in it.
std::string clean_cell(std::string_view cell);

// A clean cell without the flags that Hunspell puts after a slash.
std::string_view without_affix_flags(std::string_view cell);

// Of a clean cell.
CellKind kind_of(std::string_view cell);
inline bool is_numeric(CellKind kind) { return kind == CellKind::digits || kind == CellKind::number; }

// Russian dictionaries have them, and they are no letters.
std::string without_stress_marks(std::string_view cell);

// In letters.
std::size_t length_of(std::string_view cell);

// Whether it stands for a value that is missing, as NaN and n/a do.
bool is_missing_value(std::string_view cell);
// Whether a column or an array of this name is likely to hold the words.
bool is_name_for_words(std::string_view name);
bool is_name_for_totals(std::string_view name);
// These go by the words of a heading, as in "word_count", "Freq rank" and "Lg10WF".
bool is_name_for_weights(std::string_view name);
bool is_name_for_row_numbers(std::string_view name);
bool is_name_for_logarithms(std::string_view name);

}  // namespace bullpen::engine
