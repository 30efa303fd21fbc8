#pragma once

#include <unordered_map>

#include "output/document.hpp"
#include "sweep/journal/journal.hpp"

namespace bullpen::sweep {

// Rows as a table: the parameters, `status`, every field that any result has, `error` and `seconds`.
class RowTable {
 public:
  // Reads all the rows, to learn their fields.
  RowTable(std::vector<std::string> parameters, const std::vector<RowPlace>& rows);

  // A field whose name another column has is called result.NAME.
  const std::vector<std::string>& columns() const { return columns_; }
  // In the order of the columns.
  std::vector<output::Value> values(Row row) const;

  output::Table to_table(const std::vector<RowPlace>& rows, std::size_t most_rows) const;
  // Version 1 of the CSV file parts the items of a list by blanks. Such shards must still merge.
  enum class Lists { as_json, with_blanks };
  // The rows of a sweep that is partial end in a column that says so.
  void write_csv(const std::vector<RowPlace>& rows, bool is_partial,
                 const std::function<void(const std::string&)>& write, Lists lists = Lists::as_json) const;

 private:
  std::size_t parameters_;
  std::vector<std::string> columns_;
  std::unordered_map<std::string, std::size_t> column_of_field_;
};

}  // namespace bullpen::sweep
