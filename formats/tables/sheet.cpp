#include "formats/tables/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/words/cells.hpp"
#include "formats/words/numbers.hpp"
#include "formats/words/word_column.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

bool is_filled(const std::string& cell) { return !cell.empty(); }

// Up to its last cell that holds something.
std::size_t extent_of(const Sheet::Row& row) {
  return row.rend() - std::find_if(row.rbegin(), row.rend(), is_filled);
}

// A comment, or Markdown's fence.
bool is_remark(const Sheet::Row& row) {
  return extent_of(row) == 1 && (row[0][0] == '#' || row[0].starts_with("```"));
}

void compose_cells(Sheet::Row& row) {
  for (std::string& cell : row) {
    if (!io::is_ascii(cell)) cell = io::compose(cell);
  }
}

}  // namespace

Sheet::Sheet(std::string_view text, std::string source, Notes& notes)
    : notes_(notes), text_(text), source_(std::move(source)), separator_(exact_separator_of(text)) {
  constexpr std::size_t kMostRows = 40;
  constexpr std::size_t kEnoughCells = 1 << 14;
  std::vector<Row> top;
  std::size_t width = 0;
  std::size_t cells = 0;
  for_each_exact_row(text, separator_, [&](Row& row) {
    if (is_remark(row) && (row.size() == 1 || top.empty())) return true;
    width = std::max(width, extent_of(row));
    // Enough is seen once the last two rows are wide ones: the heading, and a row below it.
    const bool is_enough = cells >= kEnoughCells && 2 * extent_of(top.back()) >= width;
    cells += row.size();
    top.push_back(std::move(row));
    return top.size() < kMostRows && !is_enough;
  });
  const auto start_of = [](const Row& row) -> std::size_t {
    return std::ranges::find_if(row, is_filled) - row.begin();
  };
  const auto is_title = [&](const Row& row) {
    const std::size_t filled = std::ranges::count_if(row, is_filled);
    return 2 * filled < width - margin_ || (filled == 1 && start_of(row) <= margin_);
  };
  margin_ = top.empty() ? 0 : std::min(start_of(top.back()), start_of(top[top.size() / 2]));
  const auto heading = std::ranges::find_if_not(top, is_title);
  if (heading == top.end() || heading + 1 == top.end()) {
    throw InputError(
        "{} holds no table; it needs a heading of two cells or more, and below it a row for each secret",
        source_);
  }
  for (auto row = heading; row != top.end(); ++row) margin_ = std::min(margin_, start_of(*row));
  if (heading != top.begin())
    notes.add(fmt::format("the heading is line {}, and what stands above it is passed over", heading->line));

  heading_ = *heading;
  heading_.resize(extent_of(heading_));
  heading_.erase(heading_.begin(), heading_.begin() + static_cast<std::ptrdiff_t>(margin_));
  // Between blanks, an empty corner leaves no trace.
  if (separator_.empty() && heading[1].size() == heading_.size() + 1) heading_.insert(heading_.begin(), "");
  compose_cells(heading_);
}

std::size_t Sheet::find_column(const std::string& wanted, std::string_view option) const {
  const auto exact = std::ranges::find(heading_, io::compose(wanted));
  const std::optional<std::size_t> column =
      exact != heading_.end() ? exact - heading_.begin() : place_of(wanted, heading_, heading_.size());
  if (column) return *column;
  throw InputError("{}: {} has no column {}{}; give {}", option, source_, io::in_quotes(wanted),
                   io::did_you_mean(wanted, heading_),
                   column_choices({.heading = heading_}, heading_.size()));
}

std::string Sheet::place(int line, std::size_t column) const {
  return fmt::format("line {}, column {}", line, margin_ + column + 1);
}

// It must hold some number that only a sum explains, for a secret may have any name.
bool Sheet::sums_rows_above(const Row& row) const {
  const auto value = [this](const std::string& cell) {
    const auto by_comma = is_parted_by_commas() ? std::nullopt : parse_number(cell, ',');
    return (by_comma && cell.find('.') == std::string::npos ? by_comma : parse_number(cell, '.'))
        .value_or(WrittenNumber{})
        .value;
  };
  std::vector<double> sums(row.size());
  std::vector<int> terms(row.size());
  for_each_exact_row(text_, separator_, [&](Row& above) {
    for (std::size_t i = 0;
         above.line > heading_.line && above.line < row.line && i < std::min(above.size(), row.size()); ++i) {
      sums[i] += value(above[i]);
      terms[i] += value(above[i]) != 0 ? 1 : 0;
    }
    return above.line < row.line;
  });
  bool is_explained = false;
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (value(row[i]) == 0) continue;
    if (std::abs(sums[i] - value(row[i])) > 1e-3 * std::abs(sums[i])) return false;
    is_explained |= terms[i] > 1;
  }
  return is_explained;
}

void Sheet::for_each_row(const RunControl& control, const std::function<void(Row&)>& visit) const {
  const bool is_ascii = io::is_ascii(text_);
  for_each_exact_row(text_, separator_, [&](Row& row) {
    control.throw_if_stopped();
    const std::size_t end = margin_ + heading_.size();
    if (row.line <= heading_.line || (is_remark(row) && row.size() < end)) return true;
    const auto outside = std::ranges::find_if(row, is_filled) - row.begin();
    const std::size_t stray = std::cmp_less(outside, margin_) ? outside : extent_of(row) - 1;
    if (stray < margin_ || stray >= end) {
      throw InputError(
          "{}, line {}, column {}: {} stands under no heading; name its column, or put a cell that holds "
          "the separator in quotes",
          source_, row.line, stray + 1, io::in_quotes(row[stray]));
    }
    if (is_name_for_totals(row[outside]) && sums_rows_above(row)) {
      notes_.add(fmt::format("line {} sums up the rows above it, so it was left out", row.line));
      return true;
    }
    if (row.size() < end) {
      throw InputError("{}, {}: the row of {} ends before {}; give it a cell for each column of the heading",
                       source_, place(row.line, row.size() - margin_), io::in_quotes(row[outside]),
                       io::in_quotes(heading_[row.size() - margin_]));
    }
    row.resize(end);
    row.erase(row.begin(), row.begin() + static_cast<std::ptrdiff_t>(margin_));
    if (!is_ascii) compose_cells(row);
    visit(row);
    return true;
  });
}

void fold_flag(std::string& cell) {
  const int initial = cell[0] | 0x20;  // in lower case
  if (cell.size() < 2 || cell.size() > 5 ||
      (initial != 't' && initial != 'f' && initial != 'y' && initial != 'n'))
    return;
  std::string folded = io::fold_case(cell);
  if (folded == "true" || folded == "false" || folded == "yes" || folded == "no") cell = std::move(folded);
}

}  // namespace bullpen::engine
