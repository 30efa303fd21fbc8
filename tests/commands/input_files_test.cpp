// Files as people have them give the right answer, or an error that names the way on.
#include <gmock/gmock.h>

#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

using output::Value;
using ::testing::AllOf;
using ::testing::HasSubstr;

class Input : public ::testing::Test {
 protected:
  std::string words(std::string_view list) const {
    return "suggest --feedback wordle --words " + folder.write("list", list);
  }
  std::string weighed(std::string_view table) const {
    return words(table) + " --weights " + folder.path("list");
  }
  static Value texts(const std::vector<std::string>& items) { return items; }

  const ScratchFolder folder;
};

TEST_F(Input, RowNumbersAreNoWeights) {
  for (const char* table :
       {"rank,word\n1,mill\n2,hill\n3,pill\n4,sill\n", "1 mill\n2 hill\n3 pill\n4 sill\n"})
    EXPECT_TRUE(is_refused(weighed(table), "row numbers"));
  EXPECT_EQ(bullpen_json(weighed("1 mill\n2 hill\n3 pill\n4 sill\n") + " --weight-column 1").at("weight"),
            10);
  EXPECT_EQ(bullpen_json(weighed("word,count\nmill,1\nhill,2\npill,3\n")).at("guess"), "pill");
  EXPECT_EQ(bullpen_json(weighed("1,mill,90\n2,hill,7\n3,pill,3\n")).at("weight"), 100);
}

TEST_F(Input, LogarithmsNeedTheirScale) {
  for (const char* table :
       {"word,zipf\nmill,3\nhill,1\n", "word,Lg10WF\nmill,3\nhill,1\n", "mill,-3\nhill,-1\n"})
    EXPECT_TRUE(is_refused(weighed(table), "--weight-scale"));
  const std::string zipf = weighed("word,zipf\nmill,3\nhill,1\n") + " --weight-scale ";
  EXPECT_EQ(bullpen_json(zipf + "log10").at("weight").number(), 1010);
  EXPECT_EQ(bullpen_json(zipf + "log2").at("weight").number(), 10);
  EXPECT_EQ(bullpen_json(zipf + "linear").at("weight").number(), 4);
  EXPECT_NEAR(bullpen_json(zipf + "ln").at("weight").number(), 22.8038, 1e-4);
}

TEST_F(Input, AnAmbiguousMarkIsRefused) {
  const std::string mixed = weighed("word;count\nmill;12.400\nhill;870\n");
  EXPECT_TRUE(is_refused(mixed, "--decimal-mark"));
  EXPECT_EQ(bullpen_json(mixed + " --decimal-mark ,").at("weight"), 13270);
  EXPECT_EQ(bullpen_json(mixed + " --decimal-mark .").at("weight"), 882.4);
  for (const char* clear : {"mill,12.400\nhill,870\n", "mill;12.4\nhill;870\n", "mill;0,400\nhill;882\n"})
    EXPECT_EQ(bullpen_json(weighed(clear)).at("weight"), 882.4) << clear;
}

TEST_F(Input, RowsOfOneSecretAddUp) {
  const std::string line = weighed("word,pos,count\nmill,noun,50\nhill,noun,60\nMill,verb,25\n");
  EXPECT_EQ(bullpen_json(line).at("guess"), "mill");
  EXPECT_EQ(bullpen_json(line).at("weight"), 135);
  EXPECT_THAT(run_bullpen(line).err, HasSubstr("of 1 row"));
}

TEST_F(Input, CostsAreInTheUnitsOfTheFile) {
  const std::string game = " --game bulls:1x3 --weights " + folder.write("w", "0,0.5\n1,0.25\n2,0.125\n");
  const double least = 0.5 + 2 * 0.25 + 3 * 0.125;
  const Value best = bullpen_json("optimal" + game);
  EXPECT_EQ(best.at("weight"), 0.875);
  EXPECT_EQ(best.at("cost"), least);
  EXPECT_EQ(best.at("cost_lower_bound"), least);
  EXPECT_EQ(bullpen_json("optimal --below 1.375" + game).at("status"), "infeasible");
  EXPECT_EQ(bullpen_json("optimal --below 1.3751" + game).at("status"), "optimal");
  EXPECT_EQ(bullpen_json("rank --guess 1" + game).at("guesses").list().at(0).at("gap"), 0.25);
  const Value row =
      bullpen_json("compare --strategy simple --first 1 --regret --report " + folder.path("r.html") + game)
          .at("strategies")
          .list()
          .at(0);
  EXPECT_EQ(row.at("cost"), least + 0.25);
  EXPECT_THAT(file_contents(folder.path("r.html")),
              AllOf(HasSubstr("1.625"), ::testing::Not(HasSubstr("1625"))));

  folder.write("w1", "0,1.7\n");
  folder.write("w2", "0,1.03\n");
  const Value kept = bullpen_json(
      "sweep --param n=1,2 --keep min:cost -- optimal --game bulls:1x1 --weights " + folder.path("w{n}"));
  EXPECT_EQ(kept.at("rows").list().at(0).at("result").at("cost"), 1.03);
}

TEST_F(Input, ACodePageIsNamedAndNeverGuessed) {
  folder.write("w.txt", "\xCA\xCE\xD2\n\xCA\xC8\xD2\n\xD0\xCE\xD2\n");  // КОТ, КИТ and РОТ in CP1251
  const auto refusal = AllOf(HasSubstr("w.txt:1"), HasSubstr("--encoding"));
  EXPECT_THAT(run_in(folder, "bullpen optimal --words w.txt").err, refusal);
  EXPECT_EQ(run_in(folder, "bullpen optimal --words w.txt --encoding CP1251 --save-tree t.txt").exit_code, 0);
  EXPECT_THAT(file_contents(folder.path("t.txt")), HasSubstr("кит\n"));
  EXPECT_THAT(run_in(folder, "bullpen verify t.txt").err, refusal);
  EXPECT_EQ(run_in(folder, "bullpen verify t.txt --encoding CP1251").exit_code, 0);

  const std::string rules =
      "pile solve --start 3 " +
      folder.write("g.toml", "piles = ['a']\n[[move]]\nname = '\xF5\xEE\xE4'\neach = 'x - 1'\n");
  EXPECT_TRUE(is_refused(rules, "g.toml:3"));
  EXPECT_EQ(bullpen_json(rules + " --encoding CP1251").at("rules").at("move").list().at(0).at("name"), "ход");
}

TEST_F(Input, NoWordIsAltered) {
  const std::string line = words("tog'\n'tis\nsuv\n'non'\n") + " --length 3";
  EXPECT_EQ(bullpen_json(line).at("candidates"), texts({"non", "suv"}));
  EXPECT_THAT(run_bullpen(line).err, HasSubstr("dropped 2"));
}

TEST_F(Input, AGreekWordKeepsItsFinalSigma) {
  const std::string line = words("ΛΟΓΟΣ\nτοπος\nσταση\n");
  EXPECT_EQ(bullpen_json(line).at("candidates"), texts({"λογος", "σταση", "τοπος"}));
  EXPECT_EQ(bullpen_json(line + " --merge-letters ς=σ").at("rules").at("word_hash"),
            bullpen_json(words("λογοσ\nτοποσ\nσταση\n")).at("rules").at("word_hash"));
}

TEST_F(Input, TheKeysOfAnObjectNeedNoQuotes) {
  EXPECT_EQ(bullpen_json(words("const ok = {\n  mill: true,\n  hill: true,\n}\n\nexport default ok\n"))
                .at("candidates"),
            texts({"hill", "mill"}));
}

TEST_F(Input, ATreeMayBeAGuessWithItsBranchesByReply) {
  const std::string tree = folder.write(
      "t.json",
      R"({"guess": "mill", "map": {"2222": "mill", "0222": {"guess": "hill", "map": {"0222": "pill"}}}})");
  EXPECT_EQ(
      bullpen_json("verify " + tree + " --feedback wordle --words " + folder.write("w", "mill\nhill\npill\n"))
          .at("total"),
      6);
}

TEST_F(Input, RedPegsAreBulls) {
  EXPECT_EQ(bullpen_json("suggest --game mastermind:3x3 --history 123=rww").at("candidates"),
            texts({"132", "213", "321"}));
}

TEST_F(Input, StartsThatAreAllOverAreAnError) {
  const std::string game = " --moves +1,*2 --end '>=30' --start 22,21,20";
  for (const char* command : {"ask --ask winner", "solve", "tree", "variants --ask winner"})
    EXPECT_TRUE(is_refused(std::string("pile ") + command + game, "already over"));
  EXPECT_EQ(
      bullpen_json("sweep --param n=9,10 -- pile ask --moves +1 --end '>=10' --start {n} --ask winner", 1)
          .at("errors"),
      1);
  EXPECT_EQ(bullpen_json("pile ask --moves -1 --end '<=20' --range S=1..9 --open S --ask 'min first_wins(1)'")
                .at("answers")
                .list()
                .at(0)
                .at("values"),
            Value(std::vector{21}));
}

TEST_F(Input, TooManyMovesForTheMemoryAreRefused) {
  const std::string rules = folder.write("g.toml",
                                         "piles = ['a']\nstart = [3000]\n[[move]]\neach = 'x - i - j'\n"
                                         "choose = { i = [1, 1000], j = [0, 999] }\n");
  EXPECT_TRUE(is_refused("pile solve --memory 10M " + rules, "raise --memory"));
}

TEST_F(Input, SuggestTakesALimitAndAnObjective) {
  const std::string game = " --game mastermind:4x6";
  for (const char* goal : {" --max-guesses 5", " --objective worst"}) {
    const Value result = bullpen_json("suggest" + game + goal);
    EXPECT_EQ(result.at("total"), 5626);
    EXPECT_EQ(result.at("optimal"), true);
  }
  EXPECT_TRUE(bullpen_json("suggest --max-guesses 4" + game).at("guess").is_null());
  EXPECT_TRUE(is_refused("suggest --max-guesses 5 --strategy knuth" + game, "needs the exact search"));
}

}  // namespace
}  // namespace bullpen::testing
