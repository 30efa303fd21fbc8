#pragma once

#include <functional>
#include <string_view>

// The layout of a word list: which pieces of its text are meant as words.
namespace bullpen::engine {

struct WordLayout {
  int heading_rows = 0;        // a title, and the names of the columns
  bool affix_flags = false;    // hunspell's "word/FLAGS"
  bool other_columns = false;  // text that follows the word in its row was passed over
};

// Calls `visit` with each entry as it is spelled. An entry may still be a phrase, or hold punctuation.
WordLayout for_each_entry(std::string_view text, const std::function<void(std::u32string_view)>& visit);

}  // namespace bullpen::engine
