#include "expression/expression.hpp"

#include <gmock/gmock.h>

#include "expression/arithmetic.hpp"

namespace bullpen::expression {
namespace {

using ::testing::HasSubstr;

const Scope kScope = {{"a", "b"}, {{"N", 77}}, {{"pick", 0, 2}}};

std::int64_t value_of(std::string_view text, std::int64_t a = 7, std::int64_t b = -2) {
  struct Digits : Calls {
    std::int64_t call(std::size_t, std::span<const std::int64_t> arguments) override {
      std::int64_t number = 9;
      for (const std::int64_t digit : arguments) number = number * 10 + digit;
      return number;
    }
  } calls;
  const std::int64_t variables[] = {a, b};
  return Expression::parse(text, kScope).evaluate(variables, &calls);
}

std::string error_of(std::string_view text, std::int64_t a = 7, std::int64_t b = -2) {
  try {
    return "no error: " + std::to_string(value_of(text, a, b));
  } catch (const InputError& error) {
    return error.what();
  }
}

std::string repeated(std::string_view piece, int times) {
  std::string text;
  while (times-- > 0) text += piece;
  return text;
}

TEST(Expression, ComputesAsPythonDoes) {
  const std::pair<const char*, std::int64_t> cases[] = {{"1 + 2 * 3", 7},
                                                        {"(1 + 2) * 3", 9},
                                                        {"10 - 3 - 2", 5},
                                                        {"N - 1", 76},
                                                        {"a // b", -4},
                                                        {"a % b", -1},
                                                        {"-a // 2", -4},
                                                        {"-a % 3", 2},
                                                        {"ceil_div(a, 2)", 4},
                                                        {"ceil_div(a, b)", -3},
                                                        {"min(a, b, 0)", -2},
                                                        {"max(a, N)", 77},
                                                        {"abs(b)", 2},
                                                        {"gcd(a * 6, b * 2)", 2},
                                                        {"gcd(0, 0)", 0},
                                                        {"1 < a < 5", 0},
                                                        {"1 < a <= 7 != b", 1},
                                                        {"not a == 7 or b < 0 and false", 0},
                                                        {"(a > 0) + (b > 0)", 1},
                                                        {"10_000", 10000},
                                                        {"pick()", 9},
                                                        {"pick(a, 1 + 2)", 973},
                                                        {"a × 2 − 1 ≥ 13", 1},
                                                        {"a\u00A0≤ 6 or a ≠ 7", 0}};
  for (const auto& [text, value] : cases) EXPECT_EQ(value_of(text), value) << text;
}

TEST(Expression, SkipsWhatAGuardRulesOut) {
  EXPECT_EQ(value_of("b != 0 and a // b > 1", 7, 0), 0);
  EXPECT_EQ(value_of("b == 0 or 1 // 0", 7, 0), 1);
}

TEST(Expression, ReportsEveryOverflowAndDivisionByZero) {
  for (const char* text :
       {"a - 1", "a + a", "a * 2", "-a", "abs(a)", "a // b", "ceil_div(a, b)", "gcd(a, 0)"}) {
    EXPECT_EQ(error_of(text, kLeast, -1), "overflow") << text;
  }
  EXPECT_EQ(value_of("a % b", kLeast, -1), 0);
  for (const char* text : {"a // 0", "a % 0", "ceil_div(1, 0)"})
    EXPECT_EQ(error_of(text), "division by zero");
}

TEST(Expression, NamesTheCauseAndTheColumn) {
  const std::pair<const char*, const char*> cases[] = {
      {"a ≥ * 2", "found '*' at column 5"},
      {"(a + 1", "expected ')' but found the end at column 7"},
      {"", "found the end at column 1"},
      {"a b", "expected an operator"},
      {"1 + zzz", "unknown name 'zzz'"},
      {"а + 1", "(U+0430)"},
      {"mix(a, b)", "unknown function 'mix'"},
      {"abs(a, b)", "takes 1 argument, not 2"},
      {"a / 2", "write //"},
      {"a = 2", "write =="},
      {"a ** 2", "pow(a, 2)"},
      {"log(a)", "isqrt"},
      {"2a", "write *"},
      {"“a”", "U+201C"},
      {"pick", "needs brackets"},
      {"9223372036854775808", "64 bits"}};
  for (const auto& [text, cause] : cases) EXPECT_THAT(error_of(text), HasSubstr(cause)) << text;
}

TEST(Expression, RefusesWhatIsPastItsLimits) {
  EXPECT_EQ(value_of(repeated("(", kMaxNesting) + "a" + repeated(")", kMaxNesting)), 7);
  for (const char* opener : {"(", "-", "not ", "abs("}) {
    EXPECT_THAT(error_of(repeated(opener, kMaxNesting + 1) + "a"), HasSubstr("nesting"));
  }
  EXPECT_THAT(error_of(repeated("a + ", 100000) + "a"), HasSubstr("more than 2000"));
  EXPECT_THAT(error_of(repeated("0 < (", 60) + "a" + repeated(") < 9", 60)), HasSubstr("chained"));
}

TEST(Expression, KnowsPrimes) {
  for (std::int64_t number = -2; number < 20000; ++number) {
    bool prime = number >= 2;
    for (std::int64_t divisor = 2; divisor * divisor <= number; ++divisor) prime &= number % divisor != 0;
    ASSERT_EQ(is_prime(number), prime) << number;
  }
  EXPECT_TRUE(is_prime((std::int64_t{1} << 61) - 1));
  EXPECT_FALSE(is_prime(3215031751));
  EXPECT_FALSE(is_prime(3825123056546413051));
}

TEST(Expression, DescribesItself) {
  const Expression parsed = Expression::parse("b >= N - 1", kScope);
  EXPECT_TRUE(parsed.is_condition());
  EXPECT_TRUE(parsed.uses(1));
  EXPECT_FALSE(parsed.uses(0));
  EXPECT_TRUE(Expression::parse("N * 2", kScope).is_constant());
  EXPECT_TRUE(is_free_name("куча_1"));
  for (const char* name : {"", "1a", "a b", "min", "not", "a$"}) EXPECT_FALSE(is_free_name(name)) << name;
}

}  // namespace
}  // namespace bullpen::expression
