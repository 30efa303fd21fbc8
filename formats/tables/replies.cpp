// A row for each secret, a column for each guess, and a reply in each cell.
#include "formats/tables/sheet.hpp"
#include "formats/tables/table_file.hpp"

namespace bullpen::engine {

TableFile parse_table(std::string_view text, const std::string& source, const TableOptions& options,
                      const RunControl& control) {
  TableFile file;
  const Sheet sheet(text, source, file.notes);
  const std::size_t names = options.column.empty() ? 0 : sheet.find_column(options.column, "--column");
  TableCells given{.source = source, .guesses = sheet.heading()};
  given.guesses.erase(given.guesses.begin() + static_cast<std::ptrdiff_t>(names));

  ReplyNumbers numbers(source);
  std::vector<Reply> cells;
  std::vector<int> lines = {sheet.heading().line};
  sheet.for_each_row(control, [&](Sheet::Row& row) {
    check_table_size(source, lines.size(), given.guesses.size(), control);
    lines.push_back(row.line);
    given.secrets.push_back(row[names]);
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (column == names) continue;
      fold_flag(row[column]);
      cells.push_back(numbers(row[column]));
    }
  });
  given.replies = numbers.texts();
  given.cells = std::span<const Reply>(cells);
  given.place = [&](std::size_t row, std::size_t column) {
    return sheet.place(lines[row], column == 0 ? names : column - (column <= names ? 1 : 0));
  };
  file.table = std::make_shared<ReplyTable>(given, control);
  return file;
}

}  // namespace bullpen::engine
