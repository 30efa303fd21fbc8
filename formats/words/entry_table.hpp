#pragma once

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

// A plain list, rows of words, a Hunspell dictionary, or a table with any usual separator.
EntryTable read_text_table(std::string_view text, Columns columns, const RunControl& control);

// The arrays of a JSON file, of JSON lines or of a source file. None if the text is not of these kinds.
// Throws InputError, naming `source`, for an array that is damaged.
std::vector<EntryTable> read_array_tables(std::string_view text, std::string_view source,
                                          const RunControl& control);

// The literal arrays of strings in a source file of any usual language, as a record by their names.
output::Record read_source_arrays(std::string_view text, std::string_view source, const RunControl& control);

}  // namespace bullpen::engine
