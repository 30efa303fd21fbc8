#include "piles/rules/own_text.hpp"

#include "io/strings.hpp"
#include "piles/rules/formula.hpp"

namespace bullpen::piles {
namespace {

// Line ends become blanks, since a page lays the text out anew.
std::string filled(const std::optional<Text>& written, const expression::Scope& scope) {
  if (!written) return "";
  const std::string_view text = io::trim(written->text);
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("{{") || text.substr(at).starts_with("}}")) {
      result += text[at++];
    } else if (text[at] != '{') {
      result += text[at] == '\n' || text[at] == '\t' ? ' ' : text[at];
    } else {
      const std::size_t end = text.find('}', at);
      if (end == std::string::npos)
        written->refuse("a '{' in the text is not closed; write '{{' for a brace");
      const Text inside{std::string(text.substr(at + 1, end - at - 1)), written->source, written->line,
                        written->column};
      result += std::to_string(parse_constant(inside, scope));
      at = end;
    }
  }
  return io::printable(result);
}

}  // namespace

OwnText compile_text(const WordsText& text, const expression::Scope& scope) {
  return {filled(text.english, scope), filled(text.russian, scope)};
}

}  // namespace bullpen::piles
