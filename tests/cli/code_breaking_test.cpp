#include <gmock/gmock.h>

#include "io/strings.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

struct Case {
  std::string options, what, total, worst;
};

std::vector<Case> quick_cases() {
  std::vector<Case> cases;
  const std::string text = file_contents(source_path("tests/data/code-breaking.csv"));
  for (std::string_view line : io::split(io::trim(text), '\n')) {
    const std::size_t end = line.starts_with('"') ? line.find('"', 1) + 1 : line.find(',');
    const std::string options(line.starts_with('"') ? line.substr(1, end - 2) : line.substr(0, end));
    const auto cells = io::split(line.substr(end + 1), ',');
    const auto is = [&](const char* name) { return options.find(name) != std::string::npos; };
    if (options == "options" || is("4x11") || is("mastermind:4x9") || is("mastermind:5x6") || is("5x8") ||
        options == "--no-leading-zero")
      continue;
    cases.push_back({options, std::string(cells[0]), std::string(cells[1]), std::string(cells[2])});
  }
  return cases;
}

void PrintTo(const Case& row, std::ostream* stream) { *stream << row.what << " " << row.options; }

class ExpectedTotals : public ::testing::TestWithParam<Case> {};

TEST_P(ExpectedTotals, ComeOutWithATreeThatVerifies) {
  const auto& [options, what, total, worst] = GetParam();
  const ScratchFolder folder;
  const std::string tree = folder.path(what + ".txt");
  const output::Value result =
      what == "optimal"
          ? bullpen_json("optimal " + options + " --save-tree " + tree)
          : bullpen_json("compare " + options + " --strategy " + what + " --save-trees " + folder.path())
                .at("strategies")
                .list()
                .at(0);
  if (total == "infeasible") {
    EXPECT_EQ(result.at("status"), "infeasible");
    EXPECT_TRUE(result.at("total").is_null());
    return;
  }
  EXPECT_EQ(result.at("total"), std::stoi(total));
  EXPECT_TRUE(worst.empty() || result.at("worst") == std::stoi(worst));
  EXPECT_TRUE(what != "optimal" || result.at("status") == "optimal");
  EXPECT_EQ(bullpen_json("verify " + tree).at("distribution"), result.at("distribution"));
}

INSTANTIATE_TEST_SUITE_P(CodeBreaking, ExpectedTotals, ::testing::ValuesIn(quick_cases()));

TEST(Compare, WithoutArgumentsItShowsEveryGapToTheOptimum) {
  const auto run = run_bullpen("");
  EXPECT_EQ(run.exit_code, 0);
  EXPECT_THAT(run.out, ::testing::ContainsRegex("simple +28024 +5.5603 +9 +1750 "));
  EXPECT_THAT(run.out, ::testing::ContainsRegex("optimal +26274 +5.2131 +[78] +0 "));
}

TEST(Compare, WritesEveryFormat) {
  const std::string line = "compare --game mastermind:2x3 --strategy knuth,optimal --format ";
  EXPECT_THAT(run_bullpen(line + "csv").out, StartsWith("strategy,total,average,worst,gap,"));
  EXPECT_THAT(run_bullpen(line + "markdown").out, HasSubstr("| optimal  |    21 |"));
  const output::Value json = bullpen_json("compare --game mastermind:2x3");
  EXPECT_EQ(json.at("schema"), 1);
  EXPECT_EQ(json.at("rules"), output::Value(output::Record{
                                  {"game", "mastermind:2x3"}, {"guesses", "legal"}, {"ending", "named"}}));
}

TEST(Optimal, TakesAnAlphabetAndAFirstGuess) {
  const output::Value result = bullpen_json("optimal --game bulls:3x9 --alphabet абвгде --first ВГА");
  EXPECT_EQ(result.at("total"), 436);
  EXPECT_EQ(result.at("first_guess"), "вга");
}

TEST(Optimal, FindsTheFewestSecretsThatNeedTheWorstCase) {
  const output::Value result = bullpen_json("optimal --game mastermind --objective fewest-worst");
  EXPECT_EQ(result.at("worst"), 5);
  EXPECT_EQ(result.at("distribution").list().back(), 539);
}

TEST(Score, GivesTheReply) {
  for (const auto& [line, reply] :
       std::vector<std::pair<std::string, std::string>>{{"4271 1234", "1,2"},
                                                        {"HEAT COIN", "0,0"},
                                                        {"HEAT eats", "0,3"},
                                                        {"HEAT TEAL", "2,1"},
                                                        {"2121 1212", "0,4"},
                                                        {"0123 0330 --game bulls --guesses any", "1,1"},
                                                        {"0395 0395 --game bulls", "4,0"}}) {
    EXPECT_EQ(run_bullpen("score --format csv " + line).out, "bulls,cows\n" + reply + "\n") << line;
  }
}

TEST(Verify, NamesWhatIsWrongWithATree) {
  const ScratchFolder folder;
  const auto problem = [&](const std::string& lines, const std::string& options = "") {
    const output::Value result =
        bullpen_json("verify --game bulls:1x3 " + options + folder.write("tree.txt", lines), 1);
    EXPECT_EQ(result.at("valid"), false);
    return result.at("problems").list().at(0).text();
  };
  EXPECT_THAT(problem("0\n0,1\n"), HasSubstr("no line for 1 of the 3 secrets: 2"));
  EXPECT_THAT(problem("0\n0,1\n0,2\n"), HasSubstr("line 3 plays 2 after 0=0,0, where line 2 plays 1"));
  EXPECT_THAT(problem("0\n0,1\n0,1,2\n0,1\n"), HasSubstr("line 4: 1 already ends line 2"));
  EXPECT_THAT(problem("0\n0,1\n0,1,7\n"), HasSubstr("line 3"));
  EXPECT_THAT(problem("0,0\n0,1\n0,1,2\n"), HasSubstr("wins before the line ends"));
  EXPECT_THAT(problem("0\n0,0,1\n0,0,1,2\n", "--guesses consistent "), HasSubstr("is not a possible secret"));
}

TEST(BadInput, IsRefusedWithItsCause) {
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {"optimal --game bulls:5x4", "more positions than symbols"},
           {"optimal --game chess", "--game takes"},
           {"optimal --game wordle", "--words FILE"},
           {"optimal --game mastermind:12x30", "too large"},
           {"compare --strategy knut", "did you mean 'knuth'"},
           {"compare --threads -1", "--threads takes a whole number"},
           {"compare --thr=2", "did you mean '--threads'"},
           {"compare stray", "does not expect 'stray'"},
           {"compare --memory lots", "--memory takes a size"},
           {"compare --format xml", "--format takes one of"},
           {"optimla", "did you mean 'optimal'"},
           {"optimal --history 0123", "is no clue"},
           {"optimal --history 0123=3,1", "is no clue"},
           {"optimal --history 395=0,1", "too short"},
           {"optimal --first 0012", "repeats a symbol"},
           {"optimal --alphabet 01231", "twice"},
           {"optimal --game mastermind --history '1122=0,0 3344=0,0 5566=0,0'",
            "1122=0,0 and 3344=0,0 and 5566=0,0"},
           {"optimal --max-guesses 0", "--max-guesses"},
           {"optimal --shard 0/2", "--checkpoint"},
           {"optimal --game bulls:5x10 --save-tree /no/such/folder/tree.txt", "cannot write"},
           {"verify /no/such/tree.txt", "cannot read"},
           {"score 0395 395 --game bulls", "too short"}}) {
    EXPECT_TRUE(is_refused(line, cause)) << line;
  }
}

TEST(BadInput, LeavesOldFilesWhole) {
  const ScratchFolder folder;
  const std::string tree = folder.write("tree.txt", "precious");
  EXPECT_TRUE(is_refused("optimal --history 0123=9,9 --save-tree " + tree, "--history"));
  EXPECT_TRUE(is_refused("optimal --checkpoint " + tree + " --save-tree " + tree, "would overwrite"));
  EXPECT_EQ(run_bullpen("optimal --max-guesses 3 --save-tree " + tree).exit_code, 0);
  EXPECT_EQ(file_contents(tree), "precious");
  EXPECT_EQ(folder.count_files(), 1);
}

}  // namespace
}  // namespace bullpen::testing
