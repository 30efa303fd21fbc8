#include "commands/codes/tables.hpp"

#include <fmt/format.h>

#include "io/strings.hpp"

namespace bullpen::commands {

engine::TableFile read_table(const GameOptions& options, Files& files) {
  const std::string& path = options.table ? *options.table : *options.attributes;
  engine::TableFile file{options.own_table};
  if (!file.table) {
    const std::string text =
        files.read(path, options.table ? "--table" : "--attributes", engine::kMaxTableFileBytes);
    const engine::TableOptions own{options.column.value_or(""), options.compare.value_or(""),
                                   options.decimal_mark};
    file = (options.table ? engine::parse_table : engine::parse_attributes)(text, path, own, files.control());
  }
  // One misspelt name would change the ending.
  const engine::ReplyTable& table = *file.table;
  const std::size_t lacking = table.names().size() - table.column_count();
  if (!options.ending && lacking > 0 && lacking < table.secrets().size()) {
    file.notes.add_with_option(
        fmt::format("{} no column, such as {}, so the ending is known; --ending named is the other",
                    io::counted(lacking, "secret has", "secrets have"),
                    io::in_quotes(table.names()[table.column_count()])));
  }
  if (!file.notes.lines.empty())
    files.notes.push_back({path + ": " + io::join(file.notes.lines, "; "), file.notes.offers_an_option});
  return file;
}

}  // namespace bullpen::commands
