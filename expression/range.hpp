#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bullpen::expression {

// FIRST..LAST or FIRST..LAST:STEP, as every option that takes a range writes it. Each piece is an expression,
// which the caller reads with the names that it knows.
struct WrittenRange {
  std::string first;
  std::string last;
  std::optional<std::string> step;
};

// Nothing if the text has neither ".." nor "…".
std::optional<WrittenRange> split_range(std::string_view text);

}  // namespace bullpen::expression
