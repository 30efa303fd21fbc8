#include "formats/words/word_column.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "formats/words/cells.hpp"
#include "formats/words/heading.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

using Row = EntryTable::Row;

constexpr std::size_t kMostColumns = 256;  // that are judged one by one
constexpr std::size_t kLeastForARun =
    4;  // so many in a row are more likely a run of entries than a table's columns

// What a sample says of one column.
struct Column {
  bool is_filled = false;
  bool holds_words = false;
  bool holds_numbers = false;
  bool holds_codes = false;
  bool counts_rows = false;  // 1, 2, 3…
  bool repeats = false;      // as a part of speech does
  bool fits_length = false;  // has one length, or most entries have the one that is asked for
};

Column judge_column(const EntryTable& table, const std::vector<const Row*>& sample, std::size_t column,
                    int length) {
  std::size_t filled = 0, words = 0, missing = 0, numbers = 0, codes = 0, fitting = 0;
  std::set<std::string_view> distinct;
  std::set<std::size_t> lengths;
  std::set<std::int64_t> offsets;  // of each number from its row's place
  for (const Row* row : sample) {
    const std::string& cell = cell_at(*row, column);
    if (cell.empty()) continue;
    const CellKind kind = kind_of(cell);
    ++filled;
    words += kind == CellKind::word ? 1 : 0;
    missing += kind == CellKind::word && is_missing_value(cell) ? 1 : 0;
    numbers += is_numeric(kind) ? 1 : 0;
    codes += kind == CellKind::code || kind == CellKind::digits ? 1 : 0;
    fitting += std::cmp_equal(length_of(cell), length) ? 1 : 0;
    distinct.insert(cell);
    lengths.insert(length_of(cell));
    const auto number =
        io::parse_integer(cell.substr(0, std::min<std::size_t>(cell.find_first_of(".)"), 18)));
    offsets.insert(number ? *number - (row - table.rows.data()) : -1);
  }
  // Among numbers, NaN and null are no words.
  if (numbers > 0) words -= missing;
  return {
      .is_filled = filled > 0,
      .holds_words = 2 * words > filled,
      .holds_numbers = numbers > 0 && 2 * numbers >= filled,
      .holds_codes = 2 * codes > filled,
      .counts_rows = offsets.size() == 1 && (*offsets.begin() == 0 || *offsets.begin() == 1) && filled > 1,
      .repeats = filled > 1 && 2 * distinct.size() <= filled,
      .fits_length = length > 0 ? 2 * fitting > filled : lengths.size() == 1};
}

std::string listed(std::vector<std::string> names) {
  constexpr std::size_t kMostNames = 12;
  const bool is_cut = names.size() > kMostNames;
  names.resize(std::min(names.size(), kMostNames));
  for (std::string& name : names) name = io::in_quotes(name);
  return io::join(names, ", ") + (is_cut ? " and more" : "");
}

// Takes the words out of one table.
class Picker {
 public:
  Picker(EntryTable& table, std::string wanted, const WordFilter& filter, Notes& notes)
      : table_(table), wanted_(std::move(wanted)), has_weights_(filter.has_weights), notes_(notes) {
    take_heading(table, wanted_, notes);
    sample_ = sample_rows(table);
    std::size_t width = table.heading.size();
    for (const Row* row : sample_) width = std::max(width, row->size());
    for (std::size_t i = 0; i < std::min(width, kMostColumns); ++i)
      columns_.push_back(judge_column(table, sample_, i, filter.length));
  }

  void pick(std::string_view source, std::vector<std::string>& entries) {
    if (table_.rows.empty()) return;
    if (wanted_.empty() && table_.heading.size() < 2 && is_one_run()) return take_all(entries);
    const std::size_t column = wanted_.empty() ? likeliest_column() : wanted_column(source);
    drop_total(table_, column, notes_);
    for (Row& row : table_.rows) {
      if (!cell_at(row, column).empty()) entries.push_back(std::move(row[column]));
    }
    const auto holds_counts = [&](const Column& other) {
      return &other != &columns_[column] && other.holds_numbers && !other.counts_rows;
    };
    if (count_columns(holds_counts) > 0 && !has_weights_)
      notes_.add("the counts or other numbers beside the entries were ignored");
  }

 private:
  template <class Test>
  std::size_t count_columns(Test test) const {
    return std::ranges::count_if(columns_, test);
  }
  std::size_t filled_columns() const {
    return count_columns([](const Column& column) { return column.is_filled; });
  }
  bool has_words() const {
    return count_columns([](const Column& column) { return column.holds_words; }) > 0;
  }

  // Whether the rows are just one list, broken into lines.
  bool is_one_run() const {
    if (filled_columns() < 2) return false;
    if (sample_.size() == 1) return true;
    if (count_columns([](const Column& column) { return column.repeats && column.holds_words; }) > 0)
      return false;
    const auto equal = std::ranges::count_if(sample_, [](const Row* row) { return lists_equal_words(*row); });
    if (2 * equal >= std::ssize(sample_)) return true;
    if (count_columns([](const Column& column) { return column.holds_numbers; }) < filled_columns())
      return false;
    std::set<std::size_t> lengths;
    for (const Row* row : sample_) {
      for (const std::string& cell : *row) lengths.insert(cell.size());
    }
    lengths.erase(0);
    return filled_columns() >= kLeastForARun || (lengths.size() == 1 && !columns_[0].counts_rows);
  }

  void take_all(std::vector<std::string>& entries) {
    const bool is_rectangle = sample_.size() > 1 && sample_.front()->size() == sample_.back()->size();
    if (is_rectangle || (!has_words() && sample_.size() > 1))
      notes_.add_with_option(
          fmt::format("all {} columns were read as entries; --column N reads one", filled_columns()));
    for (Row& row : table_.rows) {
      std::erase(row, "");
      std::move(row.begin(), row.end(), std::back_inserter(entries));
    }
  }

  std::size_t likeliest_column() {
    const auto merit = [&](std::size_t i) {
      const Column& column = columns_[i];
      // A column called "guesses" may hold counts, which do not look like a list of codes.
      const bool holds_entries = column.holds_words || !column.is_filled ||
                                 (column.holds_codes && !column.counts_rows && !column.repeats &&
                                  (column.fits_length || !has_words()));
      const bool is_named = is_name_for_words(cell_at(table_.heading, i)) && holds_entries;
      return std::tuple(is_named, column.holds_words, column.holds_codes, column.is_filled,
                        !column.counts_rows, !column.repeats, column.fits_length);
    };
    std::size_t best = 0;
    for (std::size_t i = 1; i < columns_.size(); ++i) best = merit(i) > merit(best) ? i : best;
    const auto is_rival = [&](const Column& other) {
      return other.holds_words || (!columns_[best].holds_words && other.is_filled && !other.counts_rows);
    };
    if (count_columns(is_rival) > 1) {
      notes_.add_with_option(
          table_.heading.size() > best
              ? fmt::format("read the column {} of {}; --column picks another",
                            io::in_quotes(table_.heading[best]), listed(table_.heading))
              : fmt::format("read column {} of {}; --column picks another", best + 1, columns_.size()));
    }
    return best;
  }

  std::size_t wanted_column(std::string_view source) {
    if (const auto place = place_of(wanted_, table_.heading, columns_.size())) return *place;
    // --column serves both lists, of which one may be plain.
    if (filled_columns() <= 1) {
      notes_.add_with_option("it has one column only, which was read whatever --column says");
      return likeliest_column();
    }
    throw InputError("{} has no column {}; give {}", source, io::in_quotes(wanted_),
                     column_choices(table_, columns_.size()));
  }

  EntryTable& table_;
  const std::string wanted_;
  bool has_weights_;
  Notes& notes_;
  std::vector<const Row*> sample_;
  std::vector<Column> columns_;
};

bool holds_no_text(const EntryTable& table) {
  const auto is_blank = [](const std::string& cell) { return cell.empty() || is_numeric(kind_of(cell)); };
  const std::vector<const Row*> sample = sample_rows(table);
  return std::ranges::all_of(sample,
                             [&](const Row* row) { return std::all_of(row->begin(), row->end(), is_blank); });
}

// Keeps the array that `wanted` names, and then clears it; or else all that hold words.
void choose_arrays(std::vector<EntryTable>& tables, std::string& wanted, std::string_view source,
                   Notes& notes) {
  const auto names = [&] { return io::texts_of(tables, &EntryTable::name); };
  const auto is_flat = [](const EntryTable& table) {
    return table.heading.empty() && !table.may_hold_heading;
  };
  const bool are_all_flat = std::ranges::all_of(tables, is_flat);
  if (!wanted.empty()) {
    if (const auto place = place_of(wanted, names(), are_all_flat ? tables.size() : 0)) {
      std::swap(tables[0], tables[*place]);
      tables.resize(1);
      return wanted.clear();
    }
    if (tables.size() > 1 && are_all_flat)
      throw InputError("{} has no array {}; give one of {}", source, io::in_quotes(wanted), listed(names()));
    if (!are_all_flat) std::erase_if(tables, is_flat);
  }
  if (!std::ranges::all_of(tables, holds_no_text)) std::erase_if(tables, holds_no_text);
  if (tables.size() > 1)
    notes.add_with_option(fmt::format("read the arrays {} together; --column picks one", listed(names())));
}

}  // namespace

std::optional<std::size_t> place_of(const std::string& wanted, const std::vector<std::string>& names,
                                    std::size_t count) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (io::fold_case(names[i]) == io::fold_case(wanted)) return i;
  }
  const std::int64_t number = io::parse_integer(wanted).value_or(0);
  return number >= 1 && std::cmp_less_equal(number, count) ? std::optional<std::size_t>(number - 1)
                                                           : std::nullopt;
}

std::string column_choices(const EntryTable& table, std::size_t count) {
  return fmt::format("{}a number from 1 to {}",
                     table.heading.empty() ? "" : "one of " + listed(table.heading) + ", or ", count);
}

bool counts_rows(const EntryTable& table, std::size_t column) {
  return judge_column(table, sample_rows(table), column, 0).counts_rows;
}

std::vector<std::string> read_entries(std::string_view text, std::string_view source,
                                      const WordFilter& filter, Notes& notes, const RunControl& control) {
  std::string wanted = filter.column;
  std::vector<EntryTable> tables = read_array_tables(text, source, control);
  if (tables.empty()) {
    tables.push_back(read_text_table(text, wanted.empty() ? Columns::perhaps : Columns::wanted, control));
  } else {
    choose_arrays(tables, wanted, source, notes);
  }
  std::vector<std::string> entries;
  for (EntryTable& table : tables) {
    control.throw_if_stopped();
    Picker(table, wanted, filter, notes).pick(source, entries);
  }
  return entries;
}

}  // namespace bullpen::engine
