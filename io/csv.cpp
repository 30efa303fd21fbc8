#include "io/csv.hpp"

#include <algorithm>
#include <optional>

#include "io/strings.hpp"

namespace bullpen::io {
namespace {

// Nearly every separator is one byte, which is far quicker to compare than a string.
bool starts_with_sign(std::string_view text, std::string_view sign) {
  return text.starts_with(sign[0]) && (sign.size() == 1 || text.starts_with(sign));
}

bool is_at_end_of_cell(std::string_view text, std::string_view separator) {
  return text.empty() || text.front() == '\n' || starts_with_sign(text, separator);
}

std::string_view past_spaces(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(' '), text.size()));
}

// Both take a cell off the front of `text`, and leave what ends it.
std::optional<std::string> take_quoted_cell(std::string_view& text, std::string_view separator) {
  if (!text.starts_with('"') && !text.starts_with(' ')) return std::nullopt;
  std::string_view rest = past_spaces(text);
  std::optional<std::string> cell = take_quoted(rest);
  if (!cell) return std::nullopt;
  if (!is_at_end_of_cell(past_spaces(rest), separator)) return std::nullopt;
  text = past_spaces(rest);
  return cell;
}

std::string take_plain(std::string_view& text, std::string_view separator) {
  const std::string_view whole = text;
  while (!is_at_end_of_cell(text, separator)) text.remove_prefix(1);
  return std::string(whole.substr(0, whole.size() - text.size()));
}

}  // namespace

std::string in_csv_quotes(std::string_view text) {
  std::string cell = "\"";
  for (const char byte : text) cell.append(byte == '"' ? 2 : 1, byte);
  return cell + '"';
}

std::string csv_cell(std::string_view text, std::string_view signs) {
  if (!text.empty() && text.find_first_of(signs) == std::string::npos && text.find('"') == std::string::npos)
    return std::string(text);
  return in_csv_quotes(text);
}

std::string with_formula_guard(const std::string& text) {
  const bool is_formula =
      (trim(text).find_first_of("=+-@") == 0 || text.find_first_of("\t\r") == 0) && !parse_integer(text);
  return is_formula ? '\'' + text : text;
}

std::string without_formula_guard(const std::string& cell) {
  return cell.starts_with('\'') && with_formula_guard(cell.substr(1)) == cell ? cell.substr(1) : cell;
}

std::optional<std::string> take_quoted(std::string_view& text) {
  std::string_view rest = text;
  if (!rest.starts_with('"')) return std::nullopt;
  std::string cell;
  for (bool first = true; rest.starts_with('"'); first = false) {
    const std::size_t close = rest.find('"', 1);
    if (close == std::string::npos) return std::nullopt;
    cell += rest.substr(first ? 1 : 0, first ? close - 1 : close);
    rest.remove_prefix(close + 1);
  }
  text = rest;
  return cell;
}

void for_each_csv_row(std::string_view text, std::string_view separator,
                      const std::function<bool(int, std::vector<std::string>&)>& visit) {
  std::size_t width = 0;
  for (int line = 1; !text.empty();) {
    const std::string_view start = text;
    std::vector<std::string> cells;
    cells.reserve(width);
    while (true) {
      std::optional<std::string> quoted = take_quoted_cell(text, separator);
      cells.push_back(quoted ? std::move(*quoted) : take_plain(text, separator));
      if (!starts_with_sign(text, separator)) break;
      text.remove_prefix(separator.size());
    }
    if (!text.empty()) text.remove_prefix(1);
    width = cells.size();
    if (!visit(line, cells)) return;
    line += static_cast<int>(std::count(start.begin(), start.end() - text.size(), '\n'));
  }
}

}  // namespace bullpen::io
