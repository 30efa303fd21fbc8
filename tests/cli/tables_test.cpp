#include <gmock/gmock.h>

#include "io/strings.hpp"
#include "output/json.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"
#include "tests/support/proofs.hpp"

namespace bullpen::testing {
namespace {

using output::Value;
using ::testing::HasSubstr;
using ::testing::Not;

class OwnGame : public ::testing::Test {
 protected:
  static Value json(const std::string& text) { return output::parse_json(text, "expected"); }

  // Higher or lower, from 1 to `most`.
  std::string numbers(int most) const {
    std::string text;
    for (int guess = 1; guess <= most; ++guess) text += "," + std::to_string(guess);
    for (int secret = 1; secret <= most; ++secret) {
      text += "\n" + std::to_string(secret);
      for (int guess = 1; guess <= most; ++guess)
        text += secret > guess ? ",higher" : secret < guess ? ",lower" : ",right";
    }
    return " --table " + folder.write("numbers.csv", text);
  }

  const ScratchFolder folder;
  const std::string instruments = " --table " + source_path("examples/instruments.csv");
  // Names and replies with every sign that some output gives a meaning to.
  const std::string odd = " --table " + folder.write("odd.csv",
                                                     "name,\"# of \"\"legs\"\"\",x<=5; y,</script>,\"a, b\"\n"
                                                     "\"a, b\",=1+1,left side,<b>,1\n"
                                                     "Xin Zhao,=1+1,\"a=b\",<b>,1\n"
                                                     "#1: 100%,two,left side,\"\"\"\",1\n"
                                                     "\\n & ёж,two,left side,<b>,1\n"
                                                     "twin,two,left side,<b>,1\n");
};

TEST_F(OwnGame, ReachesTheReferenceTotals) {
  const Value search = bullpen_json("optimal" + numbers(100));
  EXPECT_EQ(search.at("total"), 580);
  EXPECT_EQ(search.at("rules").at("ending"), "named");
  EXPECT_EQ(bullpen_json("optimal --objective worst" + numbers(100)).at("worst"), 7);
  EXPECT_EQ(bullpen_json("optimal --game mastermind:3x4 --ending known").at("total"), 162);
  EXPECT_EQ(bullpen_json("optimal --game mastermind:3x4 --ending known --objective worst").at("worst"), 3);
}

TEST_F(OwnGame, AlikeSecretsEndTogetherAndEachCounts) {
  const Value best = bullpen_json("optimal" + instruments);
  EXPECT_EQ(best.at("rules").at("ending"), "known");
  EXPECT_EQ(best.at("secrets"), 14);
  EXPECT_EQ(best.at("alike"), json(R"([["violin", "viola"]])"));

  const std::string over = instruments + " --history 'bowed=YES carried=yes'";
  const Value advice = bullpen_json("suggest" + over);
  EXPECT_TRUE(advice.at("guess").is_null());
  EXPECT_EQ(advice.at("candidates"), json(R"(["violin", "viola"])"));
  EXPECT_EQ(bullpen_json("optimal" + over).at("total"), 0);
  EXPECT_EQ(bullpen_json("compare --regret --duel" + over).at("strategies").list().at(0).at("total"), 0);
  EXPECT_TRUE(is_refused("rank" + over, "known already"));
}

TEST_F(OwnGame, ASecretWithoutAColumnOnlyWinsOrFails) {
  const std::string game = " --ending named --table " + folder.write("t.csv", "n,test\na,1\nb,1\nc,2\n");
  EXPECT_EQ(bullpen_json("score a b" + game).at("reply"), "no");
  EXPECT_EQ(bullpen_json("score a a" + game).at("reply"), "win");
  EXPECT_EQ(bullpen_json("optimal" + game).at("total"), 6);
  EXPECT_EQ(bullpen_json("score 3 3" + numbers(5)).at("reply"), "right");
}

TEST_F(OwnGame, EveryFormOfTreeReadsBackWithAnyNames) {
  for (const std::string& game : {odd + " --ending known", odd + " --ending named",
                                  std::string(" --game mastermind:2x3 --ending known")}) {
    for (const char* name : {"tree.txt", "tree.json", "tree.dot"}) {
      SCOPED_TRACE(game + " " + name);
      const Value found = bullpen_json("optimal --save-tree " + folder.path(name) + " --proof " +
                                       folder.path("proof") + game);
      EXPECT_EQ(bullpen_json("verify " + folder.path(name)).at("distribution"), found.at("distribution"));
      EXPECT_EQ(bullpen_json("optimal --start-tree " + folder.path(name)).at("total"), found.at("total"));
      const auto checked =
          run_checker(folder.path("proof") + " --total " + output::to_json(found.at("total")));
      EXPECT_EQ(checked.exit_code, 0) << checked.err;
      if (const Value* hash = found.at("rules").record().find("table_hash")) {
        EXPECT_THAT(checked.out, HasSubstr(hash->text()));
      }
    }
  }
}

TEST_F(OwnGame, AFirstGuessThatLooksLikeAHeaderLineReadsBack) {
  const std::string table =
      " --table " +
      folder.write("ranked.csv", "name,#1: Ann,#2: Bo\n\"#1: Ann\",yes,no\n\"#2: Bo\",no,yes\n");
  const std::string tree = folder.path("tree.txt");
  EXPECT_EQ(bullpen_json("optimal --ending named --save-tree " + tree + table).at("total").integer(), 3);
  EXPECT_EQ(bullpen_json("verify " + tree).at("total").integer(), 3);
}

TEST_F(OwnGame, ATreeIsTiedToItsTableAndItsEnding) {
  const std::string tree = folder.path("tree.txt");
  bullpen_json("optimal --save-tree " + tree + numbers(6));
  EXPECT_TRUE(is_refused("compare --ending known --tree " + tree + numbers(6), "another game"));
  EXPECT_TRUE(is_refused("verify --game bulls:1x6 " + tree, "another game"));
  numbers(7);
  EXPECT_TRUE(is_refused("verify " + tree, "made with another table"));
}

TEST_F(OwnGame, AKnownEndingsLineStopsJustWhenItsSecretIsKnown) {
  const std::string game = " --table " + folder.write("t.csv", "n,is big,q\na b,1,1\nc,1,2\nd,2,1\n");
  const auto verdict = [&](const char* lines, int code) {
    return output::to_json(bullpen_json("verify " + folder.write("tree", lines) + game, code));
  };
  EXPECT_THAT(verdict("is big;q;a b\nis big;q;c\nis big;d;\n", 0), HasSubstr("\"total\": 5"));
  EXPECT_THAT(verdict("is big,a b\nis big,q,c\nis big,d\n", 1), HasSubstr("may still be c"));
  EXPECT_THAT(verdict("is big,q,a b\nis big,q,c\nis big,q,d\n", 1), HasSubstr("where its secret is known"));
}

TEST_F(OwnGame, ControlCharactersInCellsReadBackAndStayApart) {
  const std::string table = " --ending known --table " +
                            folder.write("controls.csv", "n,q\u0085\na\u0080,x\u009A\na\u0081,x\u009B\n");
  for (const std::string name : {"tree.txt", "tree.json", "tree.dot"}) {
    EXPECT_EQ(bullpen_json("optimal --save-tree " + folder.path(name) + table).at("total"), 2);
    EXPECT_EQ(bullpen_json("verify " + folder.path(name) + table).at("valid"), true) << name;
  }
}

TEST_F(OwnGame, AWrittenHistoryReadsBackWhereACellBeginsAnother) {
  const std::string table =
      " --table " + folder.write("signs.csv", "n,q,Q=a,r\nx,a,a r=b,b\ny,a,c,c\nz,c,c,b\n");
  EXPECT_EQ(bullpen_json("suggest --history q=a" + table).at("remaining"), 2);
  const std::string history = R"("q"="a" r=b)";
  const auto answer = bullpen_json("suggest --history '" + history + "'" + table);
  EXPECT_EQ(answer.at("rules").at("history"), history);
  EXPECT_EQ(answer.at("candidates"), json(R"(["x"])"));
}

TEST_F(OwnGame, NamesStayTextInHistoriesPagesAndTables) {
  const std::string history = R"("# of ""legs"""="=1+1" "x<=5; y"="a=b")";
  EXPECT_EQ(bullpen_json("suggest --history '" + history + "'" + odd).at("rules").at("history"), history);
  EXPECT_EQ(bullpen_json("suggest --history 'X<=5; Y=left side </script>=<b>'" + odd).at("remaining"), 3);
  EXPECT_EQ(
      bullpen_json("rank --guess 'a, b' --guess '\"x<=5; y\",</script>'" + odd).at("guesses").list().size(),
      3U);
  EXPECT_TRUE(
      is_refused("suggest --history '</script>=two!'" + odd, "is no reply to '</script>'; give one of"));
  const std::string cases = " --table " + folder.write("cases.csv", "n,q\na,Red\nb,RED\n");
  EXPECT_EQ(bullpen_json("suggest --history q=RED" + cases).at("candidates"), json(R"(["b"])"));
  EXPECT_TRUE(is_refused("suggest --history q=red" + cases, "give one of 'RED', 'Red'"));
  EXPECT_TRUE(is_refused("suggest --history 'twin=1'" + odd, "is no guess of the table"));

  bullpen_json("compare --regret --report " + folder.path("page.html") + " --per-secret " +
               folder.path("rows.csv") + odd);
  EXPECT_THAT(file_contents(folder.path("page.html")), Not(HasSubstr("\"<b>")));
  EXPECT_THAT(file_contents(folder.path("page.html")), Not(HasSubstr("\"</script>")));
  EXPECT_THAT(file_contents(folder.path("rows.csv")), HasSubstr("optimal,Xin Zhao,2,"));

  const std::string weights =
      folder.write("w.csv", "name,weight\n\"a, b\",1\nXin Zhao,2\n#1: 100%,4\n\\n & ёж,8\ntwin,16\n");
  EXPECT_EQ(bullpen_json("optimal --weights " + weights + odd).at("weight"), 31);
}

TEST_F(OwnGame, BotsPlayByNamesInBothProtocols) {
  folder.write("halve.py",
               "import sys\nlow, high = 1, 7\nwhile True:\n    guess = (low + high) // 2\n    print(guess, "
               "flush=True)\n"
               "    reply = sys.stdin.readline().strip()\n    if reply not in ('higher', 'lower'): break\n"
               "    low, high = (guess + 1, high) if reply == 'higher' else (low, guess - 1)\n");
  const std::string contest = "compare --strategy none --bot-protocol contest --bot 'python3 " +
                              folder.path("halve.py") + "'" + numbers(7);
  EXPECT_EQ(bullpen_json(contest).at("strategies").list().at(0).at("total"), 17);
  EXPECT_EQ(bullpen_json(contest + " --ending known").at("strategies").list().at(0).at("total"), 13);

  folder.write("ask.py",
               "import sys\nfor line in sys.stdin:\n"
               "    print(next(q for q in ['strings', '\"metal body\"', 'blown', 'bowed', 'keyboard', "
               "'reed', 'carried'] if q not in line), flush=True)\n");
  const Value row =
      bullpen_json("compare --strategy none --bot 'python3 " + folder.path("ask.py") + "'" + instruments)
          .at("strategies")
          .list()
          .at(0);
  EXPECT_EQ(row.at("worst"), 7);
}

TEST_F(OwnGame, IsPlayedOnEitherSide) {
  const auto kept = run_bullpen("play --role keep --first bowed" + instruments, "perhaps\nYes\nyes\n");
  EXPECT_THAT(kept.out, HasSubstr("type one of 'no', 'yes'"));
  EXPECT_THAT(kept.out, HasSubstr("I found your secret, violin or viola, in 2 guesses."));
  const auto guessed = run_bullpen("play --secret 'concert harp'" + instruments, "Metal Body\nstrings\n");
  EXPECT_THAT(guessed.out, HasSubstr("You found my secret, concert harp, in 2 guesses."));
  EXPECT_THAT(run_bullpen("play --role keep" + numbers(3), "higher\nright\n").out,
              HasSubstr("I found your secret, 3, in 2"));
}

TEST_F(OwnGame, CheckpointsShardsAndSweepsGoOn) {
  const Value afresh = bullpen_json("optimal --threads 1" + instruments);
  for (const char* shard : {"0", "1"})
    bullpen_json(std::string("optimal --shard ") + shard + "/2 --checkpoint " + folder.path(shard) +
                 instruments);
  bullpen_json("merge " + folder.path("0") + " " + folder.path("1") + " --out " + folder.path("all"));
  EXPECT_EQ(bullpen_json("optimal --checkpoint " + folder.path("all") + instruments).at("total"),
            afresh.at("total"));
  EXPECT_TRUE(is_refused("optimal --ending named --checkpoint " + folder.path("all") + instruments,
                         "another search"));

  const auto ran = [&](int most) {
    return bullpen_json("sweep --param e=named,known --out " + folder.path("rows.jsonl") +
                        " -- optimal --ending {e}" + numbers(most))
        .at("stats")
        .at("ran");
  };
  EXPECT_EQ(ran(5), 2);
  EXPECT_EQ(ran(5), 0);
  EXPECT_EQ(ran(6), 2);
}

TEST_F(OwnGame, AnOptionAboutCodesIsRefusedWithItsReason) {
  for (const char* option : {"--feedback wordle", "--length 4", "--isograms", "--alphabet ab",
                             "--no-leading-zero", "--letter jamo"})
    EXPECT_TRUE(is_refused(std::string("optimal ") + option + instruments, "is about codes")) << option;
  EXPECT_TRUE(is_refused("optimal --guesses hard" + instruments, "symbols of codes"));
  EXPECT_TRUE(is_refused("optimal --guesses consistent" + instruments, "secrets are no guesses"));
  EXPECT_TRUE(is_refused("optimal --game bulls" + instruments, "each name a game"));
  EXPECT_TRUE(is_refused("optimal --compare a=order" + instruments, "add --attributes"));
}

TEST_F(OwnGame, ALetterMayBeAGraphemeOrAJamo) {
  const std::string korean =
      " --letter jamo --feedback wordle --words " + folder.write("ko", "사람\n하늘\n바람\n구름\n마실\n");
  EXPECT_EQ(bullpen_json("optimal" + korean).at("rules").at("game"), "words:5");
  // ㅁㅏㅅㅣㄹ holds the first consonant of 사, and both of 람.
  EXPECT_EQ(bullpen_json("score 마실 사람" + korean).at("marks"), "YGYBY");
  EXPECT_EQ(bullpen_json("suggest --history 사람=BGGGG" + korean).at("candidates"), json(R"(["바람"])"));

  const std::string tamil =
      " --letter grapheme --feedback wordle --words " + folder.write("ta", "காகம்\nபாடம்\nமரம்\nகிளம்\n");
  EXPECT_EQ(bullpen_json("score காகம் மரம்" + tamil).at("marks"), "BBG");
  EXPECT_TRUE(is_refused("score காகம் கூடம்" + tamil, "a letter that no word has"));
  for (const std::string& game : {korean, tamil}) {
    const Value found = bullpen_json("optimal --save-tree " + folder.path("tree") + " --proof " +
                                     folder.path("proof") + game);
    EXPECT_EQ(bullpen_json("verify " + folder.path("tree")).at("total"), found.at("total"));
    EXPECT_EQ(run_checker(folder.path("proof") + " --total " + output::to_json(found.at("total"))).exit_code,
              0);
  }
}

}  // namespace
}  // namespace bullpen::testing
