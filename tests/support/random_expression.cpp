#include "tests/support/random_expression.hpp"

namespace bullpen::testing {

std::string random_expression(std::mt19937& random, const std::vector<std::string>& variables, int depth) {
  const auto pick = [&](const std::vector<std::string>& choices) {
    return choices[random() % choices.size()];
  };
  if (depth == 0)
    return random() % 2 == 0 ? pick(variables)
                             : pick({"0", "1", "2", "3", "17", "-5", "4611686018427387904"});
  const std::string left = random_expression(random, variables, depth - 1);
  const std::string right = random_expression(random, variables, static_cast<int>(random() % depth));
  switch (random() % 6) {
    case 0:
      return pick({"min(", "max(", "gcd(", "ceil_div(", "xor(", "pow("}) + left + ", " + right + ")";
    case 1:
      return pick({"abs(", "-(", "(not ", "is_prime(", "isqrt(", "digit_sum("}) + left + ")";
    default:
      return "(" + left +
             pick({" + ", " + ", " - ", " - ", " * ", " // ", " % ", " < ", " <= ", " > ",
                   " >= ", " == ", " != ", " and ", " or "}) +
             right + ")";
  }
}

}  // namespace bullpen::testing
