#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bullpen::expression {

struct Token {
  enum class Kind { number, name, label, symbol, end };  // a label is a letter in quotes

  Kind kind = Kind::end;
  std::string text;  // a symbol is in ASCII, however it was typed
  std::int64_t number = 0;
  int column = 0;  // from 1, in characters
};

// The last token is of the kind `end`. Throws SyntaxError.
std::vector<Token> tokenize(std::string_view text);

// The text with typographic signs and spaces in ASCII: "≥ 24" becomes ">= 24".
std::string plain_signs(std::string_view text);

// "'“' (U+201C)".
std::string describe_character(char32_t character);

}  // namespace bullpen::expression
