#include <gmock/gmock.h>

#include "engine/feedback/feedback.hpp"
#include "engine/game/history.hpp"
#include "output/json.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

using engine::FeedbackKind;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

std::string understood(std::string_view typed, engine::Feedback feedback = {FeedbackKind::bulls_cows, 4}) {
  const auto reply = feedback.parse_typed(typed);
  return reply ? feedback.text(*reply) : "refused";
}

struct Transcript {
  output::Value result;
  std::string dialogue;
};

Transcript play(const std::string& options, std::string_view typed) {
  const auto run = run_bullpen("play --format json " + options, typed);
  EXPECT_EQ(run.exit_code, 0) << run.err;
  return {output::parse_json(run.out, "the result"), run.err};
}

TEST(Replies, AreReadInTheUsualNotations) {
  for (const char* typed : {"1,2",
                            "1 2",
                            " 1, 2 ",
                            "1-2",
                            "1:2",
                            "1/2",
                            "1A2B",
                            "2b 1a",
                            "1B2C",
                            "2C1B",
                            "B1 C2",
                            "1б2к",
                            "1Б 2К",
                            "1А2В",
                            "+1 -2",
                            "+1-2",
                            "-2 +1",
                            "+1 −2",
                            "1+ 2-",
                            "1b2w",
                            "1 bull and 2 cows",
                            "2 коровы, 1 бык"}) {
    EXPECT_EQ(understood(typed), "1,2") << typed;
  }
  EXPECT_EQ(understood("2 cows"), "0,2");
  EXPECT_EQ(understood("4A"), "4,0");
  for (const char* typed :
       {"", "1", "2B", "3,1", "3 2", "1,2,0", "-1,2", "1,-2", "1A2A", "1.2", "99999999999 0", "1x2y"}) {
    EXPECT_EQ(understood(typed), "refused") << typed;
  }
  for (const char* typed : {"BBYBG", "b b y b g", "..y.g", "00102", "⬛⬜🟨⬛️🟩"}) {
    EXPECT_EQ(understood(typed, {FeedbackKind::wordle, 5}), "BBYBG") << typed;
  }
}

TEST(Replies, MayHoldBlanksInAHistory) {
  const auto rules = engine::Rules::numeric("bulls");
  for (const char* typed : {"0123=1,2 4567=0,1", " 0123 = 1, 2; 4567 = 0, 1; ", "0123=+1 -2, 4567=0 1",
                            "0123=1A2B\n4567=1 cow"}) {
    EXPECT_EQ(engine::history_text(rules, engine::parse_history(rules, typed)), "0123=1,2 4567=0,1") << typed;
  }
}

TEST(Suggest, GivesAnOptimalGuessWhereThatIsQuick) {
  const auto result = bullpen_json("suggest --history 0123=2,1");
  EXPECT_EQ(result.at("optimal"), true);
  EXPECT_EQ(result.at("remaining"), 72);
  EXPECT_EQ(result.at("candidates").list().size(), 72U);
  EXPECT_EQ(result.at("total"), 240);
  EXPECT_DOUBLE_EQ(result.at("expected_guesses").number(), 240.0 / 72);
  EXPECT_EQ(bullpen_json("optimal --history 0123=2,1 --first " + result.at("guess").text()).at("total"), 240);
}

TEST(Suggest, NamesTheStrategyOtherwise) {
  const auto knuth = bullpen_json("suggest --game mastermind --strategy knuth");
  EXPECT_EQ(knuth.at("guess"), "1122");
  EXPECT_EQ(knuth.at("total"), 5801);
  EXPECT_EQ(knuth.at("optimal"), false);
  const auto large = bullpen_json("suggest --game mastermind:4x11");
  EXPECT_EQ(large.at("strategy"), "entropy");
  EXPECT_EQ(large.at("optimal"), false);
  EXPECT_TRUE(
      is_refused("suggest --game mastermind --history '1122=0,0 3344=0,0 5566=0,0'", "cannot all be true"));
}

TEST(Play, ThePersonGuesses) {
  const auto [result, dialogue] =
      play("--secret 4271", "395\n1123\n\n5678\nundo\n1 2 3 4\n/left\n/hint\n4271\n");
  EXPECT_THAT(dialogue, AllOf(HasSubstr("too short"), HasSubstr("repeats a symbol"),
                              HasSubstr("1 bull, 2 cows (216 secrets left)"),
                              HasSubstr("The optimal strategy would guess"), HasSubstr("in 2 guesses")));
  EXPECT_EQ(result.at("person"), "1234=1,2 4271=4,0");
  EXPECT_EQ(result.at("outcome"), "won");
}

TEST(Play, KnuthFindsTheKeptSecret) {
  const auto [result, dialogue] =
      play("--role keep --game mastermind --strategy knuth", "0 0\n1 1\nundo\n0A1B\n+2 -0\n2б2к\n40\n");
  EXPECT_EQ(result.at("program"), "1122=0,0 3345=0,1 6646=2,0 5656=2,2 6556=4,0");
  EXPECT_THAT(dialogue, HasSubstr("I found your secret, 6556, in 5 guesses"));
}

TEST(Play, AContradictionIsExplainedAndCanBeMended) {
  const auto [result, dialogue] =
      play("--role keep --strategy simple", "0 0\n0 0\n0123=0,1\n0123=0,2\n/quit\n");
  EXPECT_THAT(dialogue, AllOf(HasSubstr("0123=0,0 and 4567=0,0 cannot all be true"),
                              HasSubstr("0123=0,1 and 4567=0,0 cannot")));
  EXPECT_EQ(result.at("program"), "0123=0,2 4567=0,0");
  EXPECT_EQ(result.at("outcome"), "unfinished");
}

TEST(Play, ADuelPlaysOutTheRound) {
  const std::string duel = "--role duel --strategy simple --secret 9876";
  EXPECT_EQ(play(duel, "9876\n0 0\n").result.at("outcome"), "won");
  EXPECT_EQ(play(duel, "9876\n4 0\n").result.at("outcome"), "draw");
  EXPECT_EQ(play(duel, "1234\n4 0\n").result.at("outcome"), "lost");
  EXPECT_EQ(play(duel, "9876\n").result.at("outcome"), "unfinished");
  const auto undone = play(duel, "1234\n0 0\nundo\nundo\nundo\n9876\n1 1\n").result;
  EXPECT_EQ(undone.at("person"), "9876=4,0");
  EXPECT_EQ(undone.at("program"), "0123=1,1");
}

TEST(Play, AWordIsAGuessBeforeItIsACommand) {
  const ScratchFolder folder;
  const std::string words = " --words " + folder.write("list", "quit\nundo\nhate\nheat\n");
  const auto [result, dialogue] = play("--secret heat" + words, "QUIT\nundo\n/undo\n/quit\n");
  EXPECT_EQ(result.at("person"), "quit=1,0");
  EXPECT_THAT(dialogue, HasSubstr("My secret was heat"));
  EXPECT_EQ(play("--role keep --feedback jotto --strategy simple" + words, "4\n4\n").result.at("program"),
            "hate=4 heat=win");
}

TEST(Play, ASeedFixesTheSecret) {
  EXPECT_EQ(play("--seed 5", "").result.at("secret"), play("--seed 5", "").result.at("secret"));
  EXPECT_NE(play("--seed 5", "").result.at("secret"), play("--seed 6", "").result.at("secret"));
  EXPECT_TRUE(is_refused("play --secret 1123", "repeats a symbol"));
}

TEST(Report, KeepsNamesAndSymbolsAsText) {
  const ScratchFolder folder;
  const std::string game = " --game mastermind:3x3 --alphabet '<i>'";
  const std::string tree = folder.path("<b>&.txt");
  bullpen_json("optimal --save-tree '" + tree + "'" + game);
  bullpen_json("compare --tree '" + tree + "' --report " + folder.path("report.html") + game);
  EXPECT_THAT(file_contents(folder.path("report.html")),
              AllOf(HasSubstr("&lt;b&gt;&amp;"), Not(HasSubstr("<b>&")), Not(HasSubstr("<i>")),
                    HasSubstr("\\u003ci>")));
}

}  // namespace
}  // namespace bullpen::testing
