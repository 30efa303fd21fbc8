#pragma once

#include <string>
#include <variant>
#include <vector>

#include "output/value.hpp"

// A result as people read it: tables and prose, which can be written as aligned text, CSV, Markdown or LaTeX.
namespace bullpen::output {

struct Cell {
  Cell() = default;
  // Null is blank, a list is its items with spaces between them, and a nested list or record is JSON.
  Cell(const Value& given);
  template <class T>
    requires std::convertible_to<T, Value>
  Cell(const T& item) : Cell(Value(item)) {}
  static Cell fixed(double number, int decimals);

  std::string text;
  bool numeric = false;  // aligned to the right, and never guarded in CSV
  Value value;           // what the text stands for, unless that is a text too
};

struct Table {
  std::vector<std::string> columns;  // in CSV, spaces become underscores
  std::vector<std::vector<Cell>> rows;
  bool upright = false;  // all but CSV give each column a line: for one row with many fields
};

struct Prose {
  std::string text;
  bool preformatted = false;  // spacing matters, as in a drawn tree
  bool is_warning = false;    // even LaTeX prints it
};

using Document = std::vector<std::variant<Table, Prose>>;

std::string to_aligned_text(const Document& document);
std::string to_markdown(const Document& document);
// To be \input: a tabular with booktabs rules for each table, and the prose as comments, but for warnings.
std::string to_latex(const Document& document);
// The tables alone, with a blank line between them.
std::string to_csv(const Document& document);

// For a table that comes in pieces. One without its heading:
std::string csv_rows(const Table& table);
// One as aligned text, with its heading if `widths` is empty. Those carry over, and grow where they must.
std::string aligned_rows(const Table& table, std::vector<std::size_t>& widths);

// One CSV line with its line end. A list is JSON there. Text that a spreadsheet would run as a formula gets a
// leading apostrophe.
std::string csv_line(const std::vector<Cell>& cells);

}  // namespace bullpen::output
