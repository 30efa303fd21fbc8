#pragma once

#include <optional>
#include <string>
#include <vector>

#include "output/document.hpp"

namespace bullpen::output {

inline constexpr int kMaxDigits = 17;

// How a user wants a document's tables cut down, as for a paper.
struct TableOptions {
  std::vector<std::string> columns;  // to keep, in this order; none keeps all. A blank and "_" are the same.
  std::optional<int> digits;         // after the point, in every fraction

  // A table that has none of the columns is dropped. Throws InputError, with the document unchanged, for a
  // column that no table has.
  void apply(Document& document) const;
};

}  // namespace bullpen::output
