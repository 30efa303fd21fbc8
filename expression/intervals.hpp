#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "expression/expression.hpp"

// Bounding an expression whose variables are known only to lie between two values each.
namespace bullpen::expression {

struct Interval {
  std::int64_t low = 0;
  std::int64_t high = 0;

  bool holds(std::int64_t number) const { return low <= number && number <= high; }
  bool is_point() const { return low == high; }
};

// Holds every value that the expression can take, and perhaps more; for single points it is exact. Nothing if
// an evaluation might overflow or divide by zero, or calls a function of its Scope.
std::optional<Interval> bound(const Expression& expression, std::span<const Interval> variables);

}  // namespace bullpen::expression
