#include "expression/tokens.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "expression/expression.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"

namespace bullpen::expression {
namespace {

// What a character pasted from a document stands for; empty for any other.
std::string_view typographic_meaning(char32_t character) {
  constexpr std::pair<std::u32string_view, std::string_view> kMeanings[] = {
      {U"≥⩾≧", ">="},  {U"≤⩽≦", "<="},  {U"≠", "!="},
      {U"×·⋅∙∗", "*"}, {U"−–—‐‑", "-"}, {U"\u00A0\u2002\u2003\u2007\u2009\u200A\u200B\u202F\uFEFF", " "}};
  if (character < 0x80) return {};
  for (const auto& [characters, meaning] : kMeanings) {
    if (characters.find(character) != std::u32string_view::npos) return meaning;
  }
  return {};
}

bool is_digit(char32_t character) { return character >= U'0' && character <= U'9'; }

// Latin, Greek or Cyrillic.
bool is_letter(char32_t character) {
  return (character >= U'a' && character <= U'z') || (character >= U'A' && character <= U'Z') ||
         character == U'_' || (character >= U'Α' && character <= U'ω') ||
         (character >= U'Ѐ' && character <= U'ѿ');
}

// Signs of other languages, with what to write in their place.
std::string_view mend_for(std::u32string_view rest) {
  if (rest.starts_with(U"**") || rest.starts_with(U"^")) return "write a power as pow(a, 2)";
  if (rest.starts_with(U"=>")) return "write >=";
  if (rest.starts_with(U"=<")) return "write <=";
  if (rest.starts_with(U"<>")) return "write !=";
  if (rest.starts_with(U"==") || rest.starts_with(U"//") || rest.starts_with(U"!=")) return {};
  switch (rest.front()) {
    case U'/':
    case U'÷':
    case U':':
      return "write // to divide and round down";
    case U'=':
      return "write == to compare";
    case U'&':
      return "write 'and'";
    case U'|':
      return "write 'or'";
    case U'!':
      return "write 'not'";
    case U'.':
      return "numbers are whole";
    default:
      return {};
  }
}

class Tokenizer {
 public:
  explicit Tokenizer(std::string_view text) : text_(text), characters_(io::to_code_points(text)) {}

  std::vector<Token> run() {
    std::vector<Token> tokens;
    while (at_ < characters_.size()) {
      const char32_t character = characters_[at_];
      if (character == U' ' || (character >= U'\t' && character <= U'\r') ||
          typographic_meaning(character) == " ") {
        ++at_;
        continue;
      }
      if (tokens.size() == kMaxTokens) fail(fmt::format("more than {} numbers, names and signs", kMaxTokens));
      tokens.push_back(is_digit(character) || is_letter(character) ? word()
                       : is_at_label()                             ? label()
                                                                   : symbol());
    }
    tokens.push_back({.column = column()});
    return tokens;
  }

 private:
  int column() const { return static_cast<int>(at_) + 1; }
  [[noreturn]] void fail(std::string cause) const { throw SyntaxError(std::move(cause), column(), text_); }

  Token word() {
    std::size_t end = at_;
    while (end < characters_.size() && (is_digit(characters_[end]) || is_letter(characters_[end]))) ++end;
    Token token{Token::Kind::name, io::to_utf8(std::u32string_view(characters_).substr(at_, end - at_)), 0,
                column()};
    if (is_digit(characters_[at_])) {
      std::string digits = token.text;
      std::erase(digits, '_');
      if (!std::ranges::all_of(digits, [](char digit) { return is_digit(digit); }))
        fail(fmt::format("{} is no number (write * to multiply)", io::in_quotes(token.text)));
      const auto number = io::parse_integer(digits);
      if (!number) fail(fmt::format("overflow: {} does not fit in 64 bits", io::in_quotes(token.text)));
      token.kind = Token::Kind::number;
      token.number = *number;
    }
    at_ = end;
    return token;
  }

  bool is_at_label() const {
    const std::u32string_view rest = std::u32string_view(characters_).substr(at_);
    return rest.size() >= 3 && (rest[0] == U'"' || rest[0] == U'\'') && is_letter(rest[1]) &&
           rest[2] == rest[0];
  }

  Token label() {
    const Token token{Token::Kind::label, io::to_utf8(characters_.substr(at_, 3)), 0, column()};
    at_ += 3;
    return token;
  }

  Token symbol() {
    const std::u32string_view rest = std::u32string_view(characters_).substr(at_);
    if (const std::string_view mend = mend_for(rest); !mend.empty())
      fail(fmt::format("unexpected {} ({})", describe_character(rest.front()), mend));
    Token token{Token::Kind::symbol, std::string(typographic_meaning(rest.front())), 0, column()};
    std::size_t length = 1;
    if (token.text.empty()) {
      if (std::u32string_view(U"+-*/%(),<>=!").find(rest.front()) == std::u32string_view::npos)
        fail("unexpected " + describe_character(rest.front()));
      for (const std::u32string_view pair : {U"//", U"==", U"!=", U"<=", U">="})
        length += rest.starts_with(pair);
      token.text = io::to_utf8(rest.substr(0, length));
    }
    at_ += length;
    return token;
  }

  std::string_view text_;
  std::u32string characters_;
  std::size_t at_ = 0;
};

}  // namespace

std::vector<Token> tokenize(std::string_view text) { return Tokenizer(text).run(); }

std::string plain_signs(std::string_view text) {
  std::string plain;
  for (const char32_t character : io::to_code_points(text)) {
    const std::string_view meaning = typographic_meaning(character);
    plain += meaning.empty() ? io::to_utf8({&character, 1}) : std::string(meaning);
  }
  return plain;
}

std::string describe_character(char32_t character) {
  const std::string quoted = io::in_quotes(io::to_utf8({&character, 1}));
  return character < 0x80 ? quoted
                          : fmt::format("{} (U+{:04X})", quoted, static_cast<std::uint32_t>(character));
}

}  // namespace bullpen::expression
