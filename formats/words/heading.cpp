#include "formats/words/heading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <span>

#include "formats/words/cells.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"

namespace bullpen::engine {
namespace {

using Row = EntryTable::Row;
using Rows = std::span<const Row>;

constexpr std::size_t kMostRowsAbove = 10;  // a heading stands within this many rows
constexpr std::size_t kRowsBelow = 50;      // and is compared with this many

std::size_t filled(const Row& row) { return row.size() - std::ranges::count(row, ""); }

std::string quoted(Row row) {
  std::erase(row, "");
  return io::in_quotes(io::join(row, ", "));
}

Rows below(const EntryTable& table, std::size_t row) {
  const Rows rest = Rows(table.rows).subspan(row + 1);
  return rest.first(std::min(rest.size(), kRowsBelow));
}

bool is_numeric_column(Rows rows, std::size_t column) {
  std::ptrdiff_t lead = 0;
  for (const Row& row : rows) {
    if (!is_missing_value(cell_at(row, column))) lead += is_numeric(kind_of(row[column])) ? 2 : -1;
  }
  return lead > 0;
}

// Whether the cells below all have one length, and this one has another.
bool stands_out_by_length(const Row& row, Rows rows, std::size_t column) {
  if (rows.empty() || row[column].empty()) return false;
  const std::size_t length = length_of(cell_at(rows[0], column));
  const auto fits = [&](const Row& other) { return length_of(cell_at(other, column)) == length; };
  return length > 0 && !fits(row) && std::ranges::all_of(rows, fits);
}

bool has_text_above_numbers(const Row& row, Rows rows) {
  bool found = false;
  for (std::size_t column = 0; column < std::min(row.size(), kRowsBelow); ++column) {
    if (is_missing_value(row[column]) || !is_numeric_column(rows, column)) continue;
    if (is_numeric(kind_of(row[column]))) return false;
    found = true;
  }
  return found;
}

bool names_the_column(const Row& row, const std::string& wanted) {
  const auto is_wanted = [&](const std::string& cell) {
    return io::fold_case(cell) == io::fold_case(wanted);
  };
  return !wanted.empty() && !io::parse_integer(wanted) && std::ranges::any_of(row, is_wanted);
}

// The first full row is a heading if anything sets it apart from those below.
bool looks_like_heading(const Row& row, Rows rows) {
  if (rows.empty() || row.size() < 2) return false;
  if (has_text_above_numbers(row, rows)) return true;
  if (std::ranges::any_of(row, [](const std::string& cell) { return is_numeric(kind_of(cell)); }))
    return false;
  if (std::ranges::any_of(row, is_name_for_words)) {
    if (filled(row) == 1) return row[0].empty();
    // Among equal words, "guess" or "entry" is just one of them, and in a long row so is "word".
    const auto is_plainest_name = [](const std::string& cell) {
      return io::fold_case(cell) == "word" || io::fold_case(cell) == "words";
    };
    if (!lists_equal_words(row) || (row.size() <= 3 && std::ranges::any_of(row, is_plainest_name)))
      return true;
  }
  // Only in the first column of words, for in one of meanings any row may stand out.
  const auto is_word = [](const std::string& cell) { return kind_of(cell) == CellKind::word; };
  const std::size_t column = std::find_if(rows[0].begin(), rows[0].end(), is_word) - rows[0].begin();
  return filled(row) > 1 && rows.size() > 1 && is_word(cell_at(row, column)) &&
         stands_out_by_length(row, rows, column);
}

std::optional<std::size_t> heading_of_table(const EntryTable& table, const std::string& wanted) {
  const std::size_t top = std::min(table.rows.size(), kMostRowsAbove);
  for (std::size_t i = 0; i < top; ++i) {
    const Row& row = table.rows[i];
    const bool is_certain =
        std::ranges::any_of(row, is_name_for_words) && has_text_above_numbers(row, below(table, i));
    if (is_certain || names_the_column(row, wanted)) return i;
  }
  // A title is narrower than the rows of its table.
  const std::size_t usual = filled(table.rows[table.rows.size() / 2]);
  for (std::size_t i = 0; i < top; ++i) {
    if (looks_like_heading(table.rows[i], below(table, i))) return i;
    if (filled(table.rows[i]) >= usual) break;
  }
  return std::nullopt;
}

// Above a plain list, a name such as "words" may be the first entry. It is a heading only if something sets
// it apart.
std::optional<std::size_t> heading_of_list(const EntryTable& table, Notes& notes) {
  constexpr std::size_t kLeastToShowOrder = 10;
  std::size_t first = 0;
  while (first + 1 < table.rows.size() && kind_of(cell_at(table.rows[first], 0)) == CellKind::text) ++first;
  const Row& row = table.rows[first];
  const Rows rows = below(table, first);
  if (rows.empty() || filled(row) != 1 || !is_name_for_words(row[0])) return std::nullopt;
  const std::string& next = cell_at(rows[0], 0);
  const auto is_lower = [](const std::string& cell) { return io::fold_case(cell) == io::compose(cell); };
  const auto by_word = [](const Row& a, const Row& b) { return cell_at(a, 0) < cell_at(b, 0); };
  const bool breaks_order =
      rows.size() >= kLeastToShowOrder && std::ranges::is_sorted(rows, by_word) && next < row[0];
  if (stands_out_by_length(row, rows, 0) || kind_of(next) != CellKind::word ||
      is_lower(row[0]) != is_lower(next) || breaks_order)
    return first;
  notes.add_with_option(fmt::format(
      "the first entry, {}, was read as a word; if it is a heading, give --column {}", quoted(row), row[0]));
  return std::nullopt;
}

double value_of(std::string cell) {
  std::erase_if(cell,
                [](char c) { return std::string_view("0123456789.eE+-").find(c) == std::string::npos; });
  return std::strtod(cell.c_str(), nullptr);
}

}  // namespace

std::vector<const Row*> sample_rows(const EntryTable& table) {
  constexpr std::size_t kSampleRows = 200;
  std::vector<const Row*> sample;
  const std::size_t count = std::min(table.rows.size(), kSampleRows);
  for (std::size_t i = 0; i < count; ++i) sample.push_back(&table.rows[i * table.rows.size() / count]);
  return sample;
}

const std::string& cell_at(const Row& row, std::size_t column) {
  static const std::string none;
  return column < row.size() ? row[column] : none;
}

bool lists_equal_words(const Row& row) {
  std::size_t length = 0;
  return filled(row) > 1 && std::ranges::all_of(row, [&](const std::string& cell) {
           if (cell.empty()) return true;
           if (length == 0) length = length_of(cell);
           const CellKind kind = kind_of(cell);
           return (kind == CellKind::word || kind == CellKind::code) && length_of(cell) == length;
         });
}

void take_heading(EntryTable& table, const std::string& wanted, Notes& notes) {
  if (!table.may_hold_heading || table.rows.empty()) return;
  std::optional<std::size_t> place = heading_of_table(table, wanted);
  if (!place) place = heading_of_list(table, notes);
  if (!place) return;
  table.heading = table.rows[*place];
  std::size_t end = *place + 1;
  // A second heading may give units or types. An entry whose count is mere text would be as long as the next.
  if (end + 1 < table.rows.size() && has_text_above_numbers(table.rows[end], below(table, end)) &&
      length_of(cell_at(table.rows[end], 0)) != length_of(cell_at(table.rows[end + 1], 0)))
    ++end;
  notes.add(fmt::format("{} is the heading{}", quoted(table.heading),
                        end > 1 ? fmt::format(", which takes {} rows", end) : ""));
  table.rows.erase(table.rows.begin(), table.rows.begin() + static_cast<std::ptrdiff_t>(end));
  // Files that were joined repeat it.
  if (filled(table.heading) > 1) std::erase(table.rows, table.heading);
}

void drop_total(EntryTable& table, std::size_t word_column, Notes& notes) {
  if (table.rows.size() < 2) return;
  // A footnote may follow it.
  auto row = table.rows.end() - 1;
  while (row > table.rows.begin() + 1 && kind_of(cell_at(*row, word_column)) != CellKind::word) --row;
  if (!is_name_for_totals(cell_at(*row, word_column))) return;
  for (std::size_t column = 0; column < row->size(); ++column) {
    if (!is_numeric(kind_of((*row)[column]))) continue;
    double sum = 0;
    for (auto other = table.rows.begin(); other != row; ++other) sum += value_of(cell_at(*other, column));
    if (std::abs(sum - value_of((*row)[column])) > 1e-3 * std::abs(sum)) continue;
    notes.add(fmt::format("the row {} sums up the others, so it was left out", quoted(*row)));
    table.rows.erase(row);
    return;
  }
  if (table.heading.size() > 1 || filled(*row) > 1)
    notes.add(fmt::format("the last row, {}, was read as a word; remove it if it is a total", quoted(*row)));
}

}  // namespace bullpen::engine
