#include "io/strings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <clocale>
#include <cmath>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "io/unicode.hpp"
#include "runtime/errors.hpp"

namespace bullpen::io {
namespace {

constexpr std::string_view kBlanks = " \t\r\n\v\f";

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter != b[j - 1])});
      diagonal = std::exchange(row[j], best);
    }
  }
  return row.back();
}

std::string shell_word(const std::string& word) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c >= 0x80 || std::string_view("_-+=:,./@%").find(c) != std::string::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) return word;
  std::string text = "'";
  for (const char c : word) text += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return text + "'";
}

}  // namespace

std::string_view trim(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string::npos; text.remove_prefix(end + 1))
    pieces.push_back(text.substr(0, end));
  pieces.push_back(text);
  return pieces;
}

std::vector<std::string> split_words(std::string_view text, std::string_view separators) {
  std::vector<std::string> words;
  for (std::size_t start = 0; (start = text.find_first_not_of(separators, start)) != std::string::npos;) {
    words.emplace_back(text.substr(start, text.find_first_of(separators, start) - start));
    start += words.back().size();
  }
  return words;
}

std::string_view without_braces(std::string_view text) {
  text = trim(text);
  return text.starts_with('{') && text.ends_with('}') ? text.substr(1, text.size() - 2) : text;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < pieces.size(); ++i) text.append(i > 0 ? separator : "").append(pieces[i]);
  return text;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

// Not by from_chars, which the browser's standard library has for integers alone.
std::optional<double> take_real(std::string_view& text) {
  static auto* const plain = newlocale(LC_ALL_MASK, "C", nullptr);
  const std::string digits(text.substr(0, text.find_first_not_of("0123456789.eE+-")));
  char* end = nullptr;
  errno = 0;
  const double number = strtod_l(digits.c_str(), &end, plain);
  text.remove_prefix(end - digits.c_str());
  const bool is_out_of_range = errno == ERANGE && (number == 0 || std::isinf(number));
  return end == digits.c_str() || is_out_of_range ? std::nullopt : std::optional(number);
}

std::optional<double> parse_real(std::string_view text) {
  const std::optional<double> number = take_real(text);
  return text.empty() ? number : std::nullopt;
}

std::vector<std::string> split_shell_words(std::string_view line) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    if (quote == 0 && kBlanks.find(c) != std::string::npos) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    const bool escapes =
        c == '\\' && i + 1 < line.size() &&
        (quote == 0 || (quote == '"' && std::string_view("\"\\$`").find(line[i + 1]) != std::string::npos));
    if (escapes) {
      words.back() += line[++i];
    } else if (quote == 0 && (c == '"' || c == '\'')) {
      quote = c;
    } else if (quote != 0 && c == quote) {
      quote = 0;
    } else {
      words.back() += c;
    }
  }
  if (quote != 0) throw InputError("{} has an unclosed {}; close it", in_quotes(line), quote);
  return words;
}

std::string join_shell_words(const std::vector<std::string>& words) {
  std::vector<std::string> escaped(words.size());
  std::transform(words.begin(), words.end(), escaped.begin(), shell_word);
  return join(escaped, " ");
}

std::string printable(std::string_view text) {
  std::string result;
  for (const char32_t point : to_code_points(text)) {
    if (point == '\n') {
      result += "\\n";
    } else if (point < 0x20 || (point >= 0x7F && point < 0xA0)) {
      result += fmt::format("\\x{:02x}", static_cast<unsigned>(point));
    } else {
      result += to_utf8({&point, 1});
    }
  }
  return result;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kLongest = 160;
  const std::u32string points = to_code_points(text.substr(0, 4 * kLongest + 4));
  return "'" + printable(to_utf8(points.substr(0, kLongest))) + (points.size() > kLongest ? "…'" : "'");
}

std::string did_you_mean(std::string_view name, const std::vector<std::string>& known) {
  name = name.substr(0, 64);
  std::size_t nearest = std::max<std::size_t>(2, name.size() / 3) + 1;
  std::string hint;
  for (const std::string& candidate : known) {
    const bool abbreviated = name.size() >= 3 && candidate.starts_with(name);
    const std::size_t distance = abbreviated ? 1 : edit_distance(name, candidate);
    // A word of which half must change is another word, unless its letters are only out of order.
    if (distance >= nearest || (2 * distance >= std::max(name.size(), candidate.size()) &&
                                !std::ranges::is_permutation(name, candidate)))
      continue;
    nearest = distance;
    hint = fmt::format(" (did you mean '{}'?)", candidate);
  }
  return hint;
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string describe_bytes(std::size_t bytes) {
  auto amount = static_cast<double>(bytes);
  for (const char* unit : {"bytes", "KB", "MB", "GB"}) {
    if (amount < 1024) return fmt::format("{:.{}g} {}", amount, amount < 100 ? 3 : 4, unit);
    amount /= 1024;
  }
  return fmt::format("{:.4g} TB", amount);
}

}  // namespace bullpen::io
