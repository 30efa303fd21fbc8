#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "formats/words/entry_table.hpp"
#include "formats/words/notes.hpp"

// A table with a heading and a cell for each column in every row, as a spreadsheet saves it.
namespace bullpen::engine {

class Sheet {
 public:
  using Row = EntryTable::Row;

  // Finds the heading, below any title. `text` is valid UTF-8. It and `notes` must outlive the sheet. Throws
  // InputError.
  Sheet(std::string_view text, std::string source, Notes& notes);

  const std::string& source() const { return source_; }
  const Row& heading() const { return heading_; }
  bool is_parted_by_commas() const { return separator_ == ","; }
  // The column of this name, or of this number from 1. Throws InputError, with `option` before the cause.
  std::size_t find_column(const std::string& wanted, std::string_view option) const;
  // Such as "line 4, column 3".
  std::string place(int line, std::size_t column) const;

  // The rows below the heading, in composed form, without a row of totals. Throws InputError for one that is
  // wider or narrower than the heading.
  void for_each_row(const RunControl& control, const std::function<void(Row&)>& visit) const;

 private:
  bool sums_rows_above(const Row& row) const;

  Notes& notes_;
  std::string_view text_;
  std::string source_;
  std::string_view separator_;
  std::size_t margin_ = 0;  // empty columns at the left
  Row heading_;
};

// A cell as it is compared: true, false, yes and no may have any case.
void fold_flag(std::string& cell);

}  // namespace bullpen::engine
