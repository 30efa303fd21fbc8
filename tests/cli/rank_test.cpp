#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>

#include "output/document.hpp"
#include "output/json.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

using output::Value;

std::string rows_of(const Value& result, const std::vector<std::string>& fields) {
  std::string text;
  for (const Value& row : result.at("guesses").list()) {
    for (const std::string& field : fields) text += output::Cell(row.at(field)).text + ' ';
    text.back() = ';';
  }
  return text;
}

TEST(Rank, ListsTheOpenersOfMastermind) {
  const Value result = bullpen_json("rank --game mastermind --top all");
  EXPECT_EQ(rows_of(result, {"guess", "total", "gap", "equivalent"}),
            "1123 5625 0 720;1234 5673 48 360;1122 5702 77 90;1112 5791 166 120;1111 6318 693 6;");
  EXPECT_EQ(result.at("best_count"), 720);
  EXPECT_EQ(bullpen_json("rank --game mastermind --history 1123=0,1 --top 1").at("best_count"), 24);
}

TEST(Rank, GivenGuessesGetARowEachAndAGapWhereThatIsQuick) {
  EXPECT_EQ(rows_of(bullpen_json("rank --game mastermind --guess 6655,1122 --guess 4321"), {"guess", "gap"}),
            "4321 48;1122 77;6655 77;");
  const Value slow = bullpen_json("rank --game mastermind:3x4 --feedback bulls --history 111=1 --guess 122");
  EXPECT_EQ(slow.at("guesses").list().at(0).at("status"), "exact");
  EXPECT_TRUE(slow.at("guesses").list().at(0).at("gap").is_null());
  EXPECT_TRUE(slow.at("best_count").is_null());
}

TEST(Rank, GuessesThatCannotFinishInTimeComeLast) {
  const Value result = bullpen_json("rank --game mastermind --max-guesses 5");
  EXPECT_THAT(rows_of(result, {"guess", "status"}),
              AllOf(::testing::StartsWith("1123 exact;"), ::testing::EndsWith("1111 infeasible;")));
  EXPECT_EQ(result.at("best_total"), 5626);
}

// Wherever the stops fall, no bound may be wrong.
TEST(Rank, AStoppedRunGivesTrueBoundsAndResumes) {
  const ScratchFolder folder;
  const std::string line = "rank --game mastermind:4x7 --threads 1";
  const std::string checkpoint = " --checkpoint " + folder.path("run.ckpt");
  const Value whole = bullpen_json(line);
  std::map<std::string, std::int64_t> totals;
  for (const Value& row : whole.at("guesses").list())
    totals[row.at("guess").text()] = row.at("total").integer();
  for (const int tenths : {1, 3, 6}) {
    const double seconds = whole.at("stats").at("seconds").number() * tenths / 20;
    const auto run =
        run_bullpen(fmt::format("{}{} --time-limit {:.3f} --format json", line, checkpoint, seconds));
    const Value result = output::parse_json(run.out, "the result");
    if (result.record().find("guesses") == nullptr) continue;
    for (const Value& row : result.at("guesses").list()) {
      const std::int64_t total = totals.at(row.at("guess").text());
      EXPECT_LE(row.at("lower_bound").integer(), total);
      EXPECT_TRUE(row.at("upper_bound").is_null() || row.at("upper_bound").integer() >= total);
      EXPECT_EQ(row.at("total"), row.at("status") == "exact" ? Value(total) : Value());
    }
  }
  EXPECT_EQ(bullpen_json(line + checkpoint).at("guesses"), whole.at("guesses"));
  EXPECT_LT(bullpen_json(line + checkpoint).at("stats").at("nodes").integer() * 4,
            whole.at("stats").at("nodes").integer());
}

TEST(Rank, RefusesWhatItCannotRank) {
  for (const auto& [options, cause] :
       {std::pair{"--top 0", "from 1, or 'all'"},
        {"--guess 1127", "--guess"},
        {"--guess 1122,", "--guess"},
        {"--first 1122", "give it as --guess"},
        {"--guesses consistent --history 1122=0,0 --guess 1345", "not a possible"}})
    EXPECT_TRUE(is_refused(std::string("rank --game mastermind ") + options, cause)) << options;
}

}  // namespace
}  // namespace bullpen::testing
