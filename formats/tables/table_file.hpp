#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/sources/reply_table.hpp"
#include "formats/words/notes.hpp"

// The files of --table and --attributes. docs/formats.md has the rules.
namespace bullpen::engine {

inline constexpr std::size_t kMaxTableFileBytes = std::size_t{1} << 30;

struct TableOptions {
  std::string column;   // the name, or the number from 1, of the column that holds the names of the secrets
  std::string compare;  // for attributes: "year=order,roles=overlap"
  std::optional<char> decimal_mark;
};

struct TableFile {
  std::shared_ptr<const ReplyTable> table;
  std::vector<std::pair<std::string, std::string>>
      comparisons;  // of attributes: each column, and how it is compared
  Notes notes;
};

// `text` is valid UTF-8. Both throw InputError, naming `source` and the cell.
TableFile parse_table(std::string_view text, const std::string& source, const TableOptions& options = {},
                      const RunControl& control = {});
TableFile parse_attributes(std::string_view text, const std::string& source, const TableOptions& options = {},
                           const RunControl& control = {});

}  // namespace bullpen::engine
