#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules.hpp"
#include "formats/words/notes.hpp"
#include "runtime/run_control.hpp"

// Word lists as people save them. docs/formats.md says how each form is recognised.
namespace bullpen::engine {

inline constexpr std::size_t kMaxWordListBytes = std::size_t{64} << 20;

struct WordFilter {
  int length = 0;           // 0 takes the list's own, which must then be the same for all words
  bool isograms = false;    // keep only words without a repeated letter
  bool drop_names = false;  // a dictionary marks names and abbreviations by their capitals
  LetterMerges merges;
  Letter letter = Letter::code_point;
  std::string column;  // the name, or the number from 1, of the column, key or array that holds the words
  bool has_weights = false;  // the numbers beside the words will be read too
  bool is_turkish = false;   // I is the capital of ı; the list itself may show that too
};

struct WordList {
  std::vector<std::string> words;  // folded, sorted and distinct
  int length = 0;
  std::map<std::string, std::size_t> dropped;  // by reason, such as "of another length"
  Notes notes;
  bool is_turkish = false;
  bool has_final_sigma = true;  // false for a list that writes σ at the end of its words, and never ς

  // What was left out and why, or "" if nothing was.
  std::string summary() const;
};

// `text` is valid UTF-8. Throws InputError, naming `source`, if no word is left or the length is not clear.
WordList parse_word_list(std::string_view text, std::string_view source, const WordFilter& filter,
                         const RunControl& control = {});

// From "ё=е,é=e". Throws InputError.
LetterMerges parse_letter_merges(std::string_view text);

// 16 hexadecimal digits: the 64-bit FNV-1a hash of the sorted words in UTF-8, each followed by a line feed.
std::string word_list_hash(const Rules& rules, const std::vector<Code>& words);

}  // namespace bullpen::engine
