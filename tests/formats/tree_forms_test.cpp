#include <gmock/gmock.h>

#include "engine/evaluator.hpp"
#include "formats/trees/tree_export.hpp"
#include "formats/trees/tree_file.hpp"
#include "output/json.hpp"
#include "runtime/errors.hpp"
#include "strategies/registry.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

engine::Verdict verdict_on(std::string_view text,
                           const engine::Rules& rules = engine::Rules::numeric("mastermind:2x3")) {
  return engine::verify(engine::Game(rules), engine::parse_tree_file(text, "tree"));
}

std::vector<std::int64_t> distribution_of(const engine::Verdict& verdict) {
  EXPECT_THAT(verdict.problems, ElementsAre());
  return verdict.tree ? engine::summarize(*verdict.tree).distribution : std::vector<std::int64_t>();
}

auto is_refused_with(const std::string& cause) { return ThrowsMessage<InputError>(HasSubstr(cause)); }

TEST(KnuthNotation, ReadsEveryKindOfEntry) {
  // After 12, the slots hold 21; 23 and 31; 33; nothing; 11, 13, 22 and 32; and 12 itself.
  for (const char* text :
       {"9(12: 1,2,1; 0,4(13); 1)", "9 ( 12 :\n 1, 2(23), 1;\n 4 (13) ; 1 )",
        "9(12:1,2,1;4A;1)\nA = (13: 0,1,1; 1; 1)", "# a comment\n9A A=(12: 1,2,1;4(13x);1)"}) {
    EXPECT_THAT(distribution_of(verdict_on(text)), ElementsAre(1, 4, 4)) << text;
  }
  EXPECT_THAT(distribution_of(verdict_on("9(12: 1,2(11*),1; 4(11x); 1)")), ElementsAre(1, 3, 4, 1));
}

TEST(KnuthNotation, NamesEachFalseEntry) {
  EXPECT_THAT(
      verdict_on("9(12: 1,2(12*),1;\n4(11); 1)").problems,
      ElementsAre(AllOf(HasSubstr("line 1: the entry 2(12) after 12=0,1"), HasSubstr("23, 31")),
                  AllOf(HasSubstr("line 2: the entry 4(11)"), HasSubstr("leaves 2 secrets together"))));
  EXPECT_THAT(verdict_on("9(12: 1,1,1; 4(13); 1)").problems,
              ElementsAre(HasSubstr("is reached by 2 secrets")));
  EXPECT_THAT(verdict_on("9(12: 1,2,1; 4; 1)").problems, ElementsAre(HasSubstr("names no guess")));
  EXPECT_THAT(verdict_on("9(12: 1,2,1; 1)").problems, ElementsAre(HasSubstr("has 4 slots")));
  EXPECT_THAT(verdict_on("9(12: 1,2,1; 4A; 1) A=(12: 0,0,0; 4A; 0)").problems,
              ElementsAre(HasSubstr("too deep")));
}

TEST(KnuthNotation, RefusesBrokenText) {
  EXPECT_THAT([] { verdict_on("9(12: 1,2,1;\n 4(13; 1)"); },
              is_refused_with("tree:2: Knuth's notation needs ')'"));
  EXPECT_THAT([] { verdict_on("9(12: 1,2,1; 4B; 1)"); }, is_refused_with("B is never defined"));
  std::string deep;
  for (int i = 0; i < 100'000; ++i) deep += "9(12:";
  EXPECT_THAT([&] { verdict_on(deep); }, is_refused_with("nested at most"));
}

TEST(SelbyForm, RepeatsTheLineAboveAndChecksTheMarks) {
  engine::Rules rules = engine::Rules::from_words({"bumpy", "dumpy", "jumpy", "heist"});
  rules.feedback_kind = engine::FeedbackKind::wordle;
  const std::string start =
      "bumpy BGGGG1 dumpy BGGGG2 jumpy GGGGG3\n"
      "                   GGGGG2\n"
      "      GGGGG1\n";
  EXPECT_THAT(distribution_of(verdict_on(start + "      BBBBB1 heist GGGGG2\n", rules)),
              ElementsAre(1, 2, 1));
  EXPECT_THAT(verdict_on(start + "      BBBBY1 heist GGGGG2\n", rules).problems,
              ElementsAre("line 4: the secret heist answers bumpy with BBBBB, not 'BBBBY'"));
  EXPECT_THAT([&] { verdict_on(start + "      BBBBB1 heist GGGGG3\n", rules); },
              is_refused_with("tree:4: 'heist'"));
}

TEST(TreeExport, JsonAndPathListsReadBackTheSameTree) {
  for (const auto& rules :
       {engine::Rules::numeric("bulls:3x6"), engine::Rules::numeric("mastermind:2x5", "{(\\<ж")}) {
    const RunControl control;
    const engine::Game game(rules);
    const engine::ResponseTable table(game, control);
    for (const auto& entry : strategies::built_in_strategies()) {
      const engine::StrategyTree tree = engine::evaluate(*entry.make({}), table, control);
      EXPECT_TRUE(verdict_on(engine::tree_json_text(game, tree, {}), rules).tree == tree) << entry.name;
      EXPECT_TRUE(verdict_on(engine::path_list_text(game, tree, {}), rules).tree == tree) << entry.name;
    }
  }
}

TEST(TreeExport, JsonIsCheckedLikeAnyTree) {
  const auto rules = engine::Rules::numeric("bulls:1x2");
  const auto with_reply = [](const std::string& reply) {
    return R"({"version": 1, "tree": {"guess": "0", "wins": true, "branches": [{"reply": ")" + reply +
           R"(", "guess": "1", "wins": true}]}})";
  };
  EXPECT_THAT(distribution_of(verdict_on(with_reply("0,0"), rules)), ElementsAre(1, 1));
  EXPECT_THAT(verdict_on(with_reply("1,0"), rules).problems,
              ElementsAre(HasSubstr("play 2: the secret 1 answers 0 with 0,0")));
  EXPECT_THAT([] { verdict_on(R"({"version": 3})"); }, is_refused_with("format 3"));
  EXPECT_THAT([] { verdict_on(R"({"version": 1, "tree": []})"); }, is_refused_with("is no tree"));
}

TEST(TreeExport, GraphvizDrawsOddSymbolsAsText) {
  const ScratchFolder folder;
  bullpen_json("optimal --game bulls:2x2 --alphabet '\\N' --first '\\N' --save-tree " +
               folder.path("tree.dot"));
  const auto drawn = io::run_program({"dot", "-Tsvg", folder.path("tree.dot")});
  EXPECT_THAT(drawn.out, AllOf(HasSubstr(">\\N</text>"), HasSubstr(">N\\</text>"), HasSubstr(">0,2</text>")));
  EXPECT_EQ(bullpen_json("verify " + folder.path("tree.dot")).at("total"), 3);
}

TEST(TreeFiles, StoredSamplesStillOpen) {
  EXPECT_EQ(bullpen_json("verify " + source_path("tests/data/stored/tree-1.json")).at("total"), 21);
  EXPECT_EQ(bullpen_json("verify " + source_path("tests/data/stored/word-tree-1.txt")).at("total"), 6);
}

TEST(TreeFiles, AHeaderPinsItsWordLists) {
  const ScratchFolder folder;
  const std::string words = folder.write("words", "bumpy\ndumpy\njumpy\n");
  const std::string more = folder.write("more", "jibed\n");
  for (const std::string& tree : {folder.path("tree.txt"), folder.path("tree.json")}) {
    folder.write("words", "bumpy\ndumpy\njumpy\n");
    folder.write("more", "jibed\n");
    bullpen_json("optimal --feedback wordle --words " + words + " --guess-words " + more + " --save-tree " +
                 tree);
    EXPECT_EQ(bullpen_json("verify " + tree).at("total"), 6);
    EXPECT_EQ(
        bullpen_json("verify " + tree + " --words " + folder.write("copy", "JUMPY DUMPY BUMPY")).at("total"),
        6);
    EXPECT_TRUE(is_refused("verify " + tree + " --feedback jotto", "another game"));
    EXPECT_TRUE(is_refused("verify " + tree + " --game bulls", "another game"));
    folder.write("more", "jibed\nheist\n");
    EXPECT_TRUE(is_refused("verify " + tree, "another list for --guess-words"));
    EXPECT_THAT(run_bullpen("verify " + tree + " --guess-words " + more).err, HasSubstr("another list"));
    folder.write("words", "bumpy\ndumpy\nlumpy\n");
    EXPECT_TRUE(is_refused("verify " + tree, "another list for --words"));
    EXPECT_TRUE(is_refused("compare --feedback wordle --tree " + tree + " --words " + words,
                           "another list for --words"));
  }
}

TEST(TreeFiles, JoinAComparison) {
  const ScratchFolder folder;
  const std::string good = folder.write("optimal.txt", "9(12: 1,2,1; 4(13); 1)");
  const std::string bad = folder.write("bad.txt", "9(12: 1,2,1; 4(11); 1)");
  const auto result = bullpen_json("compare --strategy optimal --tree " + good + " --tree " + bad, 1);
  EXPECT_EQ(result.at("rules").at("game"), "mastermind:2x3");
  ASSERT_EQ(result.at("strategies").list().size(), 2U);
  EXPECT_EQ(result.at("strategies").list()[1].at("name"), "tree-optimal");
  EXPECT_EQ(result.at("strategies").list()[1].at("gap"), 0);
  EXPECT_THAT(output::to_json(result.at("failures")), HasSubstr("4(11)"));
  EXPECT_TRUE(is_refused("compare --tree " + good + " --save-trees " + folder.path(), "would overwrite"));
}

}  // namespace
}  // namespace bullpen::testing
