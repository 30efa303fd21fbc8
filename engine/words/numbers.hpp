#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Numbers as tables spell them: 1e-7, 12.5%, 0,5, 1,234,567 or 1 234,5.
namespace bullpen::engine {

struct WrittenNumber {
  double value;
  int decimals;  // times 10 to this power it is whole

  bool operator==(const WrittenNumber&) const = default;
};

// '.' or ',', for a whole column. Adds a note if only a habit decides it, as for 1,234.
char decimal_mark_of(const std::vector<std::string_view>& cells, std::vector<std::string>& notes);

// The other of the two marks may part the thousands.
std::optional<WrittenNumber> parse_number(std::string_view cell, char decimal_mark);

}  // namespace bullpen::engine
