#include "expression/intervals.hpp"

#include "expression/arithmetic.hpp"

namespace bullpen::expression {
namespace {

using enum Operation;

Interval truth(Interval a) { return {a.holds(0) ? 0 : 1, a.is_point() && a.low == 0 ? 0 : 1}; }

// For an operation that moves one way with each operand while the other is fixed.
std::optional<Interval> at_corners(Operation operation, Interval a, Interval b) {
  Interval result{kMost, kLeast};
  for (const std::int64_t x : {a.low, a.high}) {
    for (const std::int64_t y : {b.low, b.high}) {
      std::int64_t value = 0;
      if (!apply(operation, x, y, value)) return std::nullopt;
      result = {std::min(result.low, value), std::max(result.high, value)};
    }
  }
  return result;
}

std::optional<Interval> combine(Operation operation, Interval a, Interval b) {
  if (is_division(operation) && b.holds(0)) return std::nullopt;
  if (a.is_point() && b.is_point()) return at_corners(operation, a, b);
  switch (operation) {
    case square_root:
    case negate:
    case add:
    case subtract:
    case multiply:
    case floor_divide:
    case ceil_divide:
    case minimum:
    case maximum:
    case less:
    case less_equal:
    case greater:
    case greater_equal:
      return at_corners(operation, a, b);
    case logical_not:
    case logical_and:
    case logical_or:
      return at_corners(operation, truth(a), truth(b));
    case absolute: {
      const auto ends = at_corners(operation, a, b);
      return ends && a.holds(0) ? Interval{0, ends->high} : ends;
    }
    case modulo:
      if (const auto quotient = at_corners(floor_divide, a, b); quotient && quotient->is_point())
        return at_corners(operation, a, b);
      return b.low > 0 ? Interval{0, b.high - 1} : Interval{b.low + 1, 0};
    case equal:
    case not_equal:
      return a.high < b.low || b.high < a.low ? at_corners(operation, a, b) : Interval{0, 1};
    case gcd: {
      const auto largest = combine(absolute, {std::min(a.low, b.low), std::max(a.high, b.high)}, {});
      return largest ? std::optional(Interval{0, largest->high}) : std::nullopt;
    }
    case power:
      return a.low >= 1 ? at_corners(operation, a, b) : std::nullopt;
    case digit_sum:
      return Interval{0, std::int64_t{9} * 19};
    case Operation::is_prime:
      return Interval{0, 1};
    default:
      return std::nullopt;
  }
}

std::optional<Interval> bound_node(const Node* nodes, const Node& node, std::span<const Interval> variables) {
  if (node.operation == constant) return Interval{node.value, node.value};
  if (node.operation == variable) return variables[node.value];
  if (node.operation == call) return std::nullopt;
  const auto left = bound_node(nodes, nodes[node.left], variables);
  if (!left) return std::nullopt;
  if (node.operation == logical_and && truth(*left).high == 0) return Interval{0, 0};
  if (node.operation == logical_or && truth(*left).low == 1) return Interval{1, 1};
  const auto right = node.right < 0 ? Interval{} : bound_node(nodes, nodes[node.right], variables);
  return right ? combine(node.operation, *left, *right) : std::nullopt;
}

}  // namespace

std::optional<Interval> bound(const Expression& expression, std::span<const Interval> variables) {
  return bound_node(expression.nodes().data(), expression.nodes().back(), variables);
}

}  // namespace bullpen::expression
