#include "formats/words/word_list.hpp"

#include <gmock/gmock.h>

#include "io/unicode.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::vector<std::string> words_of(std::string_view text, const engine::WordFilter& filter = {}) {
  return engine::parse_word_list(text, "list", filter).words;
}

std::string utf16(std::string_view utf8) {
  std::string bytes = "\xFF\xFE";
  for (const char32_t point : io::to_code_points(utf8))
    bytes += {static_cast<char>(point), static_cast<char>(point >> 8)};
  return bytes;
}

TEST(WordList, ReadsEveryLayoutAlike) {
  for (const char* text : {
           "bumpy\ndumpy\njumpy",
           "JUMPY\nDumpy\nbumpy\nbumpy\n",
           "# my words\n\n  bumpy  \n\ndumpy # short and stout\n// more\njumpy\n\n",
           "bumpy 120\ndumpy\t7\njumpy 3.5e-2\n",
           "1. bumpy\n2. dumpy\n3. jumpy\n",
           "- bumpy\n- dumpy\n- jumpy\n",
           "\"bumpy\",\n\"dumpy\",\n\"jumpy\"\n",
           "“bumpy”, ‘dumpy’, «jumpy»",
           "[\"bumpy\",\"dumpy\",\"jumpy\"]",
           "const words = [\n  'bumpy', 'dumpy',\n  'jumpy',\n];\n",
           "{\n  \"words\": [\n    \"bumpy\",\n    \"dumpy\",\n    \"jumpy\"\n  ]\n}\n",
           "{\"bumpy\": 1, \"dumpy\": 2, \"jumpy\": 3}",
           "bumpy dumpy\njumpy\n",
           "entry,count\nbumpy,1\ndumpy,2\njumpy,3\n",
           "sep=;\nTitle\nMade in 2024;\n\nentry;count\ntext;number\nbumpy;1\ndumpy;2\njumpy;3\n",
           "```text\nbumpy\ndumpy\njumpy\n```\n",
           "word\nbumpy\ndumpy\njumpy\n",
           "word;meaning\nbumpy;not even\ndumpy;short and stout\njumpy;nervous\n",
           "bumpy\u00A0\ndum\u00ADpy\n\u200Bjumpy\n",
       }) {
    EXPECT_THAT(words_of(text), ElementsAre("bumpy", "dumpy", "jumpy")) << text;
  }
}

TEST(WordList, KeepsAFirstWordThatCouldBeAHeading) {
  EXPECT_THAT(words_of("word\nheat\n"), ElementsAre("heat", "word"));
  EXPECT_THAT(words_of("слово\nкнига\n"), ElementsAre("книга", "слово"));
}

TEST(WordList, CountsWhatItDropsByReason) {
  const auto list = engine::parse_word_list("heat\nHeat\ncoin\nit's\nice age\nb2b1\ncat\nbook\nOslo\n",
                                            "list", {.length = 4, .isograms = true});
  EXPECT_EQ(list.summary(),
            "kept 2 words and dropped 7 (1 listed before, 1 of another length, "
            "3 with a blank, digit or punctuation, 2 with a repeated letter)");
  EXPECT_THAT(words_of("heat\nIowa\nNASA\n", {.drop_names = true}), ElementsAre("heat"));
}

TEST(WordList, CountsLettersInAnyScript) {
  EXPECT_THAT(words_of("Е\u0308ЛКА\nёлка\nелка\nре\u0301ка\n"), ElementsAre("елка", "река", "ёлка"));
  EXPECT_THAT(words_of("ёлка\nелка\n", {.merges = engine::parse_letter_merges("Ё=Е")}), ElementsAre("елка"));
  EXPECT_THAT(words_of("ΛΟΓΟΣ\nλογος\n"), ElementsAre("λογοσ"));
  EXPECT_THAT(words_of("日本\n中国\n", {.length = 2}), ElementsAre("中国", "日本"));
  EXPECT_THAT(words_of("10007\n10009\n"), ElementsAre("10007", "10009"));
}

TEST(WordList, ReadsHunspellStems) {
  const auto list = engine::parse_word_list("3\nкнига/I\nЧуя/H\nЧПУ\n", "list", {.length = 5});
  EXPECT_THAT(list.words, ElementsAre("книга"));
  EXPECT_THAT(list.summary(), HasSubstr("affixes are not expanded"));
}

TEST(WordGames, SavedVariantsGiveOneHashAndOneOptimum) {
  const ScratchFolder folder;
  const std::string more = folder.write("more", "jibed\n");
  for (const std::string& bytes : {std::string("bumpy\ndumpy\njumpy\n"),
                                   std::string("\xEF\xBB\xBF"
                                               "BUMPY\r\n\r\nDumpy 3\r\n\"jumpy\",\r\n"),
                                   utf16("bumpy\r\ndumpy\r\njumpy\r\n")}) {
    const std::string game =
        " --feedback wordle --words " + folder.write("list", bytes) + " --guess-words " + more;
    const auto result = bullpen_json("optimal" + game);
    EXPECT_EQ(result.at("total"), 6);
    EXPECT_EQ(result.at("rules").at("word_count"), 3);
    EXPECT_EQ(result.at("rules").at("guess_word_count"), 4);
    EXPECT_EQ(result.at("rules").at("word_hash"), "80633bda04f8e818");
    EXPECT_EQ(bullpen_json("optimal --objective worst" + game).at("worst"), 2);
  }
}

TEST(WordGames, RussianListsAgreeInEveryEncoding) {
  const ScratchFolder folder;
  const auto hash = [&](const std::string& bytes, const char* option = "") {
    return bullpen_json("compare --strategy simple --words " + folder.write("list", bytes) + option)
        .at("rules")
        .at("word_hash");
  };
  const auto plain = hash("ёлка\nрека\n");
  EXPECT_EQ(hash("\xB8\xEB\xEA\xE0\r\n\xF0\xE5\xEA\xE0\r\n", " --encoding CP1251"), plain);
  EXPECT_EQ(hash(utf16("е\u0308лка\nРЕКА\n")), plain);
  EXPECT_NE(hash("елка\nрека\n"), plain);
  EXPECT_EQ(bullpen_json("score ЁЛКА елка --merge-letters ё=е --words " + folder.path("list")).at("bulls"),
            4);
}

TEST(WordGames, ScoreAndSolveSmallLists) {
  const ScratchFolder folder;
  const std::string words = " --words " + folder.write("list", "heat\ncoin\neats\nteal\nhate\n");
  EXPECT_EQ(bullpen_json("score HEAT EATS" + words).at("cows"), 3);
  EXPECT_EQ(bullpen_json("score HEAT TEAL" + words).at("bulls"), 2);
  EXPECT_EQ(bullpen_json("suggest --feedback jotto --history heat=4" + words).at("guess"), "hate");
  EXPECT_EQ(bullpen_json("optimal --words " + folder.write("one", "xxxix")).at("total"), 1);
  EXPECT_EQ(
      bullpen_json("optimal --feedback wordle --words " + folder.write("six", "planet\nplants\nstream\n"))
          .at("total"),
      5);
}

TEST(WordGames, HardModeAllowsMoreThanConsistentGuesses) {
  const ScratchFolder folder;
  const std::string game = "suggest --feedback wordle --history tarse=BGBBY --first pagle --words " +
                           folder.write("list", "panel\nbaked\n") + " --guess-words " +
                           folder.write("more", "tarse\npagle\n");
  EXPECT_EQ(bullpen_json(game + " --guesses hard").at("guess"), "pagle");
  EXPECT_TRUE(is_refused(game + " --guesses consistent", "not a possible secret"));
}

TEST(WordGames, LargeListsAreNotSearchedUnasked) {
  std::string words;
  for (const char first : std::string("bcdfghjklmnprstvw")) {
    for (const char* rest : {"ill", "ine", "ail", "ore", "eat", "ank", "ays", "ows"})
      words += first + std::string(rest) + '\n';
  }
  const ScratchFolder folder;
  const std::string game = " --time-limit 60 --words " + folder.write("list", words);
  EXPECT_EQ(bullpen_json("compare" + game).at("strategies").list().back().at("name"), "entropy");
  EXPECT_EQ(bullpen_json("suggest" + game).at("strategy"), "entropy");
}

TEST(WordGames, RefusesUnclearLists) {
  const ScratchFolder folder;
  const std::string mixed = "compare --words " + folder.write("mixed", "cat\nheat\ncoin\n");
  EXPECT_TRUE(is_refused(mixed, "such as --length 4"));
  EXPECT_TRUE(is_refused(mixed + " --length 7", "3 of another length"));
  EXPECT_TRUE(is_refused(mixed + " --game bulls", "--game is for numeric games"));
  EXPECT_TRUE(is_refused(mixed + " --merge-letters a=b,b=c", "'b=c'"));
  EXPECT_TRUE(is_refused("compare --words " + folder.write("empty", ""), "holds no word"));
  EXPECT_TRUE(is_refused("compare --words " + folder.path("absent"), "cannot read"));
  EXPECT_TRUE(is_refused("compare --isograms", "needs a word list"));
}

}  // namespace
}  // namespace bullpen::testing
