// Trying a strategy, and putting the result in a paper.
#include <gmock/gmock.h>

#include <map>

#include "io/strings.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

using output::Value;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

const std::string kCompare = "compare --game mastermind:3x4 ";

TEST(OwnStrategies, AHeuristicHasRegretAndDuels) {
  const Value result =
      bullpen_json(kCompare + "--strategy optimal --heuristic 'odd = -largest' --regret --duel");
  const auto& rows = result.at("strategies").list();
  EXPECT_EQ(rows.at(1).at("kind"), Value("heuristic"));
  EXPECT_EQ(rows[1].at("source"), Value("-largest"));
  std::int64_t lost = 0;
  for (const Value& decision : rows[1].at("regret").list()) lost += decision.at("cost").integer();
  EXPECT_GT(lost, 0);
  EXPECT_EQ(lost, rows[1].at("total").integer() - rows[0].at("total").integer());
  EXPECT_EQ(result.at("duels").list().at(0).at("b"), Value("odd"));
}

TEST(OwnStrategies, TurnsCountTheHistory) {
  const auto guess = [](const std::string& keys) {
    return bullpen_json("suggest --game mastermind --history 1122=1,0 --heuristic 'x=" + keys + "'")
        .at("guess");
  };
  EXPECT_EQ(guess("(turn == 2) * largest"), guess("largest"));
  EXPECT_NE(guess("(turn == 1) * largest"), guess("largest"));
}

TEST(OwnStrategies, AWidthIsTheNarrowSearch) {
  const Value total = bullpen_json("optimal --game mastermind:3x6 --width 2").at("total");
  const auto rows =
      bullpen_json("compare --game mastermind:3x6 --strategy width:2,width:02").at("strategies").list();
  ASSERT_EQ(rows.size(), 1);
  EXPECT_EQ(rows[0].at("name"), Value("width:2"));
  EXPECT_EQ(rows[0].at("total"), total);
  EXPECT_TRUE(rows[0].at("gap").is_null());
  EXPECT_EQ(bullpen_json("suggest --game mastermind:3x6 --strategy width:2").at("total"), total);
}

TEST(OwnStrategies, ASweepTunesACoefficientAndDrawsIt) {
  const ScratchFolder folder;
  const std::string job = " -- compare --game mastermind:3x6 --strategy none --heuristic 'x={c} * parts'";
  const auto kept =
      bullpen_json("sweep --param c=-1..1 --keep min:strategies.x.total" + job).at("rows").list();
  ASSERT_EQ(kept.size(), 1);
  EXPECT_EQ(kept[0].at("params").at("c"), Value(-1));
  bullpen_json("sweep --param c=-1..1 --plot strategies.x.total --plot strategies.x.worst --figure " +
               folder.path("f.svg") + job);
  EXPECT_THAT(file_contents(folder.path("f.svg")),
              AllOf(StartsWith("<svg"), HasSubstr("strategies.total"), HasSubstr("strategies.worst"),
                    Not(HasSubstr("Incomplete"))));
  bullpen_json("sweep --param c=-1..1 --shard 0/2 --plot strategies.x.total --figure " +
               folder.path("f.svg") + job);
  EXPECT_THAT(file_contents(folder.path("f.svg")), HasSubstr("Incomplete"));
  EXPECT_TRUE(is_refused("sweep --param c=1,2 --figure " + folder.path("f.svg") + job, "add --plot"));
  EXPECT_TRUE(is_refused("sweep --param c=1,2 -- compare --heuristic 'x={c} * part'", "at column 7"));
}

// Each start of a bot leaves its letter in a log.
TEST(OwnStrategies, RepeatsAreInterleaved) {
  const ScratchFolder folder;
  const std::string bot = folder.write("bot.sh", "printf $1 >> $2.log; while read -r _; do echo 1; done");
  const auto option = [&](const char* letter) {
    return " --bot 'sh " + bot + " " + letter + " " + folder.path("starts") + "'";
  };
  const Value result =
      bullpen_json("compare --game mastermind:1x2 --history 2=0,0 --strategy knuth --repeat 3" + option("a") +
                   option("b"));
  std::string starts = file_contents(folder.path("starts.log"));
  starts.erase(std::unique(starts.begin(), starts.end()), starts.end());
  EXPECT_EQ(starts, "ababab");
  for (const Value& row : result.at("strategies").list()) {
    const Value& stats = row.at("stats");
    EXPECT_EQ(stats.at("runs"), Value(3));
    EXPECT_LE(stats.at("seconds_min").number(), stats.at("seconds").number());
    EXPECT_LE(stats.at("seconds").number(), stats.at("seconds_max").number());
    EXPECT_GE(stats.at("cpu_seconds").number(), 0);
  }
  EXPECT_FALSE(result.at("stats").at("table_seconds").is_null());
}

TEST(OwnStrategies, NamesFollowTheCommandLineAndStayText) {
  const ScratchFolder folder;
  bullpen_json("optimal --game bulls:4x10 --history '0123=1,1 0245=0,2' --save-tree " + folder.path("t.txt"));
  const std::string line = "compare --strategy none --bot 'python3 " + source_path("examples/bot.py") +
                           "' --tree " + folder.path("t.txt") + " --name 'мой <бот>,=50%_tree' ";
  const auto run = run_bullpen(line + "--format latex --figure " + folder.path("f.svg") + " --per-secret " +
                               folder.path("s.csv"));
  EXPECT_EQ(run.exit_code, 0) << run.err;
  EXPECT_THAT(run.out, AllOf(HasSubstr("\\midrule\n=50\\%\\_tree "),
                             HasSubstr("\nмой \\textless{}бот\\textgreater{} ")));
  EXPECT_THAT(run.err, HasSubstr("=50%_tree is not in the figure"));
  EXPECT_THAT(file_contents(folder.path("f.svg")), AllOf(StartsWith("<svg"), HasSubstr("мой &lt;бот&gt;")));
  EXPECT_THAT(file_contents(folder.path("s.csv")), HasSubstr("\n'=50%_tree,"));
}

TEST(OwnStrategies, TheLongTableAddsUpToTheTotals) {
  const ScratchFolder folder;
  const Value result =
      bullpen_json(kCompare + "--strategy simple,knuth --per-secret " + folder.path("s.csv"));
  const std::string text = file_contents(folder.path("s.csv"));
  EXPECT_THAT(text, StartsWith("strategy,secret,guesses,path\nsimple,111,1,111\nsimple,112,2,111 112\n"));
  const auto lines = io::split(io::trim(text), '\n');
  ASSERT_EQ(lines.size(), 1 + 2 * 64);
  std::map<std::string_view, std::int64_t> totals;
  for (const std::string_view line : lines) {
    const auto cells = io::split(line, ',');
    totals[cells[0]] += io::parse_integer(cells[2]).value_or(0);
  }
  for (const Value& row : result.at("strategies").list())
    EXPECT_EQ(totals[row.at("name").text()], row.at("total").integer());
}

TEST(OwnStrategies, RefusesWhatItCannotDoAsAsked) {
  const ScratchFolder folder;
  const std::string file = folder.path("f.svg");
  for (const auto& [options, cause] : std::vector<std::pair<std::string, std::string>>{
           {"--heuristic 'x=largest +'", "at column 12"},
           {"--heuristic knuth=parts", "belongs to a built-in strategy"},
           {"--heuristic x=parts --bot true --name x", "is given twice"},
           {"--heuristic a/b=parts --save-trees " + folder.path("trees"), "without '/'"},
           {"--bot true --name a,b", "2 names for 1 bot or tree"},
           {"--strategy width:0", "from 1 to"},
           {"--repeat 0", "from 1 to"},
           {"--figure " + folder.path("f.pdf"), "ends in .svg"},
           {"--figure " + file + " --per-secret " + file, "would overwrite"}})
    EXPECT_TRUE(is_refused(kCompare + options, cause)) << options;
  EXPECT_TRUE(is_refused("suggest --strategy knuth --heuristic x=parts", "give one of them"));
}

}  // namespace
}  // namespace bullpen::testing
