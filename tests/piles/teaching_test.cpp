// What a teacher hands out: statements, solutions, sheets, and a game against the program.
#include <gmock/gmock.h>

#include <filesystem>
#include <regex>
#include <set>

#include "commands/run.hpp"
#include "output/json.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

using output::Value;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

std::string statement(const std::string& options) {
  return commands::run_line("pile variants " + options).fields.at("variants").list().at(0).at("text").text();
}

std::string solution(const std::string& options, std::size_t index = 0) {
  return commands::run_line("pile ask --explain " + options)
      .fields.at("answers")
      .list()
      .at(index)
      .at("explanation")
      .text();
}

TEST(Teaching, AnOpenRangeIsWidenedUntilItsAnswerIsSettled) {
  const std::string game = " --moves -2,//3 --end '<=N' --set N=27 --range S=N+1..200 --open S --ask ";
  const Value variant = bullpen_json("pile variants --vary N=27..27 --count 1" + game + "'max first_wins(2)'")
                            .at("variants")
                            .list()[0];
  EXPECT_EQ(variant.at("answers").list()[0].at("values"), Value(std::vector{257}));
  EXPECT_THAT(solution(game + "'max first_wins(2)'"), HasSubstr("only for S = 86, 87, 252…257."));
  EXPECT_THAT(solution(game + "'min second_wins(3)'"), HasSubstr("cannot change this answer"));

  for (const char* question : {"'max second_wins()'", "'count not first_wins(1)'"}) {
    EXPECT_EQ(bullpen_json("pile ask" + game + question).at("answers").list()[0].at("settled"), Value(false));
    for (const char* format : {"table", "csv", "markdown", "latex"})
      EXPECT_THAT(run_bullpen("pile ask" + game + question + " --format " + format).out,
                  HasSubstr("not settled"));
    EXPECT_TRUE(
        is_refused("pile variants --vary N=20..27 --count 1" + game + question, "cannot go on a sheet"));
    EXPECT_TRUE(is_refused("pile variants" + game + question, "cannot go on a sheet"));
  }
}

TEST(Teaching, NoStatementShowsTheRuleLanguage) {
  const std::regex code(R"(//|%|\*|_|\bx\b|\bother\b|\$)");
  std::vector<std::string> games = {
      "--moves 'x+x%3+other//2,ceil_div(x*x,3)+2' --end 'xor(a,b)>40 or digit_sum(a)==9' --start 2,5 --ask "
      "winner"};
  for (const char* folder : {"piles/games", "tests/data/exam-problems"}) {
    for (const auto& file : std::filesystem::directory_iterator(source_path(folder))) {
      if (file.path().extension() == ".toml" && file.path().stem() != "laskers-nim")
        games.push_back("'" + file.path().string() + "'");
    }
  }
  ASSERT_GT(games.size(), 60);
  for (const std::string& game : games) {
    for (const char* language : {" --lang en", " --lang ru"}) {
      const std::string text = statement(game + language);
      EXPECT_FALSE(std::regex_search(text, code)) << text;
    }
  }
}

TEST(Teaching, AStatementHasWhatTheExamHas) {
  EXPECT_THAT(
      statement("exam-two-piles --lang ru"),
      AllOf(HasSubstr(
                "из позиции (7, 10) Петя может одним ходом получить (7, 11), (7, 20), (8, 10) или (14, 10)."),
            HasSubstr("Выигрышная стратегия — это"),
            HasSubstr("в первой куче 7 камней, во второй куче S камней"),
            HasSubstr(":\n— Петя не может выиграть своим первым ходом;\n— у Пети"),
            HasSubstr("независимо от того, как будет ходить Ваня"), HasSubstr("в порядке возрастания")));
}

TEST(Teaching, AnAuthorsTextIsFilledInAndStaysText) {
  const ScratchFolder folder;
  const std::string rules = folder.write("nuts.toml", R"(
    piles = ["a"]
    params = { N = 9 }
    start = [1]
    end = "a >= N"
    text = { en = "Squirrels <b>gather</b> over {N - 1} nuts {{sic}}]]>." }
    move = [{ each = "x + 1", text = "fetch & store one" }]
    question = [{ take = "winner", text.en = "Who gets nut {N}?" }])");
  EXPECT_THAT(statement(rules), AllOf(HasSubstr("over 8 nuts {sic}"), HasSubstr("1) fetch & store one."),
                                      HasSubstr("Who gets nut 9?")));
  EXPECT_THAT(statement(rules + " --lang ru"), HasSubstr("не меньше 9"));
  bullpen_json("pile variants " + rules + " --out " + folder.path("set"));
  bullpen_json("pile ask " + rules + " --out " + folder.path("set/lesson.html"));
  for (const char* page : {"set/problems.html", "set/key.html", "set/lesson.html"})
    EXPECT_THAT(file_contents(folder.path(page)), HasSubstr("&lt;b&gt;gather"));
  EXPECT_THAT(file_contents(folder.path("set/moodle.xml")),
              AllOf(HasSubstr("&amp;lt;b&amp;gt;gather"), Not(HasSubstr("]]>"))));
}

TEST(Teaching, ASolutionShowsBothSidesAndTheReasonAtEachEnd) {
  EXPECT_THAT(
      solution("exam-two-piles"),
      AllOf(HasSubstr("(7, 72) [b×2] and wins: 7 + 72 = 79 ≥ 77"), HasSubstr("S = 17"),
            HasSubstr("7 + 68 = 75 < 77"), HasSubstr("With a smaller S"), Not(HasSubstr("Working back"))));
  EXPECT_THAT(solution("overshoot", 1),
              AllOf(HasSubstr("S = 22: the condition holds"), HasSubstr("40 ≥ 24, but 40 > 38")));
  EXPECT_THAT(solution("exam-one-pile", 2), HasSubstr("S = 61: the condition fails"));
  EXPECT_THAT(solution("exam-shrinking-pile --lang ru", 1), AllOf(HasSubstr("[÷3]"), Not(HasSubstr("//"))));
  EXPECT_THAT(solution("bachet --lang ru"), AllOf(HasSubstr("шестого хода"), Not(HasSubstr("-го"))));
}

TEST(Teaching, DistinctVariantsHaveDistinctAnswers) {
  const std::string line = "pile variants exam-one-pile --vary N=50..200 --seed 1 --count 30";
  const auto answer_sets = [](const std::string& command) {
    std::set<std::string> sets;
    const Value made = bullpen_json(command);
    for (const Value& variant : made.at("variants").list())
      sets.insert(output::to_json(variant.at("answers")));
    return sets.size();
  };
  EXPECT_LT(answer_sets(line), 30);
  EXPECT_EQ(answer_sets(line + " --distinct"), 30);
}

TEST(Teaching, AnAnswerBecomesABFile) {
  const ScratchFolder folder;
  bullpen_json("pile ask wythoff --set N=7 --values " + folder.path("b.txt"));
  EXPECT_EQ(file_contents(folder.path("b.txt")), "1 1\n2 3\n3 4\n");
  bullpen_json("pile ask wythoff --start 10,S --range S=0..4 --ask sequence --value 'grundy()' --values " +
               folder.path("b.txt"));
  EXPECT_EQ(file_contents(folder.path("b.txt")), "0 10\n1 11\n2 9\n3 8\n4 13\n");
}

TEST(Teaching, APupilLearnsWhereTheWinWasLost) {
  const auto play = [](const std::string& options, std::string_view typed) {
    return output::parse_json(run_bullpen("pile play --format json " + options, typed).out, "the result");
  };
  const Value won = play("overshoot --start 10", "99\n*2\n+1\n24\n");
  EXPECT_EQ(won.at("outcome"), "won");
  EXPECT_EQ(won.at("mistakes"), Value(output::List()));
  const Value lost = play("overshoot --start 10", "11\n23\n");
  EXPECT_EQ(lost.at("outcome"), "lost");
  EXPECT_EQ(output::to_json(lost.at("mistakes")),
            R"([{"move": 1, "from": [10], "played": [11], "better": [20]}])");
  EXPECT_EQ(play("exam-two-piles --start 7,30", "quit\n").at("side"), "second");
  EXPECT_THAT(run_bullpen("pile play exam-two-piles --start 7,31 --lang ru", "(7, 62)\n").out,
              HasSubstr("нужно было получить (14, 31)"));
}

TEST(Teaching, TheCountingRuleStandsOnlyWhereItHolds) {
  const std::string game =
      "--moves +1,*2 --end '>=50' --last-mover-wins '<=70' --range S=1..49 --ask 'min first_wins(2)'";
  const std::string rule = "If the loser makes the last move";
  EXPECT_THAT(statement(game), ::testing::ContainsRegex(rule + ".*Question 1"));
  const std::string both = statement(game + " --ask 'max second_can_win(1)'");
  EXPECT_GT(both.find(rule), both.find("Question 1"));
  EXPECT_LT(both.rfind(rule), both.find("Question 2"));
}

TEST(Teaching, MoodleTakesWhatPupilsTypeAndKeepsProblemsApart) {
  const auto quiz = [](const std::string& moves) {
    return commands::run_line(
               "pile variants --end '>=13' --start 6,6 --ask winner --ask 'winning moves' --moves " + moves)
        .report("moodle.xml");
  };
  const auto category = [](const std::string& xml) { return xml.substr(0, xml.find("</category>")); };
  const std::string xml = quiz("+1");
  for (const std::string typed :
       {"first", "first player", "the first player", "6 7 7 6", "(6, 7) (7, 6)", "6,7; 7,6"})
    EXPECT_THAT(xml, HasSubstr("<answer fraction=\"100\"><text>" + typed + "</text>"));
  EXPECT_NE(category(xml), category(quiz("+2")));
}

TEST(Teaching, AnOpenRangeIsWidenedByStepsSoThatALimitKeepsThem) {
  const Value answer = bullpen_json(
                           "pile ask --moves '//5,max(x-900,x//2),-2' --end '<=22' --last-mover-wins false "
                           "--range S=1..40 --open S "
                           "--ask 'min some_move(every_move(second_wins(1))) and S % 101 == 77' "
                           "--max-positions 9000 --memory 1M")
                           .at("answers")
                           .list()
                           .at(0);
  EXPECT_THAT(answer.at("note").text(), ::testing::ContainsRegex("only up to S = [0-9]{4}"));
}

}  // namespace
}  // namespace bullpen::testing
