// Replies as people write them, in histories and in trees.
#include <gmock/gmock.h>

#include "engine/game.hpp"
#include "engine/game/history.hpp"
#include "runtime/errors.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

std::string read_history(const char* game, const char* history, const char* feedback = "bulls-cows") {
  engine::Rules rules = engine::Rules::numeric(game);
  rules.feedback_kind = engine::feedback_kind(feedback);
  return engine::history_text(rules, engine::parse_history(rules, history));
}

TEST(WrittenReplies, CluesAreReadInEveryUsualForm) {
  for (const char* history : {"0123=1,2 4567=0,1", "0123=1S2B 4567=1 ball", "0123 1A2B; 4567 0A1B",
                              "0123 1 2 4567 0 1", "０１２３＝１Ａ２Ｂ　４５６７＝０，１",
                              "0123: BWW, 4567: W", "0123 -> 2 whites 1 black\n4567 -> 1 white"})
    EXPECT_EQ(read_history("bulls:4x10", history), "0123=1,2 4567=0,1") << history;
  EXPECT_EQ(read_history("bulls:2x10", "01 1 0 02 0 1"), "01=1,0 02=0,1");
  EXPECT_EQ(read_history("bulls:3x10", "012 G Y B 345 ..y", "wordle"), "012=GYB 345=BBY");
  for (const char* history :
       {"0123", "0123=1", "0123=2B", "0123=1,2 7", "0123=BBBW", "0123=1,2,3", "012=1,1"})
    EXPECT_THROW(read_history("bulls:4x10", history), InputError) << history;
}

TEST(WrittenReplies, AWordThatFitsButIsNoSecretIsNamed) {
  const ScratchFolder folder;
  EXPECT_TRUE(is_refused("suggest --feedback wordle --history 'bumpy=BGGGG dumpy=BGGGG' --words " +
                             folder.write("list", "bumpy\ndumpy\n") + " --guess-words " +
                             folder.write("more", "lumpy\n"),
                         "lumpy fits every clue, but it is no secret"));
}

TEST(WrittenReplies, MarksBetweenGuessesAreChecked) {
  const ScratchFolder folder;
  const std::string words = " --feedback wordle --words " + folder.write("list", "bumpy\ndumpy\njumpy\n");
  for (const std::string marks : {".GGGG", "⬜🟩🟩🟩🟩 2", "BGGGG", "-> 02222 ->"}) {
    const std::string tree =
        "bumpy GGGGG\nbumpy " + marks + " dumpy\nbumpy " + marks + " dumpy " + marks + " jumpy\n";
    EXPECT_EQ(bullpen_json("verify " + folder.write("tree", tree) + words).at("total"), 6) << marks;
  }
  const std::string wrong = folder.write("tree", "bumpy\nbumpy .GGGG dumpy\nbumpy .GGGG dumpy YGGGG jumpy\n");
  EXPECT_THAT(bullpen_json("verify " + wrong + words, 1).at("problems").list().at(0).text(),
              ::testing::HasSubstr("answers dumpy with BGGGG, not 'YGGGG'"));
  for (const char* tree : {"01\n01 0,2 10\n", "01=2,0\n01=0,2 10=2,0\n", "01\n01 (0A2B) 10\n",
                           "```\nsep=;\nfirst;second\n01;\n01;10\n```\n"})
    EXPECT_EQ(bullpen_json("verify --game bulls:2x2 " + folder.write("tree", tree)).at("total"), 3) << tree;
}

TEST(WrittenReplies, DrawingsAreReadBack) {
  const ScratchFolder folder;
  for (const std::string game :
       {"--game mastermind:3x5", "--game bulls:2x4 --alphabet '\\&{n' --guesses any"}) {
    const output::Value total =
        bullpen_json("optimal --save-tree " + folder.path("tree.dot") + " " + game).at("total");
    EXPECT_EQ(bullpen_json("verify " + folder.path("tree.dot")).at("total"), total);
  }
  EXPECT_EQ(bullpen_json("verify " + source_path("tests/data/stored/tree-1.dot")).at("total"), 30);

  // Others do not mark the guesses that cannot win: here the second 1.
  const auto verify = [&](const std::string& edges) {
    return "verify --game mastermind:1x3 " +
           folder.write("tree.gv", "strict digraph t {\nrankdir=LR\nb [label=1]\n" + edges + "}");
  };
  EXPECT_EQ(bullpen_json(verify("1 -> b -> 2 -> 3 [label=\"00\"]")).at("total"), 8);
  EXPECT_EQ(bullpen_json(verify("1 -> b -> 2 [label=\"00\"]; 2 -> 3 [label=\"10\"]"), 1).at("valid"), false);
  EXPECT_TRUE(is_refused(verify("1 -> b -> 2 -> b"), "two edges"));
}

TEST(WrittenReplies, AnUnknownFormIsNoInvalidStrategy) {
  const ScratchFolder folder;
  for (const char* text :
       {"---\n- \"1\"\n- \"-\":\n    - \"2\"\n    - \"-\": \"3\"\n", "<tree>\n<guess code='1'/>\n</tree>\n",
        "{\"first\": \"1\"}", "First guess one.\nThen try the others in turn.\n"}) {
    const std::string tree = folder.write("tree", text);
    EXPECT_TRUE(is_refused("verify --game mastermind:1x3 " + tree, "Knuth's notation")) << text;
    EXPECT_TRUE(is_refused("compare --game mastermind:1x3 --tree " + tree, "Knuth's notation")) << text;
  }
  EXPECT_EQ(
      bullpen_json("verify --game mastermind:1x3 " + folder.write("tree", "12\n12,21\n"), 1).at("valid"),
      false);
}

}  // namespace
}  // namespace bullpen::testing
