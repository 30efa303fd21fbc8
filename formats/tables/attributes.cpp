// A row of attributes for each secret, which is a guess too. A reply compares two rows, with a mark for each
// column.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "formats/tables/sheet.hpp"
#include "formats/tables/table_file.hpp"
#include "formats/words/cells.hpp"
#include "formats/words/numbers.hpp"
#include "io/csv.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

using SheetRows = std::vector<Sheet::Row>;

enum class Comparison { equal, order, overlap, skip };
const std::vector<std::string> kComparisonNames = {"equal", "order", "overlap", "skip"};

// One column, ready to be compared. Equal values have one number, and those of an `order` ascend with them.
struct Attribute {
  static constexpr int kNoNumber = -1;  // for an empty cell in an `order`

  Comparison comparison;
  std::vector<int> values;                        // by row
  std::vector<std::vector<std::string>> members;  // by value, sorted, for an `overlap`

  char mark(std::size_t secret, std::size_t guess) const {
    const int hidden = values[secret];
    const int guessed = values[guess];
    if (hidden == guessed) return 'G';
    if (comparison == Comparison::order && std::min(hidden, guessed) != kNoNumber)
      return hidden > guessed ? 'H' : 'L';
    if (comparison != Comparison::overlap) return 'B';
    const auto is_guessed = [&](const std::string& member) {
      return std::ranges::binary_search(members[guessed], member);
    };
    return std::ranges::any_of(members[hidden], is_guessed) ? 'Y' : 'B';
  }
};

// Each item's place among the different ones, which are returned in order.
template <class Item>
std::vector<Item> number_in_order(const std::vector<Item>& items, std::vector<int>& numbers) {
  const std::set<Item> different(items.begin(), items.end());
  std::vector<Item> sorted(different.begin(), different.end());
  for (const Item& item : items)
    numbers.push_back(static_cast<int>(std::ranges::lower_bound(sorted, item) - sorted.begin()));
  return sorted;
}

// Of `a;b`, `a, b`, `["a", "b"]` or `{'a', 'b'}`.
std::vector<std::string> members_of(std::string_view cell) {
  if (cell.size() > 1 && ((cell[0] == '[' && cell.back() == ']') || (cell[0] == '{' && cell.back() == '}')))
    cell = cell.substr(1, cell.size() - 2);
  std::set<std::string> members;
  while (!(cell = io::trim(cell)).empty()) {
    const std::size_t close = cell[0] == '"' || cell[0] == '\'' ? cell.find(cell[0], 1) : std::string::npos;
    const std::size_t end =
        std::min(cell.find_first_of(",;", close == std::string::npos ? 0 : close), cell.size());
    std::string member(io::trim(cell.substr(0, end)));
    if (close != std::string::npos && close + 1 == member.size()) member = member.substr(1, close - 1);
    fold_flag(member);
    if (!member.empty()) members.insert(std::move(member));
    cell.remove_prefix(std::min(end + 1, cell.size()));
  }
  return {members.begin(), members.end()};
}

char decimal_mark_in(const Sheet& sheet, const SheetRows& rows, std::size_t column) {
  std::vector<std::string_view> cells;
  for (const Sheet::Row& row : rows) cells.emplace_back(row[column]);
  const auto [mark, doubtful, is_uniform] = decimal_mark_of(cells);
  // Where every number has the same mark, both readings give the same order.
  if (mark || doubtful.empty() || is_uniform || sheet.is_parted_by_commas()) return mark.value_or('.');
  throw InputError(
      "{}: in the column {}, {} is {} with --decimal-mark . and {} with --decimal-mark , so give one",
      sheet.source(), io::in_quotes(sheet.heading()[column]), io::in_quotes(doubtful),
      parse_number(doubtful, '.')->value, parse_number(doubtful, ',')->value);
}

Attribute read_attribute(const Sheet& sheet, const SheetRows& rows, std::size_t column, Comparison comparison,
                         std::optional<char> decimal_mark) {
  Attribute attribute{comparison};
  if (comparison != Comparison::order) {
    std::vector<std::vector<std::string>> sets;
    for (const Sheet::Row& row : rows) {
      sets.push_back(comparison == Comparison::overlap ? members_of(row[column]) : std::vector{row[column]});
      if (comparison == Comparison::equal) fold_flag(sets.back()[0]);
    }
    attribute.members = number_in_order(sets, attribute.values);
    return attribute;
  }
  const char mark = decimal_mark ? *decimal_mark : decimal_mark_in(sheet, rows, column);
  std::vector<double> numbers;
  for (const Sheet::Row& row : rows) {
    const std::optional<WrittenNumber> number = parse_number(row[column], mark);
    if (!number && !row[column].empty()) {
      throw InputError("{}, {}: {} is no number such as 12 or 0{}5, and the column {} is compared by order",
                       sheet.source(), sheet.place(row.line, column), io::in_quotes(row[column]), mark,
                       io::in_quotes(sheet.heading()[column]));
    }
    numbers.push_back(number ? number->value : 0);
  }
  number_in_order(numbers, attribute.values);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i][column].empty()) attribute.values[i] = Attribute::kNoNumber;
  }
  return attribute;
}

std::map<std::size_t, Comparison> parse_comparisons(const Sheet& sheet, const std::string& text) {
  std::map<std::size_t, Comparison> comparisons;
  for (std::string_view rest = text; !(rest = io::trim(rest)).empty();) {
    const std::string_view start = rest;
    const std::optional<std::string> quoted = io::take_quoted(rest);
    const std::size_t equals = std::min(rest.find('='), rest.size());
    const std::size_t end = std::min(rest.find(',', equals), rest.size());
    const std::string how = io::fold_case(io::trim(rest.substr(0, end).substr(std::min(equals + 1, end))));
    const auto known = std::ranges::find(kComparisonNames, how);
    if (known == kComparisonNames.end()) {
      throw InputError("--compare takes pairs such as year=order, with one of {}, not {}",
                       io::join(kComparisonNames, ", "),
                       io::in_quotes(start.substr(0, start.size() - rest.size() + end)));
    }
    const std::string name = quoted.value_or(std::string(io::trim(rest.substr(0, equals))));
    const auto comparison = static_cast<Comparison>(known - kComparisonNames.begin());
    if (!comparisons.emplace(sheet.find_column(name, "--compare"), comparison).second)
      throw InputError("--compare names the column {} twice", io::in_quotes(name));
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return comparisons;
}

// The first column of text in which all rows differ. Failing that, it is the one of text that is nearest to
// that, so that the repeated name is reported; or the first, if all hold numbers.
std::size_t column_of_names(const SheetRows& rows) {
  std::size_t best = 0;
  std::size_t most_names = 0;
  for (std::size_t column = 0; column < rows[0].size(); ++column) {
    std::set<std::string_view> names;
    bool is_text = false;
    for (const Sheet::Row& row : rows) {
      if (!row[column].empty()) names.insert(row[column]);
      is_text = is_text || (!row[column].empty() && !is_numeric(kind_of(row[column])));
    }
    if (!is_text || names.size() <= most_names || 2 * names.size() <= rows.size()) continue;
    best = column;
    most_names = names.size();
  }
  return best;
}

}  // namespace

TableFile parse_attributes(std::string_view text, const std::string& source, const TableOptions& options,
                           const RunControl& control) {
  TableFile file;
  const Sheet sheet(text, source, file.notes);
  const Sheet::Row& heading = sheet.heading();
  SheetRows rows;
  sheet.for_each_row(control, [&](Sheet::Row& row) {
    rows.push_back(std::move(row));
    check_table_size(source, rows.size(), rows.size(), control);
  });
  if (rows.empty()) throw InputError("{} has no secret", source);
  const std::size_t names =
      options.column.empty() ? column_of_names(rows) : sheet.find_column(options.column, "--column");
  if (options.column.empty() && names > 0)
    file.notes.add_with_option(fmt::format("read the names in the column {}; --column picks another",
                                           io::in_quotes(heading[names])));

  const std::map<std::size_t, Comparison> asked = parse_comparisons(sheet, options.compare);
  std::vector<Attribute> attributes;
  std::set<std::string_view> seen;
  for (std::size_t column = 0; column < heading.size(); ++column) {
    if (!heading[column].empty() && !seen.insert(heading[column]).second)
      throw InputError("{}, {}: the heading {} is repeated; give each column its own", source,
                       sheet.place(heading.line, column), io::in_quotes(heading[column]));
    // A column without a heading only numbers the rows, or is empty.
    if (!asked.contains(column) && (column == names || heading[column].empty())) continue;
    const Comparison comparison = asked.contains(column) ? asked.at(column) : Comparison::equal;
    file.comparisons.emplace_back(heading[column], kComparisonNames[static_cast<int>(comparison)]);
    if (comparison != Comparison::skip)
      attributes.push_back(read_attribute(sheet, rows, column, comparison, options.decimal_mark));
  }
  if (attributes.empty() || attributes.size() > kMaxNameBytes)
    throw InputError("{} has {} columns to compare, and a game takes 1 to {}", source, attributes.size(),
                     kMaxNameBytes);

  TableCells given{.source = source};
  ReplyNumbers numbers(source);
  std::vector<Reply> cells;
  cells.reserve(rows.size() * rows.size());
  std::string marks(attributes.size(), ' ');
  for (std::size_t secret = 0; secret < rows.size(); ++secret) {
    control.throw_if_stopped();
    given.secrets.push_back(rows[secret][names]);
    for (std::size_t guess = 0; guess < rows.size(); ++guess) {
      for (std::size_t i = 0; i < marks.size(); ++i) marks[i] = attributes[i].mark(secret, guess);
      cells.push_back(numbers(marks));
    }
  }
  given.guesses = given.secrets;
  given.replies = numbers.texts();
  given.cells = std::span<const Reply>(cells);
  given.place = [&](std::size_t row, std::size_t column) {
    return sheet.place(rows[std::max(row, column) - 1].line, names);
  };
  file.table = std::make_shared<ReplyTable>(given, control);
  return file;
}

}  // namespace bullpen::engine
