#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "output/html.hpp"

namespace bullpen::output {
namespace {

// Widths are in letters of a printed table.
constexpr std::size_t kPaperWidth = 100;  // A4 portrait within default margins, in a wide typeface
constexpr std::size_t kPadding = 2;
constexpr std::size_t kLongestUnbroken = 32;  // longer text wraps, in a column of this width
constexpr std::size_t kLongestHeadingWord = 40;

std::size_t widest_piece(std::string_view text, char separator) {
  std::size_t width = 0;
  for (const std::string_view piece : io::split(text, separator))
    width = std::max(width, io::display_width(piece));
  return width;
}

struct Column {
  std::size_t index = 0;
  std::size_t width = 0;
  bool is_numeric = false;
  bool is_long = false;
};
using Columns = std::vector<Column>;

Columns measure(const Table& table) {
  Columns columns;
  for (const std::string& name : table.columns) {
    Column column{columns.size()};
    std::size_t widest = 0;
    for (const auto& row : table.rows) {
      if (column.index >= row.size()) continue;
      widest = std::max(widest, widest_piece(row[column.index].text, '\n'));
      column.is_numeric |= row[column.index].numeric;
    }
    const std::size_t heading = widest_piece(name, ' ');  // a heading wraps at its spaces
    column.is_long = widest > kLongestUnbroken || heading > kLongestHeadingWord;
    column.width = kPadding + (column.is_long ? kLongestUnbroken : std::max(widest, heading));
    columns.push_back(column);
  }
  return columns;
}

std::size_t width_of(const Columns& columns) {
  return std::accumulate(columns.begin(), columns.end(), std::size_t{0},
                         [](std::size_t sum, const Column& column) { return sum + column.width; });
}

std::string element(std::string_view tag, std::string_view text, bool is_numeric, bool is_long) {
  const char* attribute = is_long ? " class=\"long\"" : is_numeric ? " class=\"number\"" : "";
  return fmt::format("<{0}{1}>{2}</{0}>", tag, attribute, escape_html(text));
}

// In a `part` of a table, such as "2/3", the rows are numbered and the empty ones are left out.
std::string table_of(const Table& table, const TableLook& look, const Columns& columns,
                     const std::string& part = "") {
  const std::string keys = look.key_columns > 1 ? fmt::format(" data-keys=\"{}\"", look.key_columns) : "";
  std::string html =
      "<table" + keys + ">\n<thead><tr>" + (part.empty() ? "" : element("th", part, true, false));
  for (const Column& column : columns)
    html += element("th", table.columns[column.index], column.is_numeric, column.is_long);
  html += "</tr></thead>\n<tbody>\n";
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    std::string cells = part.empty() ? "" : element("td", fmt::format("#{}", row + 1), true, false);
    bool is_needed = part.empty();
    for (const Column& column : columns) {
      const Cell& cell = column.index < table.rows[row].size() ? table.rows[row][column.index] : Cell();
      cells += look.markup ? look.markup(row, column.index)
                           : element("td", cell.text, cell.numeric, column.is_long);
      is_needed |= !cell.text.empty();
    }
    if (is_needed) html += "<tr>" + cells + "</tr>\n";
  }
  return html + "</tbody>\n</table>\n";
}

std::string tables_for_paper(const Table& table, const TableLook& look, const Columns& columns) {
  const std::size_t room = kPaperWidth - kPadding - fmt::formatted_size("#{:03}", table.rows.size());
  Columns keys(columns.begin(), columns.begin() + std::min(look.key_columns, columns.size()));
  if (width_of(keys) > room / 2) keys.clear();
  std::vector<Columns> parts = {keys};
  for (std::size_t index = keys.size(); index < columns.size(); ++index) {
    if (width_of(parts.back()) + columns[index].width > room) parts.push_back(keys);
    parts.back().push_back(columns[index]);
  }
  std::string html;
  for (std::size_t part = 0; part < parts.size(); ++part)
    html += table_of(table, look, parts[part], fmt::format("{}/{}", part + 1, parts.size()));
  return html;
}

}  // namespace

std::string html_table(const Table& table, const TableLook& look) {
  const Columns columns = measure(table);
  const std::string whole = html_scroller(table_of(table, look, columns));
  return width_of(columns) <= kPaperWidth
             ? whole
             : html_screen_or_paper(whole, tables_for_paper(table, look, columns));
}

}  // namespace bullpen::output
