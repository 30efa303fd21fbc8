#include "expression/strips.hpp"

#include <gtest/gtest.h>

#include <random>

#include "expression/printer.hpp"
#include "tests/support/random_expression.hpp"

namespace bullpen::expression {
namespace {

const Scope kStripScope = {{"a", "b"}};

std::optional<std::int64_t> scalar(const Expression& parsed, std::int64_t a, std::int64_t b) {
  try {
    return parsed.evaluate(std::vector{a, b});
  } catch (const ArithmeticError&) {
    return std::nullopt;
  }
}

TEST(Strips, AgreeWithScalarEvaluation) {
  std::mt19937 random(1);
  const auto small = [&](int most) { return static_cast<std::int64_t>(random() % (2 * most + 1)) - most; };
  std::int64_t compared = 0;
  for (int round = 0; round < 6000; ++round) {
    const std::string text = testing::random_expression(random, kStripScope.variables, 1 + round % 4);
    const Expression parsed = Expression::parse(text, kStripScope);
    const Strip a{small(30), small(3)};
    const Strip b{small(30), small(1)};
    const bool lists = round % 3 != 0;
    StripEvaluator strips(lists ? 16 : 1);
    for (std::int64_t lane = 0; lane < 40; lane += strips.length()) {
      strips.begin(40 - lane);
      try {
        const Strip values =
            strips.evaluate(parsed, std::vector<Strip>{{a.at(lane), a.step}, {b.at(lane), b.step}});
        for (std::int64_t at = 0; at < strips.length(); ++at, ++compared)
          ASSERT_EQ(values.at(at), scalar(parsed, a.at(lane + at), b.at(lane + at))) << text;
      } catch (const ArithmeticError&) {
        // Without lists there is no false alarm.
        ASSERT_TRUE(lists || !scalar(parsed, a.at(lane), b.at(lane))) << text;
        break;
      }
    }
  }
  EXPECT_GT(compared, 150000);
}

TEST(Strips, EndWhereAComparisonChanges) {
  StripEvaluator strips(16);
  strips.begin(1'000'000);
  const Strip ended =
      strips.evaluate(Expression::parse("a * 2 + b >= 1000", kStripScope), std::vector<Strip>{{0, 1}, {100}});
  EXPECT_TRUE(ended.is_zero());
  EXPECT_EQ(strips.length(), 450);
}

TEST(Printer, KeepsTheMeaning) {
  std::mt19937 random(2);
  for (int round = 0; round < 3000; ++round) {
    const Expression parsed = Expression::parse(
        testing::random_expression(random, kStripScope.variables, 1 + round % 4), kStripScope);
    const std::string text = to_text(parsed, kStripScope);
    const Expression again = Expression::parse(text, kStripScope);
    for (const std::int64_t a : {-7, 0, 5}) ASSERT_EQ(scalar(again, a, 3), scalar(parsed, a, 3)) << text;
  }
  EXPECT_EQ(to_text(Expression::parse("max((a),b,3)>=(2*a-(b-1))", kStripScope), kStripScope),
            "max(a, b, 3) >= 2 * a - (b - 1)");
}

}  // namespace
}  // namespace bullpen::expression
