#include "output/document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/csv.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "output/json.hpp"

namespace bullpen::output {
namespace {

using Rows = std::vector<std::vector<Cell>>;

std::vector<Cell> heading(const Table& table) { return {table.columns.begin(), table.columns.end()}; }

// One line for each column that has anything to say.
Rows turned(const Table& table) {
  Rows lines;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    std::vector<Cell> line = {table.columns[column]};
    for (const auto& row : table.rows) line.emplace_back(column < row.size() ? row[column].text : "");
    const auto filled = [](const Cell& cell) { return !cell.text.empty(); };
    if (std::any_of(line.begin() + 1, line.end(), filled)) lines.push_back(std::move(line));
  }
  return lines;
}

Rows with_heading(std::vector<Cell> first, Rows rows) {
  rows.insert(rows.begin(), std::move(first));
  return rows;
}

Rows headed_rows(const Table& table) {
  return table.upright ? with_heading({"field", "value"}, turned(table))
                       : with_heading(heading(table), table.rows);
}

// Pads every cell to its column's width, and says which columns hold numbers.
std::vector<bool> pad(Rows& rows, std::string (*escape)(std::string_view), std::vector<std::size_t>& widths) {
  std::size_t columns = widths.size();
  for (const auto& row : rows) columns = std::max(columns, row.size());
  widths.resize(columns);
  std::vector<bool> numeric(columns, false);
  for (auto& row : rows) {
    row.resize(columns);
    for (std::size_t i = 0; i < columns; ++i) {
      row[i].text = escape(row[i].text);
      widths[i] = std::max(widths[i], io::display_width(row[i].text));
      if (row[i].numeric) numeric[i] = true;
    }
  }
  for (auto& row : rows) {
    for (std::size_t i = 0; i < columns; ++i) {
      std::string& text = row[i].text;
      text.insert(numeric[i] ? 0 : text.size(), widths[i] - io::display_width(text), ' ');
    }
  }
  return numeric;
}

std::string joined(const std::vector<Cell>& row, std::string_view separator) {
  std::string line;
  for (std::size_t i = 0; i < row.size(); ++i) line.append(i > 0 ? separator : "").append(row[i].text);
  return line;
}

std::string aligned_table(const Table& table) {
  std::vector<std::size_t> widths;
  return aligned_rows(table, widths);
}

std::string markdown_text(std::string_view text) {
  std::string escaped;
  for (const char c : io::printable(text)) {
    if (std::string_view("\\`*_[]<|&~$").find(c) != std::string::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string markdown_table(const Table& table) {
  Rows rows = headed_rows(table);
  std::vector<std::size_t> widths(rows[0].size(), 3);
  const std::vector<bool> numeric = pad(rows, markdown_text, widths);
  std::vector<Cell> rule;
  for (std::size_t i = 0; i < numeric.size(); ++i)
    rule.emplace_back(std::string(io::display_width(rows[0][i].text) - 1, '-') + (numeric[i] ? ':' : '-'));
  rows.insert(rows.begin() + 1, rule);
  std::string text;
  for (const auto& row : rows) text += "| " + joined(row, " | ") + " |\n";
  return text;
}

// What prints a character that LaTeX would obey, change or not know; empty for any other. A row that starts
// with a bare [ or * would be read as part of the line break before it.
std::string_view latex_spelling(char32_t character) {
  constexpr std::pair<char32_t, std::string_view> kSpellings[] = {{'#', "\\#"},
                                                                  {'$', "\\$"},
                                                                  {'%', "\\%"},
                                                                  {'&', "\\&"},
                                                                  {'_', "\\_"},
                                                                  {'{', "\\{"},
                                                                  {'}', "\\}"},
                                                                  {'[', "{[}"},
                                                                  {'*', "{*}"},
                                                                  {'\\', "\\textbackslash{}"},
                                                                  {'~', "\\textasciitilde{}"},
                                                                  {'^', "\\textasciicircum{}"},
                                                                  {'<', "\\textless{}"},
                                                                  {'>', "\\textgreater{}"},
                                                                  {'|', "\\textbar{}"},
                                                                  {'`', "\\textasciigrave{}"},
                                                                  {'\'', "\\textquotesingle{}"},
                                                                  {'"', "\\texttt{\\char34}"},
                                                                  {U'≥', "$\\geq$"},
                                                                  {U'≤', "$\\leq$"},
                                                                  {U'≠', "$\\neq$"},
                                                                  {U'−', "$-$"}};
  for (const auto& [special, spelling] : kSpellings) {
    if (special == character) return spelling;
  }
  return {};
}

std::string latex_text(std::string_view text) {
  std::string escaped;
  for (const char32_t character : io::to_code_points(io::printable(text))) {
    const std::string_view spelling = latex_spelling(character);
    // Two of these would become one dash or one quotation mark.
    if ((character == '-' || character == ',') && escaped.ends_with(static_cast<char>(character)))
      escaped += "{}";
    escaped += spelling.empty() ? io::to_utf8({&character, 1}) : std::string(spelling);
  }
  return escaped;
}

// A paper's page has no room for a column that says nothing.
void drop_blank_columns(Rows& rows) {
  for (std::size_t column = rows.size() > 1 ? rows[0].size() : 0; column-- > 0;) {
    const auto is_blank = [&](const auto& row) { return column >= row.size() || row[column].text.empty(); };
    if (!std::all_of(rows.begin() + 1, rows.end(), is_blank)) continue;
    for (auto& row : rows) {
      if (column < row.size()) row.erase(row.begin() + static_cast<std::ptrdiff_t>(column));
    }
  }
}

std::string latex_table(const Table& table) {
  Rows rows = headed_rows(table);
  drop_blank_columns(rows);
  std::string alignments;
  std::vector<std::size_t> widths;
  for (const bool numeric : pad(rows, latex_text, widths)) alignments += numeric ? 'r' : 'l';
  std::string text = "\\begin{tabular}{" + (alignments.empty() ? "l" : alignments) + "}\n\\toprule\n";
  for (const auto& row : rows)
    text += joined(row, " & ") + (&row == rows.data() ? " \\\\\n\\midrule\n" : " \\\\\n");
  return text + "\\bottomrule\n\\end{tabular}\n";
}

std::string each_line(std::string_view text, std::string_view indent, std::string (*escape)(std::string_view),
                      std::string_view line_break) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  std::vector<std::string> lines;
  for (const std::string_view line : io::split(text, '\n'))
    lines.push_back(line.empty() ? "" : std::string(indent) + escape(line));
  return io::join(lines, line_break) + '\n';
}

std::string plain_prose(const Prose& prose) { return each_line(prose.text, "", io::printable, "\n"); }

std::string markdown_prose(const Prose& prose) {
  return prose.preformatted ? each_line(prose.text, "    ", io::printable, "\n")
                            : each_line(prose.text, "", markdown_text, "  \n");
}

std::string csv_table(const Table& table) {
  std::vector<Cell> names = heading(table);
  for (Cell& name : names) std::ranges::replace(name.text, ' ', '_');
  return csv_line(names) + csv_rows(table);
}

std::string render(const Document& document, std::string (*table)(const Table&),
                   std::string (*prose)(const Prose&)) {
  std::vector<std::string> blocks;
  for (const auto& block : document) {
    if (const Table* as_table = std::get_if<Table>(&block)) {
      blocks.push_back(table(*as_table));
    } else if (prose != nullptr) {
      blocks.push_back(prose(std::get<Prose>(block)));
    }
  }
  return io::join(blocks, "\n");
}

}  // namespace

Cell::Cell(const Value& given)
    : numeric(given.holds<std::int64_t>() || given.holds<double>()),
      value(given.holds<std::string>() ? Value() : given) {
  if (given.holds<std::string>()) {
    text = given.text();
  } else if (value.holds<List>()) {
    std::vector<std::string> items;
    for (const Value& item : value.list())
      items.push_back(item.holds<List>() ? to_json(item) : Cell(item).text);
    text = io::join(items, " ");
  } else if (!value.is_null()) {
    append_json(text, value);
  }
}

Cell Cell::fixed(double number, int decimals) {
  Cell cell(fmt::format("{:.{}f}", number, decimals));
  cell.numeric = true;
  cell.value = number;
  return cell;
}

std::string csv_line(const std::vector<Cell>& cells) {
  std::string line;
  for (const Cell& cell : cells) {
    if (&cell != cells.data()) line += ',';
    if (cell.numeric || cell.value.holds<bool>()) {
      line += cell.text;
      continue;
    }
    const std::string text =
        cell.value.holds<List>() ? to_json(cell.value) : io::with_formula_guard(cell.text);
    line += text.find_first_of(",;\"\t\r\n") != std::string::npos ? io::in_csv_quotes(text) : text;
  }
  return line + '\n';
}

std::string csv_rows(const Table& table) {
  std::string text;
  for (const std::vector<Cell>& row : table.rows) {
    text += csv_line(row);
    if (const std::size_t cells = std::max<std::size_t>(row.size(), 1); cells < table.columns.size())
      text.insert(text.size() - 1, table.columns.size() - cells, ',');
  }
  return text;
}

std::string aligned_rows(const Table& table, std::vector<std::size_t>& widths) {
  Rows rows = table.upright    ? turned(table)
              : widths.empty() ? with_heading(heading(table), table.rows)
                               : table.rows;
  pad(rows, io::printable, widths);
  std::string text;
  for (const auto& row : rows) {
    const std::string line = joined(row, "  ");
    text.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

std::string to_aligned_text(const Document& document) { return render(document, aligned_table, plain_prose); }
std::string to_markdown(const Document& document) { return render(document, markdown_table, markdown_prose); }

// No blank lines, which would end a paragraph inside whatever holds the \input.
std::string to_latex(const Document& document) {
  std::string text;
  bool has_table = false;
  for (const auto& block : document) {
    if (const Table* table = std::get_if<Table>(&block)) {
      text += (std::exchange(has_table, true) ? "\\par\\bigskip\n" : "") + latex_table(*table);
      continue;
    }
    const auto& prose = std::get<Prose>(block);
    if (prose.is_warning) {
      text += "\\textbf{" + latex_text(prose.text) + "}\\par\\medskip\n";
      continue;
    }
    for (const std::string_view line : io::split(prose.text, '\n'))
      text += line.empty() ? "%\n" : "% " + io::printable(line) + '\n';
  }
  return text;
}

std::string to_csv(const Document& document) { return render(document, csv_table, nullptr); }

}  // namespace bullpen::output
