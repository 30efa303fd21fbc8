// JSON values as tables: an array of words is one column, an array of arrays or of records has a row for
// each, and an object such as {"crane": 5} has a row for each key.
#include <algorithm>
#include <map>
#include <optional>

#include "formats/words/cells.hpp"
#include "formats/words/entry_table.hpp"
#include "io/strings.hpp"
#include "output/document.hpp"
#include "output/json.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

using output::List;
using output::Record;
using output::Value;

std::string cell_of(const Value& value) {
  const bool is_plain = value.holds<std::string>() || value.holds<std::int64_t>() || value.holds<double>();
  return is_plain ? output::Cell(value).text : "";
}

EntryTable table_of_list(const List& items, const std::string& name, const RunControl& control) {
  EntryTable table{.name = name, .may_hold_heading = items[0].holds<List>(), .has_decimal_point = true};
  std::map<std::string, std::size_t> columns;
  for (const Value& item : items) {
    control.throw_if_stopped();
    EntryTable::Row& row = table.rows.emplace_back();
    if (item.holds<List>()) {
      for (const Value& cell : item.list()) row.push_back(cell_of(cell));
    } else if (!item.holds<Record>()) {
      row.push_back(cell_of(item));
    } else {
      for (const auto& [key, value] : item.record().fields()) {
        // Beyond this, the keys are no names of columns.
        constexpr std::size_t kMostColumns = 256;
        if (columns.size() < kMostColumns && columns.emplace(key, columns.size()).second)
          table.heading.push_back(key);
        const auto column = columns.find(key);
        if (column == columns.end()) continue;
        row.resize(std::max(row.size(), column->second + 1));
        row[column->second] = cell_of(value);
      }
    }
  }
  return table;
}

void collect_lists(const Value& value, const std::string& name, std::vector<EntryTable>& tables,
                   const RunControl& control) {
  if (value.holds<Record>()) {
    for (const auto& [key, inner] : value.record().fields()) collect_lists(inner, key, tables, control);
  } else if (value.holds<List>() && value.list().size() == 1 && value.list()[0].holds<List>()) {
    collect_lists(value.list()[0], name, tables, control);
  } else if (value.holds<List>() && !value.list().empty()) {
    tables.push_back(table_of_list(value.list(), name, control));
  }
}

// The words may stand one level down, as in {"version": 2, "words": {"crane": 5}}.
EntryTable table_of_keys(const Record& record, const std::string& name = "") {
  const auto is_record = [](const output::Field& field) { return field.value.holds<Record>(); };
  const auto& fields = record.fields();
  const bool has_one_record = std::ranges::count_if(fields, is_record) == 1;
  for (const output::Field& field : fields) {
    if (!is_record(field)) continue;
    if (has_one_record ||
        (is_name_for_words(field.name) && field.value.record().fields().size() >= fields.size()))
      return table_of_keys(field.value.record(), field.name);
  }
  EntryTable table{
      .name = name, .heading = {"key", "value"}, .may_hold_heading = false, .has_decimal_point = true};
  for (const auto& [key, value] : fields) table.rows.push_back({key, cell_of(value)});
  return table;
}

std::optional<Value> as_json(std::string_view text, const RunControl& control) {
  try {
    return output::parse_json(text, "", output::JsonKeys::data, &control);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::optional<Value> as_json_lines(std::string_view text, const RunControl& control) {
  List values;
  for (const std::string_view line : io::split(text, '\n')) {
    if (io::trim(line).empty()) continue;
    std::optional<Value> value = as_json(line, control);
    if (!value) return std::nullopt;
    values.push_back(std::move(*value));
  }
  return Value(std::move(values));
}

}  // namespace

std::vector<EntryTable> read_array_tables(std::string_view text, std::string_view source,
                                          const RunControl& control, Cells cells) {
  std::optional<Value> value;
  if (io::trim(text).starts_with('[') || io::trim(text).starts_with('{')) {
    value = as_json(text, control);
    if (!value) value = as_json_lines(text, control);
  }
  if (!value) value = read_source_arrays(text, source, control);

  std::vector<EntryTable> tables;
  collect_lists(*value, "", tables, control);
  if (tables.empty() && value->holds<Record>() && !value->record().fields().empty())
    tables.push_back(table_of_keys(value->record()));
  for (EntryTable& table : tables) {
    for (EntryTable::Row& row : table.rows) {
      control.throw_if_stopped();
      for (std::string& cell : row)
        cell = cells == Cells::clean ? clean_cell(cell) : std::string(io::trim(cell));
    }
  }
  return tables;
}

}  // namespace bullpen::engine
