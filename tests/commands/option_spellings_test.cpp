// A spelling that one option takes works in every option of its kind.
#include <gmock/gmock.h>

#include "output/field_path.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

using output::List;
using output::Value;

List column(const Value& rows, const std::string& path) {
  List values;
  for (const Value& row : rows.list())
    values.push_back(*find_path(row.record(), path, output::Prefer::place));
  return values;
}

TEST(OptionSpellings, ParametersAreSetAlikeInEveryPileCommand) {
  for (const char* set : {"M=5", "M=2+3", "M=1,M=5"})
    EXPECT_EQ(bullpen_json(std::string("pile grundy bachet --set ") + set).at("period"), 6) << set;
}

TEST(OptionSpellings, RangesTakeStepsAndExpressions) {
  const std::pair<std::string, List> cases[] = {{"1..9:2", {1, 3, 5, 7, 9}},
                                                {"2..3*3:3", {2, 5, 8}},
                                                {"4…6", {4, 5, 6}},
                                                {"1..7//2", {1, 2, 3}},
                                                {"3..4:5", {3}}};
  for (const auto& [range, values] : cases) {
    const Value swept = bullpen_json("sweep --param n=" + range + " -- pile grundy --subtract {n}");
    EXPECT_EQ(column(swept.at("rows"), "params.n"), values) << range;
    const Value solved = bullpen_json("pile solve --moves -1,-2 --start S --range S=" + range);
    EXPECT_EQ(column(solved.at("positions"), "start.0"), values) << range;
  }
  EXPECT_TRUE(is_refused("pile solve --moves -1 --start S --range S=1..9:0", "step"));
  EXPECT_TRUE(is_refused("sweep --param n=1..9:0 -- pile grundy --subtract {n}", "step"));
}

TEST(OptionSpellings, SteppedRangesPickFromTheWholeOnes) {
  const std::string game = "pile solve --moves +1,*2 --end >=30 --start A,B ";
  const Value whole = bullpen_json(game + "--range A=1..12,B=2..20");
  List expected;
  for (const Value& row : whole.at("positions").list()) {
    const List& start = row.at("start").list();
    if (start[0].integer() % 3 == 1 && start[1].integer() % 4 == 2) expected.push_back(row);
  }
  EXPECT_EQ(bullpen_json(game + "--range A=1..12:3,B=2..20:4").at("positions").list(), expected);

  const Value made = bullpen_json("pile variants exam-two-piles --vary N=61..120:4 --count 3");
  for (const Value& n : column(made.at("variants"), "params.N")) EXPECT_EQ(n.integer() % 4, 1);
}

TEST(OptionSpellings, SetsMayStandInBraces) {
  EXPECT_EQ(bullpen_json("pile grundy --subtract {2,5} --sum {2,5}").at("winning_moves"),
            bullpen_json("pile grundy --subtract 2,5 --sum 2,5").at("winning_moves"));
}

TEST(OptionSpellings, FieldsGoByPlaceOrByName) {
  const ScratchFolder folder;
  const std::string compare = "compare --strategy simple,knuth --game mastermind:3x";
  const Value total = bullpen_json(compare + "4").at("strategies").list()[1].at("total");
  for (const std::string path : {"strategies.1.total", "strategies.knuth.total"}) {
    const Value kept = bullpen_json("sweep --param n=3..4 --keep max:" + path + " -- " + compare + "{n}");
    EXPECT_EQ(column(kept.at("rows"), "result." + path), List{total});
    const std::string claims = folder.write(
        "claims.json", R"({"bullpen_claims": 1, "claims": [{"claim": "c", "source": "s", "command": ")" +
                           compare + R"(4", "fields": [")" + path + R"("], "published": )" +
                           std::to_string(total.integer()) + "}]}");
    EXPECT_EQ(column(bullpen_json("reproduce --claims " + claims).at("rows"), "computed"), List{total});
  }
}

TEST(OptionSpellings, ANumberThatIsAlsoALabelKeepsBothMeanings) {
  const output::Record result = {
      {"answers", List{output::Record{{"id", "1"}, {"n", 10}}, output::Record{{"id", "2.a"}, {"n", 20}}}}};
  EXPECT_EQ(*find_path(result, "answers.1.n", output::Prefer::label), 10);
  EXPECT_EQ(*find_path(result, "answers.1.n", output::Prefer::place), 20);
  EXPECT_EQ(*find_path(result, "answers.2.a.n", output::Prefer::place), 20);
  EXPECT_EQ(find_path(result, "answers.2.n", output::Prefer::label), nullptr);
}

TEST(OptionSpellings, TheShardIsPutIntoEveryOutput) {
  const ScratchFolder folder;
  bullpen_json("optimal --game bulls:3x6 --shard 1/2 --checkpoint " + folder.path("c{shard}") +
               " --save-tree " + folder.path("t{shard}.txt"));
  EXPECT_EQ(bullpen_json("verify " + folder.path("t1.txt")).at("valid"), true);
  EXPECT_THAT(file_contents(folder.path("c1")), ::testing::StartsWith("bullpen checkpoint"));
}

TEST(OptionSpellings, ATreeNamedSvgIsDrawn) {
  const ScratchFolder folder;
  bullpen_json("optimal --game bulls:2x4 --save-tree " + folder.path("tree.svg"));
  EXPECT_THAT(file_contents(folder.path("tree.svg")),
              ::testing::AllOf(::testing::StartsWith("<svg"), ::testing::HasSubstr(">01</text>")));
}

}  // namespace
}  // namespace bullpen::testing
