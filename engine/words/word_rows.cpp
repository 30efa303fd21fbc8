#include "engine/words/word_rows.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "io/unicode.hpp"

namespace bullpen::engine {
namespace {

using Text = std::u32string_view;

constexpr Text kBlanks = U" \u00A0\u3000";
constexpr Text kBetweenColumns = U",;:|\t，、";
constexpr Text kWrapping = U"\"'`“”„‘’«»[]{}()";
constexpr Text kInvisible = U"\u00AD\u200B\u200E\u200F\u2060\uFEFF";

bool holds(Text set, char32_t symbol) { return set.find(symbol) != Text::npos; }

bool is_number(Text token) {
  return token.find_first_of(U"0123456789") != Text::npos &&
         token.find_first_not_of(U"0123456789.%+-eE") == Text::npos;
}

struct Token {
  std::u32string text;
  int column;
};

struct Row {
  std::vector<Token> words;
  std::vector<std::u32string> numbers;
  bool affix_flags = false;

  void add(Text token, int column) {
    if (const std::size_t slash = token.find('/'); slash != Text::npos) {
      affix_flags = affix_flags || slash > 0;
      token = token.substr(0, slash);
    }
    token.remove_prefix(std::min(token.find_first_not_of(kWrapping), token.size()));
    token = token.substr(0, token.find_last_not_of(kWrapping) + 1);
    if (token.empty() || token == U"-" || token == U"*" || token == U"•") return;
    if (is_number(token)) {
      numbers.emplace_back(token);
    } else {
      words.push_back({std::u32string(token), column});
    }
  }

  bool lists_equal_words() const {
    const auto length = [](const Token& token) { return token.text.size(); };
    return words.size() > 1 && std::all_of(words.begin(), words.end(), [&](const Token& token) {
             return length(token) == length(words.front());
           });
  }
};

Row read_row(std::string_view line) {
  if (line.starts_with("```") || line.starts_with("sep=")) return {};  // from Markdown and from Excel
  line = line.substr(0, std::min(line.find('#'), line.find("//")));
  // In `"words": [` and `const words = [`, what precedes the bracket is a name.
  if (const std::size_t bracket = line.find('['); bracket != std::string::npos && bracket > 0) {
    const std::size_t last = line.find_last_not_of(' ', bracket - 1);
    if (last != std::string::npos && (line[last] == ':' || line[last] == '=')) line.remove_prefix(bracket);
  }
  Row row;
  std::u32string token;
  int column = 0;
  for (const char32_t symbol : io::to_code_points(line) + U' ') {
    if (holds(kBlanks, symbol) || holds(kBetweenColumns, symbol)) {
      row.add(token, column);
      token.clear();
      column += holds(kBetweenColumns, symbol) ? 1 : 0;
    } else if (!holds(kInvisible, symbol)) {
      token += symbol;
    }
  }
  return row;
}

// Stops early if `visit` returns false.
void for_each_row(std::string_view text, const std::function<bool(const Row&)>& visit) {
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    const Row row = read_row(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
    if ((!row.words.empty() || !row.numbers.empty()) && !visit(row)) return;
  }
}

bool is_heading(const Row& first, const Row& second) {
  if (first.words.empty() || !first.numbers.empty()) return false;
  if (first.words.size() > 1 && !second.numbers.empty()) return true;
  // These are words too, so alone in their row they count as a heading only above a word of another length.
  const std::string name = io::fold_case(io::to_utf8(first.words.front().text));
  return (name == "word" || name == "words" || name == "слово" || name == "слова") && !second.words.empty() &&
         !first.lists_equal_words() &&
         (first.words.size() > 1 || second.words.front().text.size() != first.words.front().text.size());
}

// Above a table of counts, a title or a second heading may come first.
int heading_rows(const std::vector<Row>& rows) {
  constexpr int kMostRows = 6;
  int count = 0;
  for (int i = 0; i < kMostRows && i + 1 < std::ssize(rows); ++i) {
    if (rows[i].words.size() == 1 && !rows[i].numbers.empty()) break;
    if (is_heading(rows[i], rows[i + 1]) && (i == 0 || !rows[i + 1].numbers.empty())) count = i + 1;
  }
  return count;
}

}  // namespace

WordLayout for_each_entry(std::string_view text, const std::function<void(std::u32string_view)>& visit) {
  constexpr std::size_t kSampleRows = 200;
  std::vector<Row> sample;
  for_each_row(text, [&](const Row& row) {
    sample.push_back(row);
    return sample.size() < kSampleRows;
  });
  const auto rows_that = [&](auto test) { return std::count_if(sample.begin(), sample.end(), test); };
  WordLayout layout{.heading_rows = heading_rows(sample)};
  const auto rows = std::ssize(sample) - layout.heading_rows;
  const bool many_in_a_row =
      sample.size() == 1 ||
      2 * rows_that([](const Row& row) { return row.lists_equal_words() && row.numbers.empty(); }) >= rows;
  const bool only_numbers = rows_that([](const Row& row) { return !row.words.empty(); }) == 0;

  int seen = 0;
  for_each_row(text, [&](const Row& row) {
    if (++seen <= layout.heading_rows) return true;
    layout.affix_flags = layout.affix_flags || row.affix_flags;
    if (only_numbers) std::for_each(row.numbers.begin(), row.numbers.end(), visit);
    if (row.words.empty()) return true;
    if (many_in_a_row) {
      for (const Token& word : row.words) visit(word.text);
      return true;
    }
    std::u32string entry;
    for (const Token& word : row.words) {
      if (word.column == row.words.front().column && (entry.empty() || row.numbers.empty())) {
        entry += (entry.empty() ? U"" : U" ") + word.text;
      } else {
        layout.other_columns = true;
      }
    }
    visit(entry);
    return true;
  });
  return layout;
}

}  // namespace bullpen::engine
