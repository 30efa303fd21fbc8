#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "output/value.hpp"
#include "runtime/run_control.hpp"

// A file of words in any format, as tables of clean cells. Which cells are the words is decided afterwards,
// by word_column.hpp, in the same way for every format.
namespace bullpen::engine {

struct EntryTable {
  struct Row : std::vector<std::string> {
    using vector::vector;
    int line = 0;  // from 1; 0 if it is not known
  };

  std::string name;  // of an array or an object
  Row heading;       // the columns' names, if they are known
  std::vector<Row> rows;
  bool may_hold_heading = true;    // false where the format keeps names apart from values
  bool has_decimal_point = false;  // true where the format's commas part the cells, as in CSV and JSON
};

enum class Columns {
  perhaps,       // blanks part columns only where most rows hold several words
  wanted,        // or several cells of any kind
  with_numbers,  // and a comma between digits may belong to a number
};

enum class Cells {
  clean,  // as clean_cell leaves them, and without comments
  exact,  // only trimmed, for names that may be any text
};

// Empty if runs of blanks part the cells.
std::string_view exact_separator_of(std::string_view text);
// Calls `visit` with each row that is not blank, with exact cells, while it returns true.
void for_each_exact_row(std::string_view text, std::string_view separator,
                        const std::function<bool(EntryTable::Row&)>& visit);

// A plain list, rows of words, a Hunspell dictionary, or a table with any usual separator.
EntryTable read_text_table(std::string_view text, Columns columns, const RunControl& control,
                           Cells cells = Cells::clean);

// The arrays of a JSON file, of JSON lines or of a source file. None if the text is not of these kinds.
// Throws InputError, naming `source`, for an array that is damaged.
std::vector<EntryTable> read_array_tables(std::string_view text, std::string_view source,
                                          const RunControl& control, Cells cells = Cells::clean);

// The literal arrays of strings in a source file of any usual language, as a record by their names.
output::Record read_source_arrays(std::string_view text, std::string_view source, const RunControl& control);

}  // namespace bullpen::engine
