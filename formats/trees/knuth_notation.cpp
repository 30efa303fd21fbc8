#include "formats/trees/knuth_notation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kBlanks = " \t\n\r\f\v";

bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

class Parser {
 public:
  Parser(std::string_view text, std::string_view source) : text_(text), source_(source) {}

  KnuthTree tree() {
    KnuthTree tree{.root = entry(0)};
    while (peek() != '\0') {
      const char letter = peek();
      if (!is_capital(letter) || tree.lettered.contains(letter)) refuse("a new letter, as in 'A = (...)'");
      expect(letter);
      expect('=');
      tree.lettered[letter].line = line_;
      bracket(tree.lettered[letter], 0);
    }
    for (const auto& [letter, line] : references_) {
      if (tree.lettered.contains(letter)) continue;
      throw InputError("{0}:{1}: {2} is never defined; add '{2} = (...)'", source_, line, letter);
    }
    return tree;
  }

 private:
  // The next sign after blanks and comments; '\0' at the end.
  char peek() {
    while (!text_.empty() && (text_[0] == '#' || kBlanks.find(text_[0]) != std::string::npos)) {
      line_ += text_[0] == '\n' ? 1 : 0;
      text_.remove_prefix(text_[0] == '#' ? std::min(text_.find('\n'), text_.size()) : 1);
    }
    return text_.empty() ? '\0' : text_[0];
  }

  bool accept(char sign) {
    if (peek() != sign) return false;
    text_.remove_prefix(1);
    return true;
  }

  void expect(char sign) {
    if (!accept(sign)) refuse(fmt::format("'{}'", sign));
  }

  std::string_view take(std::size_t length) {
    const std::string_view taken = text_.substr(0, length);
    text_.remove_prefix(taken.size());
    return taken;
  }

  [[noreturn]] void refuse(std::string_view wanted) const {
    throw InputError("{}:{}: Knuth's notation needs {} before {}; mend that entry", source_, line_, wanted,
                     text_.empty() ? "the end" : io::in_quotes(text_.substr(0, text_.find('\n'))));
  }

  KnuthEntry entry(int depth) {
    if (++entries_ > kMaxCodes || depth > kMaxGuesses) {
      throw InputError("{}:{}: a tree in Knuth's notation has at most {} entries, nested at most {} deep",
                       source_, line_, kMaxCodes, kMaxGuesses);
    }
    peek();
    const auto count = io::parse_integer(take(text_.find_first_not_of(kDigits)));
    if (!count) refuse("a count of secrets");
    KnuthEntry read{.line = line_, .count = *count};
    if (is_capital(peek())) {
      read.letter = take(1)[0];
      references_.emplace(read.letter, line_);
    } else if (peek() == '(') {
      bracket(read, depth);
    }
    return read;
  }

  void bracket(KnuthEntry& into, int depth) {
    expect('(');
    peek();
    into.guess = take(text_.find_first_of(" \t\n:()*,;"));
    if (into.guess.empty()) refuse("a guess");
    if (accept('x')) into.guess += 'x';
    accept('*');
    if (accept(':')) {
      do {
        into.slots.push_back(entry(depth + 1));
      } while (accept(',') || accept(';'));
    }
    expect(')');
  }

  std::string_view text_;
  std::string_view source_;
  int line_ = 1;
  std::size_t entries_ = 0;
  std::map<char, int> references_;
};

}  // namespace

bool starts_like_knuth_notation(std::string_view text) {
  const std::size_t digits = text.find_first_not_of(kDigits);
  const std::size_t next = text.find_first_not_of(kBlanks, digits);
  if (digits == 0 || next == std::string::npos) return false;
  return text[next] == '(' || (is_capital(text[next]) && text.find('=') != std::string::npos &&
                               text.find('(') != std::string::npos);
}

KnuthTree parse_knuth_notation(std::string_view text, std::string_view source) {
  return Parser(text, source).tree();
}

}  // namespace bullpen::engine
