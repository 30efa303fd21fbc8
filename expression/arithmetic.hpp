#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <numeric>

#include "expression/expression.hpp"

// What each operation computes: the one definition that every evaluator shares.
namespace bullpen::expression {

inline constexpr std::int64_t kLeast = std::numeric_limits<std::int64_t>::min();
inline constexpr std::int64_t kMost = std::numeric_limits<std::int64_t>::max();

bool is_prime(std::int64_t number);
// As apply(), for the operations that are too rare to be inlined.
bool apply_rare(Operation operation, std::int64_t a, std::int64_t b, std::int64_t& result);
[[noreturn]] void throw_arithmetic_error(Operation operation, std::int64_t b);

constexpr bool is_division(Operation operation) {
  return operation == Operation::floor_divide || operation == Operation::ceil_divide ||
         operation == Operation::modulo;
}

constexpr std::uint64_t magnitude(std::int64_t number) {
  return number < 0 ? 0 - static_cast<std::uint64_t>(number) : static_cast<std::uint64_t>(number);
}

// False for an overflow, a division by zero, or a negative root or exponent. An operation with one operand
// ignores `b`.
[[gnu::always_inline]] inline bool apply(Operation operation, std::int64_t a, std::int64_t b,
                                         std::int64_t& result) {
  const auto give = [&](std::int64_t value) {
    result = value;
    return true;
  };
  using enum Operation;
  switch (operation) {
    case add:
      return !__builtin_add_overflow(a, b, &result);
    case subtract:
      return !__builtin_sub_overflow(a, b, &result);
    case multiply:
      return !__builtin_mul_overflow(a, b, &result);
    case negate:
      return a != kLeast && give(-a);
    case absolute:
      return a != kLeast && give(a < 0 ? -a : a);
    case floor_divide:
      return b != 0 && !(a == kLeast && b == -1) && give(a / b - (a % b != 0 && (a < 0) != (b < 0)));
    case ceil_divide:
      return b != 0 && !(a == kLeast && b == -1) && give(a / b + (a % b != 0 && (a < 0) == (b < 0)));
    case modulo:
      if (b == 0 || b == -1) return b != 0 && give(0);
      return give(a % b + (a % b != 0 && (a < 0) != (b < 0) ? b : 0));
    case gcd:
      return give(static_cast<std::int64_t>(std::gcd(magnitude(a), magnitude(b)))) && result >= 0;
    case minimum:
      return give(std::min(a, b));
    case maximum:
      return give(std::max(a, b));
    case is_prime:
      return give(expression::is_prime(a));
    case equal:
      return give(a == b);
    case not_equal:
      return give(a != b);
    case less:
      return give(a < b);
    case less_equal:
      return give(a <= b);
    case greater:
      return give(a > b);
    case greater_equal:
      return give(a >= b);
    case logical_not:
      return give(a == 0);
    case logical_and:
      return give(a != 0 && b != 0);
    case logical_or:
      return give(a != 0 || b != 0);
    default:
      return apply_rare(operation, a, b, result);
  }
}

// The same, but a failure throws ArithmeticError.
[[gnu::always_inline]] inline std::int64_t checked(Operation operation, std::int64_t a, std::int64_t b) {
  std::int64_t result = 0;
  if (apply(operation, a, b, result)) return result;
  throw_arithmetic_error(operation, b);
}

}  // namespace bullpen::expression
