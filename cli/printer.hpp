#pragma once

#include "commands/arguments.hpp"
#include "commands/result.hpp"
#include "output/table_options.hpp"

namespace bullpen::cli {

enum class Format { table, json, csv, markdown, latex };

// To standard output. Throws Failure.
void print(const std::string& text);

// Prints one command's result as --format, --columns and --digits say.
class Printer {
 public:
  explicit Printer(const commands::Arguments& terminal);

  Format format() const { return format_; }
  // Lets the command hand over its rows as it makes them, if the format allows that.
  void take_pieces_of(const std::string& command, commands::Arguments& arguments);
  // All that has not been handed over.
  void print_result(commands::Result& result);

 private:
  void print_rows(output::Table table);
  void print_items(const output::Record& rules, std::string_view field, const output::List& items);

  Format format_;
  output::TableOptions options_;
  std::string command_;
  bool has_begun_ = false;
  std::vector<std::size_t> widths_;
  std::size_t printed_of_json_ = 0;  // how much of the result's own JSON the pieces have come after
};

}  // namespace bullpen::cli
