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

TEST(PileGrundy, ReportsPeriodsOfOutcomesClassesAndScores) {
  const auto impartial = bullpen_json("pile grundy --subtract 4,6,11,14");
  EXPECT_EQ(impartial.at("period"), 34);
  EXPECT_EQ(impartial.at("outcome_period"), 17);
  EXPECT_EQ(impartial.at("outcome_preperiod"), 12);
  EXPECT_TRUE(bullpen_json("pile grundy --octal 0.6 --up-to 500").at("outcome_period").is_null());

  const auto partizan = bullpen_json("pile grundy --left 1,4 --right 2,10");
  EXPECT_EQ(partizan.at("preperiod"), 26);
  EXPECT_EQ(partizan.at("ends_in"), "R");
  EXPECT_EQ(bullpen_json("pile grundy --subtract 5,7 --scoring").at("period"), 14);
  EXPECT_THAT(run_bullpen("pile grundy --subtract 5,7 --scoring").out,
              HasSubstr("0 0 0 0 0 5 5 7 7 7 7 7 2 2 0 0"));
}

// A guard that always holds hides the subtraction sets, so the general solver runs.
TEST(PileGrundy, RuleFilesGiveTheSameClassesAndScores) {
  const ScratchFolder folder;
  const auto values = [&](const std::string& game) {
    const bool proved = bullpen_json("pile grundy --up-to 99 --values " + folder.path("b.txt") + " " + game)
                            .at("proved")
                            .flag();
    return std::pair{proved, file_contents(folder.path("b.txt"))};
  };
  for (const std::string guard : {"", ", when = 'x >= 0'"}) {
    const auto file = [&](const std::string& first, const std::string& second) {
      return folder.write("g.toml", "piles = ['a']\nmove = [{ each = 'x - k', k = [2, 3], " + first + guard +
                                        " }, { each = 'x - 7', " + second + " }]");
    };
    for (const std::string play : {"", " --misere"}) {
      EXPECT_EQ(values(file("player = 'first'", "player = 'second'") + play),
                std::pair(guard.empty(), values("--left 2,3 --right 7" + play).second));
    }
    EXPECT_EQ(values(file("score = 'k'", "score = 7")),
              std::pair(guard.empty(), values("--scoring --subtract 2,3,7").second));
  }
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

  EXPECT_TRUE(is_refused(rules(one + "[[move]]\neach = 'x // 2'"), "return to 0"));
  EXPECT_TRUE(is_refused(rules(one + "last_mover_wins = false\n[[move]]\neach = 'x - 1'"), "normal play"));
  EXPECT_TRUE(is_refused(rules("piles = ['a', 'b']\n[[move]]\neach = 'x - 1'"), "one pile"));
}

TEST(PileGrundy, TakesRangesAndLaskersNim) {
  EXPECT_EQ(bullpen_json("pile grundy --subtract 1..10").at("period"), 11);
  EXPECT_EQ(bullpen_json("pile grundy --subtract 1..3,9..13:2").at("rules").at("subtract"), "1,2,3,9,11,13");
  EXPECT_THAT(run_bullpen("pile grundy laskers-nim --up-to 12").out,
              ::testing::HasSubstr("0 1 2 4 3 5 6 8 7 9 10 12 11"));
  EXPECT_TRUE(is_refused("pile solve laskers-nim --start 5", "only 'pile grundy'"));
}

TEST(PileGrundy, PlaysMisere) {
  EXPECT_EQ(bullpen_json("pile grundy --octal 0.77 --misere --sum 5,7,11").at("winner"), "second");
  EXPECT_THAT(run_bullpen("pile grundy --subtract 1..3 --misere").out,
              ::testing::HasSubstr("heap 0: 1 0 2 3 1 0 2 3"));
  const output::Value cut = bullpen_json("pile grundy --named kayles --misere --up-to 200 --memory 1M", 3);
  EXPECT_GT(cut.at("heaps").integer(), 20);
  EXPECT_LT(cut.at("heaps").integer(), 40);
}

TEST(PileGrundy, GoesOnFromACheckpoint) {
  const ScratchFolder folder;
  int runs = 0;
  for (const std::string game : {"--octal 0.56", "--named grundy", "--subtract squares", "take-half"}) {
    const std::string saved = " --checkpoint " + folder.path(std::to_string(++runs));
    const std::string line = "pile grundy " + game + " --values " + folder.path("b.txt") + " --up-to ";
    bullpen_json(line + "3000");
    const std::string expected = file_contents(folder.path("b.txt"));
    for (const char* last : {"700", "1500", "3000", "20", "3000"}) bullpen_json(line + last + saved);
    EXPECT_TRUE(file_contents(folder.path("b.txt")) == expected) << game;
    EXPECT_TRUE(is_refused(line + "9 --misere" + saved, "another game"));
  }
  std::string bytes = file_contents(folder.path("1"));
  bytes[bytes.size() / 2] ^= 1;
  EXPECT_TRUE(is_refused("pile grundy --octal 0.56 --checkpoint " + folder.write("1", bytes), "damaged"));
  EXPECT_TRUE(file_contents(folder.path("1")) == bytes);
}

TEST(PileGrundy, OpensACheckpointOfFormat1) {
  const ScratchFolder folder;
  const std::string copy =
      folder.write("old.ckpt", file_contents(source_path("tests/data/stored/nim-checkpoint-1.ckpt")));
  const std::string line = "pile grundy --octal 0.56 --up-to 2000 --values ";
  bullpen_json(line + folder.path("fresh"));
  bullpen_json(line + folder.path("resumed") + " --checkpoint " + copy);
  EXPECT_TRUE(file_contents(folder.path("fresh")) == file_contents(folder.path("resumed")));
}

TEST(PileGrundy, ALimitLeavesWhatIsKnown) {
  const auto heaps = bullpen_json("pile grundy --octal 0.6 --memory 1M", 3).at("heaps").integer();
  EXPECT_GT(heaps, (1 << 20) / 2.5) << "about 2 bytes a heap";
  EXPECT_LE(heaps, (1 << 20) / 2);
  const auto timed = bullpen_json("pile grundy --octal 0.06 --time-limit 0.05 --sum 30000000", 3);
  EXPECT_EQ(timed.at("proved"), false);
  EXPECT_TRUE(timed.at("winner").is_null());
}

TEST(PileGrundy, RefusesBadInput) {
  EXPECT_TRUE(is_refused("pile grundy", "no game"));
  EXPECT_TRUE(is_refused("pile grundy --octal 0.7 --subtract 1", "more than one game"));
  EXPECT_TRUE(is_refused("pile grundy --left 1", "both --left and --right"));
  EXPECT_TRUE(is_refused("pile grundy --left 1 --right 2 --sum 3,4", "needs nim values"));
  EXPECT_TRUE(is_refused("pile grundy --octal 0.7 --scoring", "goes with --subtract"));
  EXPECT_TRUE(is_refused("pile grundy --subtract 1 --scoring --misere", "the score decides"));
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
