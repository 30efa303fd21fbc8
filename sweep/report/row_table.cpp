#include "sweep/report/row_table.hpp"

#include <algorithm>

#include "io/strings.hpp"

namespace bullpen::sweep {

RowTable::RowTable(std::vector<std::string> parameters, const std::vector<RowPlace>& rows)
    : parameters_(parameters.size()), columns_(std::move(parameters)) {
  columns_.emplace_back("status");
  const auto field_names = [](const RowPlace& place, const std::string& line) {
    std::string names;
    for (const output::Field& field : flatten(place.parse(line).outcome.result))
      (names += field.name) += '\0';
    return names;
  };
  std::string previous;
  convert_rows(rows, field_names, [&](const std::string& names) {
    if (names.empty() || names == previous) return;
    previous = names;
    for (const std::string_view piece : io::split({names.data(), names.size() - 1}, '\0')) {
      const std::string name(piece);
      if (!column_of_field_.emplace(name, columns_.size()).second) continue;
      const bool taken =
          name == "error" || name == "seconds" || std::ranges::find(columns_, name) != columns_.end();
      columns_.push_back(taken ? "result." + name : name);
    }
  });
  columns_.insert(columns_.end(), {"error", "seconds"});
}

std::vector<output::Value> RowTable::values(Row row) const {
  std::vector<output::Value> values(columns_.size());
  for (std::size_t i = 0; i < parameters_; ++i) values[i] = row.params.at(columns_[i]);
  values[parameters_] = status_name(row.outcome.status);
  for (output::Field& field : flatten(row.outcome.result)) {
    const auto column = column_of_field_.find(field.name);
    if (column != column_of_field_.end()) values[column->second] = std::move(field.value);
  }
  values[values.size() - 2] = std::move(row.outcome.error);
  if (const output::Value* seconds = row.outcome.stats.find("seconds")) values.back() = *seconds;
  return values;
}

output::Table RowTable::to_table(const std::vector<RowPlace>& rows, std::size_t most_rows) const {
  output::Table table{columns_};
  for (std::size_t i = 0; i < std::min(rows.size(), most_rows); ++i) {
    const std::vector<output::Value> row = values(rows[i].read());
    table.rows.emplace_back(row.begin(), row.end());
    if (row.back().holds<double>()) table.rows.back().back() = output::Cell::fixed(row.back().number(), 6);
  }
  return table;
}

void RowTable::write_csv(const std::vector<RowPlace>& rows, bool is_partial,
                         const std::function<void(const std::string&)>& write, Lists lists) const {
  const auto line_of = [&](const auto& items, const output::Cell& mark) {
    std::vector<output::Cell> cells(items.begin(), items.end());
    for (output::Cell& cell : cells) {
      if (lists == Lists::with_blanks) cell.value = {};
    }
    if (is_partial) cells.push_back(mark);
    return output::csv_line(cells);
  };
  write(line_of(columns_, "partial"));
  const auto to_csv = [&](const RowPlace& place, const std::string& line) {
    return line_of(values(place.parse(line)), true);
  };
  convert_rows(rows, to_csv, write);
}

}  // namespace bullpen::sweep
