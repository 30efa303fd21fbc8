// Which cells of a file are its words, in every format.
#include <gmock/gmock.h>

#include <random>

#include "formats/words/word_list.hpp"
#include "io/csv.hpp"
#include "io/strings.hpp"
#include "output/document.hpp"
#include "runtime/errors.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

struct Reading {
  const char* text;
  const char* words;
  const char* note = "";  // a piece of the summary
  const char* column = "";
};

void expect_readings(std::initializer_list<Reading> readings) {
  for (const Reading& reading : readings) {
    SCOPED_TRACE(reading.text);
    engine::WordList list;
    EXPECT_NO_THROW(list = engine::parse_word_list(reading.text, "list", {.column = reading.column}));
    EXPECT_EQ(io::join(list.words, " "), reading.words);
    EXPECT_THAT(list.summary(), HasSubstr(reading.note));
  }
}

TEST(WordFormats, HeadingsAreNoWords) {
  expect_readings({
      {"Words\ncrane\nslate\n", "crane slate", "'Words' is the heading"},
      {"words\ncrane\nslate\n", "crane slate words", "--column words"},
      {"words\ncrane\nslate\n", "crane slate", "heading", "words"},
      {"My best words\nanswer\ncrane\nslate\n", "crane slate"},
      {"word,pos\nheat,noun\njump,verb\n", "heat jump", "--column"},
      {"word type\nheat noun\njump verb\n", "heat jump", "--column"},
      {"tree,colour\nmaple,green\ncedar,brown\n", "cedar maple", "--column"},
      {"label,score\ncrane,5\nslate,4\n", "crane slate"},
      {",words\n0,crane\n1,slate\n", "crane slate"},
      {"Report,March\n\nword,count\ncrane,5\nword,count\nslate,4\n", "crane slate"},
      {"| # | Word | Count |\n|--|---|--:|\n| 1 | crane | 5 |\n| 2 | slate | 4 |\n", "crane slate"},
      {"words:\n  - crane\n  - slate\n", "crane slate"},
      {"entry,crane,slate\nbumpy,fjord,maple\n", "bumpy crane entry fjord maple slate", "--column"},
      {"prime\n10007\n10009\n", "10007 10009"},
  });
}

TEST(WordFormats, TheLikeliestColumnIsRead) {
  expect_readings({
      {"date,answer\nMarch 19 2021,cigar\nApril 21 2021,sissy\n", "cigar sissy"},
      {"March 19 2021,cigar\nApril 21 2021,sissy\n", "cigar sissy"},
      {"2021-06-19\tcigar\n2021-06-20\trebut\n", "cigar rebut"},
      {"Monday;cigar\nTuesday;rebut\nWednesday;sissy\n", "cigar rebut sissy", "column 2 of 2"},
      {"heat,noun\nteal,noun\njump,verb\nsing,verb\n", "heat jump sing teal", "--column"},
      {"meaning,word\n\"a bird, tall\",crane\n\"a \"\"rock\"\",\nflat\",slate\n", "crane slate"},
      {"word,frequency\ncrane,NaN\nslate,4\nbumpy,3\nfjord,n/a\n", "bumpy crane fjord slate", "ignored"},
      {"crane,NaN\nslate,4\nbumpy,3\n", "bumpy crane slate"},
      {"bumpy,adjective\ncrane,noun\nslate,noun\n", "bumpy crane slate"},
      {"crane=5\nslate=7\n", "crane slate"},
      {"1,null\n2,none\n3,heat\n", "heat none null"},
      {"crane 0,5\nslate 0,25\n", "crane slate", "ignored"},
      {"bumpy 1\njumpy 98\n", "bumpy jumpy", "counts"},
      {"word,pos\nheat,noun\njump,verb\n", "noun verb", "", "POS"},
      {"word,pos\nheat,noun\njump,verb\n", "noun verb", "", "2"},
      {"heat\njump\n", "heat jump", "one column", "word"},
  });
  EXPECT_THAT([] { engine::parse_word_list("word,pos\nheat,noun\n", "list", {.column = "wrod"}); },
              ThrowsMessage<InputError>(HasSubstr("one of 'word', 'pos'")));
}

TEST(WordFormats, ATotalIsDroppedOnlyIfItAddsUp) {
  expect_readings(
      {{"word,n\ncrane,5\nslate,4\nTotal,9\n", "crane slate", "'Total, 9' sums up"},
       {"word,n\ncrane,5\nslate,4\ntotal,2\n", "crane slate total", "'total, 2', was read as a word"},
       {"crane\ntotal\n", "crane total"}});
}

TEST(WordFormats, CodesNeedNotBeWords) {
  expect_readings({
      {"pin,count\n1234,9500\n0123,50\n", "0123 1234"},
      {"pin,owner\n1234,alice\n0123,carol\n", "0123 1234", "--column"},
      {"opener,guesses\nsalet,3\ncrane,3\n", "crane salet"},
      {"1,4321\n2,1984\n3,2580\n", "1984 2580 4321"},
      {"1234 9500\n1984 2100\n", "1234 1984 2100 9500", "--column"},
      {"1234 9500\n1984 2100\n", "1234 1984", "", "1"},
      {"1+2=3\n6/2=3\n8-5=3\n", "1+2=3 6/2=3 8-5=3", "codes"},
      {"(1+2)=3\n3=(1+2)\n", "(1+2)=3 3=(1+2)"},
      {"beef\n12ab\nc0de\n1234\n", "1234 12ab beef c0de"},
      {"１２３４\n５６７８\n", "1234 5678"},
  });
}

TEST(WordFormats, JsonIsReadByItsStructure) {
  expect_readings({
      {R"([{"word": "maple", "count": 9}, {"word": "cedar", "count": 4}])", "cedar maple"},
      {"[{\"id\": 1,\n\"text\": \"maple\"},\n{\"id\": 2,\n\"text\": \"cedar\"}]", "cedar maple"},
      {"{\"pos\": \"nouns\", \"word\": \"maple\"}\n{\"pos\": \"verbs\", \"word\": \"cedar\"}\n",
       "cedar maple"},
      {R"([["maple", 9], ["cedar", 4]])", "cedar maple"},
      {R"({"today": ["maple"], "spare": ["birch"]})", "birch maple", "'today', 'spare'"},
      {R"({"today": ["maple"], "spare": ["birch"]})", "birch", "", "spare"},
      {R"({"title": "trees", "data": {"words": ["maple", "cedar"], "counts": [12345, 54321]}})",
       "cedar maple"},
      {R"({"version": 2, "words": {"maple": 9, "cedar": 4}})", "cedar maple"},
      {R"(["\u0451\u0436", "\u044f\u043a"])", "як ёж"},
      {"[10007, 10009]", "10007 10009"},
  });
  std::string large = "{";
  for (int number = 10000; number < 20000; ++number) large += "\"" + std::to_string(number) + "\": 1,";
  large.back() = '}';
  EXPECT_EQ(engine::parse_word_list(large, "list", {}).words.size(), 10000U);
}

TEST(WordFormats, ArraysAreFoundInSourceFiles) {
  expect_readings({
      {"import x from \"other\";\nconst words = [\n  \"maple\", 'cedar', // trees\n];\nexport { words };\n",
       "cedar maple"},
      {"export const WORDS: string[] = [\"maple\", \"cedar\"]", "cedar maple"},
      {"const fs = require(\"react\");\nmodule.exports = [`maple`, `cedar`];", "cedar maple"},
      {"# lists = ['wrong']\nWORDS = set(('maple', u'cedar'))\nprint('ready')\n", "cedar maple"},
      {"#include <stdio.h>\nconst char* words[2] =\n{\n \"maple\", /* \"wrong\" */ \"cedar\", NULL};\n",
       "cedar maple"},
      {"class List { static String[] words = new String[] {\"maple\", \"cedar\"}; }", "cedar maple"},
      {"const WORDS: [&str; 2] = [\"maple\", \"cedar\"];", "cedar maple"},
      {"export default [{word: 'maple', rank: 1}, {word: 'cedar', rank: 7}]", "cedar maple"},
      {"WORDS = \"\"\"\nmaple cedar\nbirch\n\"\"\".split()\n", "birch cedar maple"},
      {"const words = 'maple,cedar'.split(',');", "cedar maple"},
      {"words <- c(\"maple\", \"cedar\")", "cedar maple"},
      {"primes = [10007, 10009,\n 10037]\n", "10007 10009 10037"},
      {"COUNTS = {'maple': 9, 'cedar': 4}", "cedar maple"},
      {"var La=[\"maple\",\"cedar\"],Ta=[\"birch\"];", "birch cedar maple", "'La', 'Ta'"},
      {"var La=[\"maple\",\"cedar\"],Ta=[\"birch\"];", "cedar maple", "", "La"},
  });
  EXPECT_THAT([] { engine::parse_word_list("[\n\"maple\",\n\"cedar\",\n\"bir", "list", {}); },
              ThrowsMessage<InputError>(HasSubstr("list:4: the array breaks off")));
}

TEST(WordFormats, TurkishKeepsItsTwoLettersI) {
  expect_readings({{"KIR\nKİR\nSIR\nSİS\n", "kir kır sis sır"}, {"KIN\nSIN\n", "kin sin"}});
  const ScratchFolder folder;
  const std::string game = " --feedback wordle --words " + folder.write("list", "KIR\nSIR\n") +
                           " --guess-words " + folder.write("more", "KİR\nSİS\n");
  EXPECT_EQ(bullpen_json("score KIR SİS" + game).at("marks"), "BBB");
  EXPECT_EQ(bullpen_json("score kır KİR" + game).at("marks"), "GBG");
  EXPECT_EQ(bullpen_json("score KIR SİS --feedback wordle").at("marks"), "BBB");
}

TEST(WordFormats, EquationsArePlayedSavedAndProved) {
  const ScratchFolder folder;
  const std::string game =
      " --feedback wordle --words " + folder.write("list", "1+2=3\n2+1=3\n6/2=3\n9/3=3\n8-5=3\n3*1=3\n");
  EXPECT_EQ(
      bullpen_json("optimal --save-tree " + folder.path("tree") + " --proof " + folder.path("proof") + game)
          .at("total"),
      12);
  EXPECT_EQ(bullpen_json("verify " + folder.path("tree")).at("total"), 12);
  EXPECT_EQ(io::run_program({binary_path("bullpen-check"), folder.path("proof"), "--total", "12"}).exit_code,
            0);
  EXPECT_EQ(bullpen_json("suggest --history '1+2=3=BBBGG 8-5=3 BBBGG'" + game).at("guess"), "9/3=3");
}

TEST(WordFormats, ATreeRemembersItsColumn) {
  const ScratchFolder folder;
  bullpen_json("optimal --column 2 --save-tree " + folder.path("tree") + " --words " +
               folder.write("list", "heat,cat\njump,dog\n"));
  EXPECT_EQ(bullpen_json("verify " + folder.path("tree")).at("total"), 3);
}

TEST(WordFormats, ATreeNoticesAnotherCodePage) {
  const ScratchFolder folder;
  const std::string koi8 =
      " --words " +
      folder.write("list", "\xD7\xCF\xCC\xCE\xC1\n\xD7\xCF\xD2\xCF\xCE\n\xCD\xCF\xD2\xD1\xCB\n");
  EXPECT_THAT(bullpen_json("suggest --encoding KOI8-R" + koi8).at("candidates").list(),
              ElementsAre("волна", "ворон", "моряк"));
  EXPECT_EQ(bullpen_json("sweep --encoding KOI8-R --param n=1 -- suggest --seed {n}" + koi8).at("ok"), 1);
  EXPECT_TRUE(is_refused("suggest --encoding nonsense" + koi8, "iconv -l"));

  const std::string tree = folder.path("tree");
  bullpen_json("optimal --encoding windows-1251 --save-tree " + tree + koi8);
  EXPECT_TRUE(is_refused("verify --encoding KOI8-R " + tree, "--encoding"));
  EXPECT_EQ(bullpen_json("verify --encoding windows-1251 " + tree).at("valid"), true);
}

TEST(Csv, ReadsBackWhatIsWritten) {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    std::vector<std::vector<std::string>> rows(1 + random() % 3, std::vector<std::string>(2 + random() % 3));
    std::string text;
    for (auto& row : rows) {
      for (std::string& cell : row) {
        for (std::size_t length = random() % 5; cell.size() < length;) cell += "ab,\"\n;"[random() % 6];
      }
      text += output::csv_line({row.begin(), row.end()});
    }
    std::vector<std::vector<std::string>> read;
    io::for_each_csv_row(text, ",", [&](int /*line*/, std::vector<std::string>& cells) {
      read.push_back(cells);
      return true;
    });
    ASSERT_EQ(read, rows) << text;
  }
}

}  // namespace
}  // namespace bullpen::testing
