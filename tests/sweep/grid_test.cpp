#include <gmock/gmock.h>

#include <bit>
#include <random>
#include <set>

#include "sweep/grid/range_set.hpp"
#include "sweep/grid/shard.hpp"
#include "sweep/grid/text_template.hpp"
#include "sweep/journal/row.hpp"

namespace bullpen::sweep {
namespace {

using ::testing::ElementsAre;

std::vector<std::string> values_of(const std::string& definition) {
  const Parameter parameter = Parameter::parse(definition);
  std::vector<std::string> texts(parameter.size());
  for (std::size_t i = 0; i < texts.size(); ++i) {
    parameter.value(i, texts[i]);
    EXPECT_EQ(parameter.index_of(texts[i]), i) << texts[i];
  }
  return texts;
}

TEST(Parameter, ValuesComeInTheirStatedOrder) {
  EXPECT_THAT(values_of("n=-2..5:3"), ElementsAre("-2", "1", "4"));
  EXPECT_THAT(values_of("n = 9, 1..2"), ElementsAre("9", "1", "2"));
  EXPECT_THAT(values_of("m=+1,*2;+2,*3"), ElementsAre("+1,*2", "+2,*3"));
  EXPECT_THAT(values_of("f=../a.toml,b.toml"), ElementsAre("../a.toml", "b.toml"));
  EXPECT_THAT(values_of("s=subsets(4..6)"), ElementsAre("4", "5", "4,5", "6", "4,6", "5,6", "4,5,6"));
  EXPECT_THAT(values_of("n=-9223372036854775808..9223372036854775807:9223372036854775807"),
              ElementsAre("-9223372036854775808", "-1", "9223372036854775806"));
  const std::vector<std::string> codes = values_of("c=octal(3)");
  EXPECT_EQ(codes.size(), 448);
  EXPECT_EQ(codes[0] + codes[7] + codes[447], "0.0010.0110.777");
  EXPECT_FALSE(Parameter::parse("n=1..9:2").index_of("4"));
  EXPECT_FALSE(Parameter::parse("s=subsets(1..5,2)").index_of("1,2,3"));
}

TEST(Parameter, SubsetsOfOneSizeKeepTheCountingOrder) {
  const std::vector<std::string> all = values_of("s=subsets(1..9)");
  for (int size = 1; size <= 9; ++size) {
    std::vector<std::string> expected;
    for (unsigned bits = 1; bits < 512; ++bits) {
      if (std::popcount(bits) == size) expected.push_back(all[bits - 1]);
    }
    EXPECT_EQ(values_of("s=subsets(1..9," + std::to_string(size) + ")"), expected);
  }
  EXPECT_EQ(values_of("s=subsets(1..63,2)").back(), "62,63");
}

TEST(TextTemplate, FillsNamesAndExpressions) {
  const Grid grid({"a=1..3", "w=x,007"}, "a != 2");
  Point point;
  EXPECT_FALSE(grid.locate(2, point));
  ASSERT_TRUE(grid.locate(5, point));
  std::string text;
  TextTemplate("{{{w}}}:{ a * a - 1 }", grid, "--test").fill(point, text);
  EXPECT_EQ(text, "{007}:8");
}

TEST(Shard, SharesAreEvenAndMissNothing) {
  for (const int count : {1, 2, 3, 4, 16}) {
    std::set<std::uint64_t> points;
    for (int index = 0; index < count; ++index) {
      const Shard shard{index, count};
      int odd = 0;
      for (std::uint64_t slot = 0; slot < shard.slots(4800); ++slot) {
        points.insert(shard.point_in(slot));
        odd += static_cast<int>(shard.point_in(slot) % 2);
      }
      EXPECT_NEAR(odd, 2400.0 / count, 240.0 / count) << index << "/" << count;
    }
    EXPECT_EQ(points.size(), 4800);
    EXPECT_EQ(*points.rbegin(), 4799);
  }
}

TEST(RangeSet, MatchesAPlainSet) {
  std::mt19937 random(1);
  RangeSet ranges;
  std::set<std::uint64_t> plain;
  for (int round = 0; round < 100; ++round) {
    const std::uint64_t begin = random() % 200;
    const std::uint64_t end = begin + random() % 7;
    ranges.add({begin, end});
    for (std::uint64_t n = begin; n < end; ++n) plain.insert(n);
    for (std::uint64_t n = 0; n < 210; ++n) ASSERT_EQ(ranges.contains(n), plain.contains(n));
  }
}

TEST(Keep, ReachesNestedFieldsAndTellsLargeIntegersApart) {
  const auto result = [](std::int64_t total) {
    return output::Record{{"strategies", output::List{output::Record{{"name", "knuth"}, {"total", total}}}}};
  };
  const Keep keep = Keep::parse("min:strategies.knuth.total");
  EXPECT_GT(keep.score(result(1LL << 62)), keep.score(result((1LL << 62) + 1)));
}

}  // namespace
}  // namespace bullpen::sweep
