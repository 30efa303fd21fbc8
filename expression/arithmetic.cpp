#include "expression/arithmetic.hpp"

#include <array>
#include <bit>
#include <cmath>

namespace bullpen::expression {
namespace {

// As Miller-Rabin bases, the primes up to 37 are enough for every 64-bit number.
constexpr std::array<std::uint64_t, 12> kSmallPrimes = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};

std::uint64_t multiply_modulo(std::uint64_t a, std::uint64_t b, std::uint64_t modulus) {
  if (modulus >> 32 == 0) return a * b % modulus;
  return static_cast<std::uint64_t>(static_cast<__uint128_t>(a) * b % modulus);
}

bool is_strong_probable_prime(std::uint64_t number, std::uint64_t base) {
  const int twos = std::countr_zero(number - 1);
  std::uint64_t power = 1;
  for (std::uint64_t exponent = (number - 1) >> twos; exponent != 0; exponent >>= 1) {
    if ((exponent & 1) != 0) power = multiply_modulo(power, base, number);
    base = multiply_modulo(base, base, number);
  }
  if (power == 1) return true;
  for (int round = 0; round < twos; ++round) {
    if (power == number - 1) return true;
    power = multiply_modulo(power, power, number);
  }
  return false;
}

}  // namespace

bool apply_rare(Operation operation, std::int64_t a, std::int64_t b, std::int64_t& result) {
  result = 0;
  switch (operation) {
    case Operation::exclusive_or:
      result = a ^ b;
      return true;
    case Operation::digit_sum:
      for (std::uint64_t rest = magnitude(a); rest > 0; rest /= 10)
        result += static_cast<std::int64_t>(rest % 10);
      return true;
    case Operation::square_root:
      if (a < 0) return false;
      // A double may round up to the next square.
      result = static_cast<std::int64_t>(std::sqrt(static_cast<double>(a)));
      if (magnitude(result) * magnitude(result) > magnitude(a)) --result;
      return true;
    case Operation::power:
      for (result = 1; b > 0; b /= 2) {
        if (b % 2 == 1 && __builtin_mul_overflow(result, a, &result)) return false;
        if (b > 1 && __builtin_mul_overflow(a, a, &a)) return false;
      }
      return b == 0;
    default:
      return false;
  }
}

void throw_arithmetic_error(Operation operation, std::int64_t b) {
  if (operation == Operation::square_root) throw ArithmeticError("the root of a negative number");
  if (operation == Operation::power && b < 0) throw ArithmeticError("a negative exponent");
  throw ArithmeticError(is_division(operation) && b == 0 ? "division by zero" : "overflow");
}

bool is_prime(std::int64_t number) {
  if (number < 2) return false;
  const auto candidate = static_cast<std::uint64_t>(number);
  for (const std::uint64_t prime : kSmallPrimes) {
    if (candidate % prime == 0) return candidate == prime;
  }
  if (candidate < 41 * 41) return true;
  // The first composite that passes the bases 2, 3, 5 and 7.
  const std::size_t bases = candidate < 3215031751 ? 4 : kSmallPrimes.size();
  return std::all_of(kSmallPrimes.begin(), kSmallPrimes.begin() + bases,
                     [&](std::uint64_t base) { return is_strong_probable_prime(candidate, base); });
}

}  // namespace bullpen::expression
