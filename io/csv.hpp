#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bullpen::io {

// Reads RFC 4180 with any separator: a quoted cell may hold separators, line ends and doubled quotes. A quote
// that does not enclose a whole cell is plain text. `visit` gets each row with the line that it starts on,
// and stops the reading by returning false. Lines end in "\n".
void for_each_csv_row(std::string_view text, std::string_view separator,
                      const std::function<bool(int line, std::vector<std::string>& cells)>& visit);

std::string in_csv_quotes(std::string_view text);
// The text as a cell: in quotes if it is empty, or holds a quote or one of the `signs`.
std::string csv_cell(std::string_view text, std::string_view signs);
// Text that a spreadsheet would run as a formula gets a leading apostrophe, and the second takes that off.
std::string with_formula_guard(const std::string& text);
std::string without_formula_guard(const std::string& cell);
// Takes a cell in quotes off the front of `text`, if one stands there.
std::optional<std::string> take_quoted(std::string_view& text);

}  // namespace bullpen::io
