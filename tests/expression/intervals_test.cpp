#include "expression/intervals.hpp"

#include <gtest/gtest.h>

#include "tests/support/random_expression.hpp"

namespace bullpen::expression {
namespace {

const Scope kIntervalScope = {{"a", "b"}};

TEST(Intervals, HoldEveryValueAndRuleOutFailure) {
  std::mt19937 random(1);
  const auto interval = [&] {
    const auto low = static_cast<std::int64_t>(random() % 17) - 8;
    return Interval{low, low + static_cast<std::int64_t>(random() % 5)};
  };
  int bounded = 0;
  for (int round = 0; round < 20'000; ++round) {
    const std::string text = testing::random_expression(random, kIntervalScope.variables, 1 + round % 4);
    const Expression parsed = Expression::parse(text, kIntervalScope);
    const Interval variables[] = {interval(), interval()};
    const std::optional<Interval> range = bound(parsed, variables);
    if (!range) continue;
    ++bounded;
    for (std::int64_t a = variables[0].low; a <= variables[0].high; ++a) {
      for (std::int64_t b = variables[1].low; b <= variables[1].high; ++b)
        ASSERT_TRUE(range->holds(parsed.evaluate(std::vector{a, b}))) << text << " at " << a << ", " << b;
    }
    if (variables[0].is_point() && variables[1].is_point()) {
      ASSERT_TRUE(range->is_point()) << text;
    }
  }
  EXPECT_GT(bounded, 15'000);
}

TEST(Intervals, AreTightWhereEachVariableAppearsOnce) {
  const Interval variables[] = {{2, 5}, {-1, 3}};
  const Interval range = bound(Expression::parse("a % 7 - 10 * abs(b)", kIntervalScope), variables).value();
  EXPECT_EQ(range.low, -28);
  EXPECT_EQ(range.high, 5);
}

}  // namespace
}  // namespace bullpen::expression
