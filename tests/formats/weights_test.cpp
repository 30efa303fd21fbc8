#include "formats/words/weights.hpp"

#include <gmock/gmock.h>

#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::engine {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

const Game& three_words() {
  static const Game game(Rules::from_words({"bat", "cat", "rat"}));
  return game;
}

WeightList read(std::string_view text, const WeightOptions& options = {}) {
  return parse_weights(text, "w.csv", three_words(), options);
}

std::string refusal(std::string_view text, const WeightOptions& options = {}) {
  try {
    read(text, options);
  } catch (const InputError& error) {
    return error.what();
  }
  return "it was read";
}

TEST(Weights, EveryFormGivesTheSameWeights) {
  for (const char* text : {
           "bat 5\ncat 1200\nrat 4085298327\n",
           "5 bat\n1200 cat\n4085298327 rat\n",
           "word,count\nRat,4085298327\nbat,2\ncat,1200\ndog,x\nbat,3\n",
           "rank;word;n\n1;rat;4 085 298 327\n2;cat;1 200\n3;bat;5\n",
           "word,length,count\nbat,3,5\ncat,3,\"1,200\"\nrat,3,\"4,085,298,327\"\n",
           "bat\t5,0\ncat\t1.200\nrat\t4.085.298.327\n",
           "bat 5\ncat 1,200\nrat 4,085,298,327\n",
           "bat: 5.00\ncat: 1.2e3\nrat: 4.085298327E+09\n",
           ("| word | weight |\n|---|--:|\n| bat | 5 |\n| cat | 1200 |\n| rat | 4085298327 |\n| total | "
            "4085299532 |\n"),
           R"({"bat": 5, "cat": 1200.0, "rat": "4085298327"})",
           R"([{"word": "bat", "n": 5}, {"word": "cat", "n": 1200}, {"word": "rat", "n": 4085298327}])",
           R"([["bat", 5], ["cat", 1200], ["rat", 4085298327]])",
       }) {
    const WeightList list = read(text);
    EXPECT_THAT(list.weights, ElementsAre(5, 1200, 4085298327)) << text;
    EXPECT_EQ(list.decimals, 0) << text;
  }
}

TEST(Weights, FractionsAreScaledByTheLeastPowerOfTen) {
  for (const auto& [text, decimals] : {std::pair{"bat 0.5\ncat 0.25\nrat 0\n", 2},
                                       {"bat 0,5\ncat 0,25\nrat 0\n", 2},
                                       {"bat;50 %\ncat;25,0%\nrat;0%\n", 2},
                                       {"bat,5e-7\ncat,2.5e-7\nrat,0.0\n", 8},
                                       {R"({"bat": 5e-30, "cat": 2.5e-30, "rat": 0})", 31}}) {
    const WeightList list = read(text);
    EXPECT_THAT(list.weights, ElementsAre(50, 25, 0)) << text;
    EXPECT_EQ(list.decimals, decimals) << text;
    EXPECT_FALSE(list.is_rounded) << text;
  }
}

TEST(Weights, LongFractionsAreRoundedButNeverToZero) {
  const WeightList list = read("bat 0.6666666666666666\ncat 0.3333333333333333\nrat 1e-40\n");
  EXPECT_THAT(list.weights, ElementsAre(666'666'666'667, 333'333'333'333, 1));
  EXPECT_TRUE(list.is_rounded);
  EXPECT_THAT(list.notes.lines.back(), HasSubstr("rounded to 12 decimals"));
}

TEST(Weights, WhatIsInDoubtIsSaid) {
  const auto notes = [](const char* text) {
    return io::join(read(text, {.default_weight = {{1, 0}}}).notes.lines, "; ");
  };
  EXPECT_THAT(io::join(read("bat;1,234\ncat;5,000\nrat;2,500\n").notes.lines, "; "),
              HasSubstr("'1,234' was read as 1234"));
  EXPECT_THAT(notes("bat;5%\ncat;5\n"), HasSubstr("only some weights are percentages"));
  EXPECT_THAT(notes("bat 1\ndog 2\nmouse 7\n"),
              HasSubstr("2 entries that are no secrets; 2 secrets have the default"));
}

TEST(Weights, AFaultIsNamedWithItsLine) {
  EXPECT_THAT(refusal("# counts\nbat 1\n\ncat -2\nrat 3\n"),
              HasSubstr("w.csv, line 4: 'cat' has the negative"));
  EXPECT_THAT(refusal("word,n\nbat,1\ncat,\nrat,7\n"), HasSubstr("line 3: 'cat' has no weight"));
  EXPECT_THAT(refusal("bat 1\ncat\nrat 7\n"), HasSubstr("line 2: 'cat' has no weight"));
  EXPECT_THAT(refusal("bat,1\ncat,NaN\nrat,3\n"), HasSubstr("line 2: 'cat' has no weight"));
  EXPECT_THAT(refusal("bat,1\ncat,2\nrat,many\n"), HasSubstr("line 3: 'rat' has the weight 'many'"));
  EXPECT_THAT(refusal("{\n\"bat\": 1,\n\"cat\": null,\n\"rat\": 7}"),
              HasSubstr("line 3: 'cat' has no weight"));
  EXPECT_THAT(refusal("word,weight\nbat,1\ncat,0,5\nrat,2\n"), HasSubstr("line 3: 'cat' has more cells"));
  EXPECT_THAT(refusal("bat 1\n"), HasSubstr("no weight for 'cat' and 1 other secret"));
  EXPECT_THAT(refusal("bat\ncat\nrat\n"), HasSubstr("no table"));
  EXPECT_THAT(refusal("dog 1\n"), HasSubstr("names no secret"));
  EXPECT_THAT(refusal("bat 9e18\ncat 9e18\nrat 1\n"), HasSubstr("more than 1e15"));
}

TEST(Weights, SeveralColumnsOfNumbersNeedAChoice) {
  const char* text = "word,books,web\nbat,7,2\ncat,8,4\nrat,7,6\n";
  EXPECT_THAT(refusal(text), HasSubstr("--weight-column"));
  EXPECT_THAT(read(text, {.column = "web"}).weights, ElementsAre(2, 4, 6));
  EXPECT_THAT(read(text, {.column = "2"}).weights, ElementsAre(7, 8, 7));
  EXPECT_THAT(refusal(text, {.column = "news"}), HasSubstr("no column 'news'"));
}

TEST(Weights, CodesMayHaveLostTheirLeadingZeros) {
  const Game game(Rules::numeric("bulls:2x3"));
  for (const char* text : {"1,7\n2,8\n10,9\n12,1\n20,2\n21,3\n", "01 7\n02 8\n10 9\n12 1\n20 2\n21 3\n"})
    EXPECT_THAT(parse_weights(text, "", game).weights, ElementsAre(7, 8, 9, 1, 2, 3));
}

TEST(Weights, MergedSpellingsAddUp) {
  Rules rules = Rules::from_words({"все", "кот"});
  rules.merges = {{U'ё', U'е'}};
  EXPECT_THAT(parse_weights("всё 5\nвсе 7\nко́т 1\n", "", Game(rules)).weights, ElementsAre(12, 1));
}

}  // namespace
}  // namespace bullpen::engine
