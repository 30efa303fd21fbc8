// Lines of text as a table. The layout is judged from the first rows.
#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "formats/words/cells.hpp"
#include "formats/words/entry_table.hpp"
#include "io/csv.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"

namespace bullpen::engine {
namespace {

using Row = EntryTable::Row;

constexpr std::size_t kSampleRows = 200;
constexpr std::size_t kSampleBytes = 1 << 18;
// A comma may be a decimal one and a colon part of a time, so the others go first.
constexpr std::string_view kSeparators[] = {"\t", ";", "|", ",", "，", "、", ":", "="};

bool is_bullet(std::string_view cell) {
  return cell == "-" || cell == "*" || cell == "•" || cell == "—" || cell == "–";
}

// A sign that touches a word, as in c#, is part of the entry.
std::string_view without_comment(std::string_view text) {
  for (std::size_t at = 0; (at = text.find_first_of("#/", at)) != std::string::npos; ++at) {
    const bool stands_apart = at == 0 || std::string_view(" \t,;\"'").find(text[at - 1]) != std::string::npos;
    if (stands_apart && (text[at] == '#' || text.substr(at).starts_with("//"))) return text.substr(0, at);
  }
  return text;
}

// Calls `visit` with each line that is not blank, a comment, Markdown's fence or Excel's note of the
// separator.
void for_each_line(std::string_view text, const std::function<bool(std::string_view, int number)>& visit) {
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view whole = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(whole.size() + 1, text.size()));
    const std::string_view line = without_comment(whole);
    if (!io::trim(line).empty() && !line.starts_with("```") && !line.starts_with("sep=") &&
        !visit(line, number))
      return;
  }
}

void for_each_separated_row(std::string_view text, std::string_view separator,
                            const std::function<bool(Row&)>& visit) {
  io::for_each_csv_row(text, separator, [&](int line, std::vector<std::string>& read) {
    Row cells;
    cells.swap(read);
    cells.line = line;
    const std::string_view start = io::trim(cells[0]);
    if (start.starts_with("```") || start.starts_with("sep=") || start.starts_with("//")) return true;
    // A column may be called "#".
    if (start.starts_with('#') && (start.size() > 1 || cells.size() == 1)) return true;
    // Markdown draws a table's left edge, and a line under its heading.
    if (separator == "|" && start.empty() && cells.size() > 1) cells.erase(cells.begin());
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::size_t comment = std::min(cells[i].find(" # "), cells[i].find(" // "));
      cells[i] = clean_cell(std::string_view(cells[i]).substr(0, comment));
      if (comment != std::string::npos && cells[i].find(' ') == std::string::npos) cells.resize(i + 1);
    }
    if (cells[0].starts_with("- ") || cells[0].starts_with("* ")) cells[0].erase(0, 2);
    const auto is_blank = [](const std::string& cell) {
      return cell.find_first_not_of("-:") == std::string::npos;
    };
    return std::ranges::all_of(cells, is_blank) || visit(cells);
  });
}

// A cell may be in quotes.
Row cells_between_blanks(std::string_view line) {
  Row cells;
  while (!(line = io::trim(line)).empty()) {
    const std::optional<std::string> quoted = io::take_quoted(line);
    const std::size_t length = quoted ? 0 : std::min(line.find_first_of(" \t"), line.size());
    cells.push_back(quoted.value_or(std::string(line.substr(0, length))));
    line.remove_prefix(length);
  }
  return cells;
}

// With the blanks that spreadsheets and web pages leave.
void trim_cell(std::string& cell) {
  const auto is_visible = [](unsigned char byte) { return byte > ' ' && byte < 0x7F; };
  if (cell.empty() || (is_visible(cell.front()) && is_visible(cell.back()))) return;
  constexpr std::string_view kWideBlank = "\u00A0";
  std::string_view kept = io::trim(cell);
  while (kept.starts_with(kWideBlank)) kept = io::trim(kept.substr(kWideBlank.size()));
  while (kept.ends_with(kWideBlank)) kept = io::trim(kept.substr(0, kept.size() - kWideBlank.size()));
  if (kept.size() < cell.size()) cell = std::string(kept);
}

// The pieces of a line between blanks and separators. An empty piece marks where a separator or a dash stood.
Row pieces_of(std::string_view line, Columns columns) {
  // In `words = [`, what precedes the bracket is a name.
  if (const std::size_t bracket = line.find('['); bracket != std::string::npos) {
    const std::string_view before = io::trim(line.substr(0, bracket));
    if (before.ends_with(':') || before.ends_with('=')) line.remove_prefix(bracket);
  }
  Row pieces;
  std::u32string piece;
  const std::u32string symbols = U' ' + io::to_code_points(line) + U' ';
  const auto is_digit = [&](std::size_t i) { return symbols[i] >= '0' && symbols[i] <= '9'; };
  for (std::size_t i = 1; i < symbols.size(); ++i) {
    const char32_t symbol = symbols[i];
    const bool is_in_number =
        columns == Columns::with_numbers && symbol == ',' && is_digit(i - 1) && is_digit(i + 1);
    const bool is_separator =
        !is_in_number && std::u32string_view(U",;:|\t，、").find(symbol) != std::u32string::npos;
    if (!is_separator && std::u32string_view(U" \u00A0\u3000").find(symbol) == std::u32string::npos) {
      piece += symbol;
      continue;
    }
    const std::string cell = clean_cell(io::to_utf8(std::exchange(piece, {})));
    if (!cell.empty()) pieces.push_back(is_bullet(cell) ? "" : cell);
    if (is_separator) pieces.emplace_back();
  }
  return pieces;
}

Row row_of_pieces(std::string_view line, Columns columns) {
  Row row = pieces_of(line, columns);
  std::erase(row, "");
  return row;
}

// A line of a plain list: its entry, which may be a phrase, and then any numbers that stood before or after
// it.
Row row_of_plain_list(std::string_view line) {
  if (is_bare_word(line)) return {std::string(line)};
  if (io::trim(line).ends_with(':')) return {clean_cell(line)};  // a label, as in YAML
  Row row(1);
  bool is_complete = false;
  for (std::string& piece : pieces_of(line, Columns::perhaps)) {
    if (piece.empty()) {
      is_complete = !row[0].empty();
    } else if (is_numeric(kind_of(piece))) {
      row.push_back(std::move(piece));
    } else if (!is_complete) {
      row[0] += (row[0].empty() ? "" : " ") + piece;
    }
  }
  if (row[0].empty()) row.erase(row.begin());
  return row;
}

// A table's heading alone may be longer than the sample, so this has the line after that too.
std::string_view whole_first_lines(std::string_view text) {
  const std::size_t end = text.find('\n', kSampleBytes);
  return text.substr(0, end == std::string::npos ? end : text.find('\n', end + 1));
}

// The one that gives the most rows the same width. Empty unless it parts at least half of them. Exact cells
// may hold any sign, so there the greater width breaks a tie.
std::string_view separator_of(std::string_view text, Cells cells) {
  text = cells == Cells::exact ? whole_first_lines(text) : text.substr(0, kSampleBytes);
  std::string_view best;
  std::pair<std::size_t, std::size_t> best_merit;
  for (const std::string_view separator : kSeparators) {
    if (text.find(separator) == std::string::npos) continue;
    std::map<std::size_t, std::size_t> widths;
    std::size_t rows = 0;
    std::size_t parted = 0;
    (cells == Cells::exact ? for_each_exact_row : for_each_separated_row)(
        text, separator, [&](const Row& row) {
          // In "crane 0,5" and "crane 1,234,567" the commas belong to a number.
          const auto is_number = [](const std::string& cell) { return is_numeric(kind_of(cell)); };
          const auto is_decimal = [&] {
            return separator == "," && std::all_of(row.begin() + 1, row.end(), is_number) &&
                   row[0].find(' ') != std::string::npos &&
                   kind_of(row[0].substr(row[0].rfind(' ') + 1)) == CellKind::digits;
          };
          const bool is_equation = separator == "=" && kind_of(row[0]) != CellKind::word;
          if (row.size() > 1 && (cells == Cells::exact || (!is_decimal() && !is_equation))) {
            ++parted;
            ++widths[row.size()];
          }
          return ++rows < kSampleRows;
        });
    for (const auto& [width, count] : widths) {
      const std::pair merit(count, cells == Cells::exact ? width : 0);
      if (2 * parted < rows || merit <= best_merit) continue;
      best = separator;
      best_merit = merit;
    }
  }
  return best;
}

// A dictionary opens with the number of its entries.
bool is_hunspell(std::string_view text) {
  Row first;
  for_each_line(text, [&](std::string_view line, int /*number*/) {
    first.push_back(clean_cell(line.substr(0, line.find_first_of(first.empty() ? "\n" : "/"))));
    return first.size() < kSampleRows;
  });
  const auto is_word = [](const std::string& line) { return kind_of(line) == CellKind::word; };
  return !first.empty() && kind_of(first[0]) == CellKind::digits &&
         2 * std::ranges::count_if(first, is_word) >= std::ssize(first);
}

bool blanks_part_columns(std::string_view text, Columns columns) {
  std::size_t rows = 0;
  std::size_t parted = 0;
  for_each_line(text, [&](std::string_view line, int /*number*/) {
    const Row row = row_of_pieces(line, columns);
    const auto words =
        std::ranges::count_if(row, [](const auto& cell) { return !is_numeric(kind_of(cell)); });
    parted += row.size() > 1 && (words != 1 || columns != Columns::perhaps) ? 1 : 0;
    return ++rows < kSampleRows;
  });
  return 2 * parted >= rows;
}

}  // namespace

void for_each_exact_row(std::string_view text, std::string_view separator,
                        const std::function<bool(Row&)>& visit) {
  // Without a separator, each line comes as one cell.
  io::for_each_csv_row(
      text, separator.empty() ? "\r" : separator, [&](int line, std::vector<std::string>& read) {
        Row cells;
        cells.swap(read);
        if (separator.empty()) cells = cells_between_blanks(cells[0]);
        cells.line = line;
        std::ranges::for_each(cells, trim_cell);
        // Markdown draws a line under its heading.
        const auto is_blank = [&](const std::string& cell) {
          return cell.empty() ||
                 (separator == "|" && cell.size() > 1 && cell.find_first_not_of("-:") == std::string::npos);
        };
        return std::ranges::all_of(cells, is_blank) || visit(cells);
      });
}

std::string_view exact_separator_of(std::string_view text) { return separator_of(text, Cells::exact); }

EntryTable read_text_table(std::string_view text, Columns columns, const RunControl& control, Cells cells) {
  EntryTable table;
  const auto add = [&](Row row) {
    control.throw_if_stopped();
    if (!row.empty()) table.rows.push_back(std::move(row));
    return true;
  };
  if (cells == Cells::exact) {
    const std::string_view separator = exact_separator_of(text);
    table.has_decimal_point = separator == ",";
    for_each_exact_row(text, separator, [&](Row& row) { return add(std::move(row)); });
  } else if (is_hunspell(text)) {
    table.may_hold_heading = false;
    for_each_line(text, [&](std::string_view line, int /*number*/) {
      // Flags may hold any sign, and fields such as "po:noun" may follow them.
      const std::size_t slash = line.find('/');
      Row row = row_of_plain_list(line.substr(0, slash));
      row.resize(std::min<std::size_t>(row.size(), 1));
      if (!row.empty() && slash != std::string::npos) row[0] += '/';
      return add(std::move(row));
    });
    table.rows.erase(table.rows.begin(), table.rows.begin() + (table.rows.empty() ? 0 : 1));
  } else if (const std::string_view separator = separator_of(text, cells); !separator.empty()) {
    table.has_decimal_point = separator == ",";
    for_each_separated_row(text, separator, [&](Row& row) { return add(std::move(row)); });
  } else {
    const bool has_columns = blanks_part_columns(text, columns);
    for_each_line(text, [&](std::string_view line, int number) {
      Row row = has_columns ? row_of_pieces(line, columns) : row_of_plain_list(line);
      row.line = number;
      return add(std::move(row));
    });
  }
  return table;
}

}  // namespace bullpen::engine
