#include <gmock/gmock.h>

#include "io/strings.hpp"
#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

using output::List;
using output::Value;
using ::testing::HasSubstr;
using ::testing::Not;

List column_of(const Value& rows, const char* field) {
  List values;
  for (const Value& row : rows.list()) values.push_back(row.at(field));
  return values;
}

class Review : public ::testing::Test {
 protected:
  std::string line_for(const std::string& log, const std::string& game = "--game mastermind") const {
    return "review " + folder_.write("log", log) + " " + game;
  }
  std::string wordle() const {
    return "--feedback wordle --words " + folder_.write("words", "bills\nfills\nhills\nmills\npills\n");
  }

  ScratchFolder folder_;
};

TEST_F(Review, EveryFormOfAGameGivesTheSameMoves) {
  const std::string json = R"({"secret": "3632", "guesses": ["1122", "1344", "3632"]})";
  const Value expected = bullpen_json(line_for(json)).at("moves");
  EXPECT_EQ(column_of(expected, "regret"), (List{77, 5, 3}));
  EXPECT_EQ(column_of(expected, "after"), (List{256, 44, 1}));
  EXPECT_EQ(column_of(expected, "better").front(), "1123");
  std::string utf16 = "\xFF\xFE";
  for (const char byte : json + "\r\n") utf16 += {byte, '\0'};
  const std::string by_turns =
      R"({"secret": [3,6,3,2], "turns": [{"guess": [1,1,2,2], "feedback": {"black": 1, "white": 0}},)"
      R"( {"guess": "1344", "raw": "{\"guess\": ["}, {"guess": "3632"}]})";
  for (const std::string& log : std::vector<std::string>{
           "1122=1,0 1344=0,1 3632=4,0", "# a comment\n\n1122 1A0B; 1344 0A1B; 3632 win\r\n",
           R"({"guesses": [1122, 1344, 3632], "replies": ["1,0", [0, 1], {"bulls": 4, "cows": 0}]})",
           by_turns,
           "[\n  {\n    \"secret\": \"3632\",\n    \"guesses\": [\n\"1122\", \"1344\", \"3632\"]\n  }\n]\n",
           "[" + json + "]", "// a comment\n```json\n" + json + "\n```", "\xEF\xBB\xBF" + json, utf16,
           "strategy,secret,guesses,path\n,3632,3,1122 1344 3632\n", ";3632;3;1122 1344 3632"})
    EXPECT_EQ(bullpen_json(line_for(log)).at("moves"), expected) << log;
}

TEST_F(Review, TheLossesOfAStrategyAddUpToItsGap) {
  for (const std::string& game :
       {std::string("--game mastermind:3x5"), "--table " + source_path("examples/instruments.csv")}) {
    const std::string log = folder_.path("games.csv");
    const Value contest = bullpen_json("compare --strategy knuth,optimal --per-secret " + log + " " + game);
    const List players = bullpen_json("review " + log + " " + game).at("players").list();
    for (const std::size_t i : {0, 1}) {
      const Value& row = contest.at("strategies").list()[i];
      EXPECT_EQ(players.at(i).at("player"), row.at("name"));
      EXPECT_EQ(players[i].at("solved"), contest.at("secrets"));
      EXPECT_NEAR(players[i].at("mean_loss").number() * contest.at("secrets").number(),
                  row.at("gap").number(), 1e-9);
    }
  }
}

TEST_F(Review, AGuessThatTheRefereeRefusedTellsNothing) {
  const std::string log =
      R"({"secret": "3632", "turns": [{"guess": "1122", "feedback": "0,0", "error": "too late"},)"
      R"({"guess": "1122", "feedback": "1,0", "error": null}]})";
  EXPECT_EQ(column_of(bullpen_json(line_for(log)).at("moves"), "after"), (List{Value(), 256}));
}

TEST_F(Review, ScoresWhatCanBeScoredAndSaysWhyNotTheRest) {
  const std::string log =
      R"({"secret": "pills", "guesses": ["zzzzz", "no", null, "12345", "BFHMZ", "pills", "hills"]})";
  const Value result = bullpen_json(line_for(log, wordle()));
  const Value& moves = result.at("moves");
  EXPECT_EQ(column_of(moves, "legal"), (List{false, false, false, false, false, true, Value()}));
  EXPECT_EQ(column_of(moves, "after"), (List{5, Value(), Value(), Value(), 1, 1, Value()}));
  // One by one takes 15 guesses; the made-up word tells all five apart, and takes 10.
  EXPECT_EQ(column_of(moves, "regret"), (List{5, Value(), Value(), Value(), -5, 0, Value()}));
  const List problems = column_of(moves, "problem");
  for (const auto& [i, cause] : {std::pair{0, "not in the word list"},
                                 {1, "too short"},
                                 {2, "no guess"},
                                 {3, "holds '1'"},
                                 {6, "over"}})
    EXPECT_THAT(problems[i].text(), HasSubstr(cause));
  EXPECT_EQ(result.at("games").list()[0].at("solved"), true);

  const Value clues = bullpen_json(line_for("zzzzz=BBBBB no=BB pills=GGGGG", wordle())).at("moves");
  EXPECT_EQ(column_of(clues, "after"), (List{5, Value(), 1}));
}

TEST_F(Review, ABadGameIsNamedWithItsLineAndStopsNoOther) {
  const std::string line = line_for(
      "{\"id\": \"lie\", \"secret\": \"1111\", \"guesses\": [\"1122\", \"1111\"], \"replies\": [\"1,0\", "
      "\"4,0\"]}\n"
      "1111=0,0 1112=2,0\n"
      "{\"secret\": \"1111\", \"guesses\": [\"11\n"
      "{\"secret\": \"9999\", \"guesses\": []}\n"
      "caf\xE9\n"
      "{\"guesses\": [\"1122\"]}\n"
      "1122=4,0\n");
  const io::ProgramOutput run = run_bullpen(line);
  for (const char* cause :
       {":1: game lie: turn 1: the reply 1,0 contradicts the secret 1111, which gives 2,0",
        ":2: game 2: turn 2: no secret fits: 1111=0,0 and 1112=2,0", ":3: game 3: it is not usable JSON",
        ":4: game 4: the secret: '9999'", ":5: game 5: this line is not UTF-8",
        ":6: game 6: the object has neither"})
    EXPECT_THAT(run.err, HasSubstr(cause));
  const Value result = bullpen_json(line, 1);
  EXPECT_EQ(column_of(result.at("games"), "solved"), (List{false, false, false, false, false, false, true}));
  EXPECT_EQ(result.at("players").list()[0].at("faulty"), 6);
  EXPECT_TRUE(is_refused(line_for("\n# nothing\n"), "holds no game"));
  EXPECT_TRUE(is_refused(line_for("just some text\n"), "no game can be scored"));
}

TEST_F(Review, JottosFullCountIsTheWinOnlyForTheSecret) {
  const std::string game = "--feedback jotto --words " + folder_.write("words", "tea\neat\ndog\n");
  const std::string log =
      "dog=3\ntea=3 eat=3\n{\"secret\": \"tea\", \"guesses\": [\"tea\"], \"replies\": [3]}";
  EXPECT_EQ(column_of(bullpen_json(line_for(log, game)).at("games"), "secret"), (List{"dog", "eat", "tea"}));
}

TEST_F(Review, ATimeLimitLeavesBounds) {
  const Value result = bullpen_json(line_for("11223=5,0", "--game mastermind:5x8 --time-limit 0.5"), 3);
  const Value& move = result.at("moves").list().at(0);
  EXPECT_TRUE(move.at("regret").is_null());
  EXPECT_EQ(move.at("regret_bounds").list().at(0), 0);
  EXPECT_GT(move.at("regret_bounds").list().at(1).integer(), 0);
}

TEST_F(Review, ALongLogStreamsItsCsvWithinASmallMemory) {
  std::string log;
  for (int i = 0; i < 20'000; ++i) log += "1122=1,0 1344=0,1\n";
  const std::string line = line_for(log) + " --no-regret --memory 8M";
  const io::ProgramOutput run = run_bullpen(line + " --format csv --columns game,bits --digits 1");
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_EQ(std::ranges::count(run.out, '\n'), 40'001);
  EXPECT_TRUE(run.out.starts_with("game,bits\n1,2.3\n1,2.5\n") && run.out.ends_with("\n20000,2.5\n"));
  EXPECT_TRUE(is_refused(line, "--no-regret and --format csv"));
}

TEST_F(Review, ThePageKeepsTextAsTextAndSetsPlayersSideBySide) {
  const std::string log = R"({"id": "<i>", "player": "<b>", "secret": "pills", "guesses": ["<u>", "hills"]})"
                          "\nbills=GGGGG\n"
                          R"({"player": "other", "secret": "pills", "guesses": ["pills"]})";
  bullpen_json(line_for(log, wordle()) + " --report " + folder_.path("page.html"));
  const std::string page = file_contents(folder_.path("page.html"));
  for (const char* tag : {"<i>", "<b>", "<u>"}) EXPECT_THAT(page, Not(HasSubstr(tag)));
  EXPECT_THAT(page, HasSubstr(R"(<span class="tile B">h</span><span class="tile G">i</span>)"));
  EXPECT_LT(page.find("other, game 3"), page.find("game 2</h3>"));
}

TEST(PuzzlesCommand, FollowsItsSeedAndSaysWhenThereAreNoMore) {
  const std::string line = "puzzles --game mastermind --count 5 --clues 3";
  const Value puzzles = bullpen_json(line).at("puzzles");
  EXPECT_EQ(bullpen_json(line + " --threads 1").at("puzzles"), puzzles);
  EXPECT_NE(bullpen_json(line + " --seed 2").at("puzzles"), puzzles);
  ASSERT_EQ(puzzles.list().size(), 5U);
  for (const Value& puzzle : puzzles.list()) {
    const std::string history = io::join(io::texts_of(puzzle.at("clues").list(), &Value::text), " ");
    EXPECT_EQ(bullpen_json("suggest --game mastermind --history '" + history + "'").at("candidates"),
              List{puzzle.at("secret")});
  }
  // Each of the two secrets is told by guessing the other.
  EXPECT_EQ(bullpen_json("puzzles --game mastermind:1x2 --count 3", 3).at("puzzles").list().size(), 2U);
  EXPECT_TRUE(is_refused("puzzles --game mastermind:1x1", "only one secret"));
}

}  // namespace
}  // namespace bullpen::testing
