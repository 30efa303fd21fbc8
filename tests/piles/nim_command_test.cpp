#include <gmock/gmock.h>

#include "output/json.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

using ::testing::HasSubstr;

TEST(PileGrundy, ReportsAProvedPeriod) {
  const auto result = bullpen_json("pile grundy --named kayles");
  EXPECT_EQ(result.at("proved"), true);
  EXPECT_EQ(result.at("preperiod"), 71);
  EXPECT_EQ(result.at("period"), 12);
  EXPECT_EQ(result.at("max"), 8);
  EXPECT_EQ(result.at("max_at"), 27);
}

TEST(PileGrundy, OfficersAndGrundysGameToTwoToTheTwenty) {
  const auto officers = bullpen_json("pile grundy --octal 0.6 --up-to 1048576");
  EXPECT_EQ(officers.at("proved"), false);
  EXPECT_TRUE(officers.at("period").is_null());
  EXPECT_EQ(officers.at("max"), 302);
  EXPECT_EQ(officers.at("max_at"), 671'288);
  const auto grundy = bullpen_json("pile grundy --named grundy --up-to 1048576");
  EXPECT_EQ(grundy.at("max"), 231);
  EXPECT_EQ(grundy.at("max_at"), 763'622);
}

TEST(PileGrundy, SolvesSums) {
  EXPECT_EQ(output::to_json(bullpen_json("pile grundy --subtract 2,3 --sum 4").at("winning_moves")), "[[1]]");
  EXPECT_EQ(bullpen_json("pile grundy --named grundy --sum 7,10").at("winner"), "second");
  EXPECT_EQ(
      output::to_json(bullpen_json("pile grundy --subtract 1,2 --sum 1000000000000,3").at("winning_moves")),
      "[[999999999999, 3], [1000000000000, 1]]");
  const auto huge = bullpen_json("pile grundy --octal 0.77 --sum 1000000000000");
  EXPECT_EQ(huge.at("winner"), "first");
  EXPECT_EQ(huge.at("more_winning_moves"), true);
}

TEST(PileGrundy, WritesABFileAndAPage) {
  const ScratchFolder folder;
  bullpen_json("pile grundy --subtract 1 --up-to 5 --values " + folder.path("b.txt") + " --report " +
               folder.path("p.html"));
  EXPECT_EQ(file_contents(folder.path("b.txt")), "0 0\n1 1\n2 0\n3 1\n4 0\n5 1\n");
  EXPECT_THAT(file_contents(folder.path("p.html")), HasSubstr("first period"));
}

TEST(PileGrundy, ReadsRuleFiles) {
  const ScratchFolder folder;
  EXPECT_EQ(bullpen_json("pile grundy bachet --set M=5").at("period"), 6);
  const auto rules = [&](const std::string& text) { return "pile grundy " + folder.write("g.toml", text); };
  const std::string one = "piles = ['a']\n";

  const auto nim = bullpen_json(rules(one + "[[move]]\neach = 'x - k'\nk = [1, 'x']") + " --up-to 300");
  EXPECT_EQ(nim.at("max"), 300);
  EXPECT_EQ(nim.at("proved"), false);
  const std::string upward =
      rules(one + "end = 'a >= 7'\n[[move]]\neach = 'x + 1'\n[[move]]\neach = 'x + 3'");
  bullpen_json(upward + " --up-to 7 --values " + folder.path("b.txt"));
  EXPECT_EQ(file_contents(folder.path("b.txt")), "0 1\n1 0\n2 1\n3 0\n4 1\n5 2\n6 1\n7 0\n");
  EXPECT_EQ(output::to_json(bullpen_json(upward + " --sum 4").at("winning_moves")), "[[7]]");

  EXPECT_TRUE(is_refused(rules(one + "[[move]]\neach = 'x // 2'"), "return to heap 0"));
  EXPECT_TRUE(is_refused(rules(one + "last_mover_wins = false\n[[move]]\neach = 'x - 1'"), "normal play"));
  EXPECT_TRUE(is_refused(rules("piles = ['a', 'b']\n[[move]]\neach = 'x - 1'"), "one pile"));
}

TEST(PileGrundy, ALimitLeavesWhatIsKnown) {
  EXPECT_EQ(bullpen_json("pile grundy --octal 0.6 --memory 1M", 3).at("heaps"), 65'536);
  const auto timed = bullpen_json("pile grundy --octal 0.06 --time-limit 0.05 --sum 30000000", 3);
  EXPECT_EQ(timed.at("proved"), false);
  EXPECT_TRUE(timed.at("winner").is_null());
}

TEST(PileGrundy, RefusesBadInput) {
  EXPECT_TRUE(is_refused("pile grundy", "no game"));
  EXPECT_TRUE(is_refused("pile grundy --octal 0.7 --subtract 1", "more than one game"));
  EXPECT_TRUE(is_refused("pile grundy --octal 0.18", "'8'"));
  EXPECT_TRUE(is_refused("pile grundy --octal 2.1", "'0.' or '4.'"));
  EXPECT_TRUE(is_refused("pile grundy --octal 0." + std::string(65, '7'), "64 digits"));
  EXPECT_TRUE(is_refused("pile grundy --subtract 1,0", "'0'"));
  EXPECT_TRUE(is_refused("pile grundy --subtract 1,,2", "''"));
  EXPECT_TRUE(is_refused("pile grundy --subtract 1 --sum 3,-1", "--sum"));
  EXPECT_TRUE(is_refused("pile grundy --subtract squares --up-to 10 --sum 11", "raise --up-to"));
  EXPECT_TRUE(is_refused("pile grundy --octal 0.6 --up-to 10 --sum 11", "raise --up-to"));
}

}  // namespace
}  // namespace bullpen::testing
