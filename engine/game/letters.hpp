#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace bullpen::engine {

// What counts as one letter of a word.
enum class Letter {
  code_point,
  grapheme,  // a letter with its marks, such as the Tamil கா
  jamo,      // a part of a Korean syllable; a consonant is the same letter at its start and at its end
};

// The names that options and files use, in the order of the enumeration.
const std::vector<std::string>& letter_names();

// Of a word in composed form.
std::vector<std::u32string> letters_in(std::u32string_view word, Letter kind);
// Korean syllables as their jamo, and back.
std::u32string split_jamo(std::u32string_view word);
std::u32string join_jamo(std::u32string_view letters);

}  // namespace bullpen::engine
