#pragma once

#include <optional>
#include <string_view>
#include <vector>

// Numbers as tables spell them: 1e-7, 12.5%, 0,5, 1,234,567 or 1 234,5.
namespace bullpen::engine {

struct WrittenNumber {
  double value;
  int decimals;  // times 10 to this power it is whole

  bool operator==(const WrittenNumber&) const = default;
};

// What a column of numbers shows of its decimal mark.
struct MarkEvidence {
  std::optional<char> mark;   // '.' or ',', if some numbers allow only one of them
  std::string_view doubtful;  // a number that can be read in two ways, such as 12.400
  bool is_uniform = true;     // every number has that one's mark, so the two readings keep the same ratios
};
MarkEvidence decimal_mark_of(const std::vector<std::string_view>& cells);

// The other of the two marks may part the thousands.
std::optional<WrittenNumber> parse_number(std::string_view cell, char decimal_mark);

}  // namespace bullpen::engine
