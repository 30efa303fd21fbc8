#include <gmock/gmock.h>

#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

using ::testing::HasSubstr;

TEST(TablesForAPaper, ColumnsAndDigitsServeEveryFormatButJson) {
  const std::string sweep = "sweep --param c=2..3 --columns mean,c --digits 2 --format ";
  const std::string job = " -- optimal --game mastermind:2x{c}";
  EXPECT_EQ(run_bullpen(sweep + "csv" + job).out, "mean,c\n2.00,2\n2.33,3\n");
  EXPECT_EQ(run_bullpen(sweep + "table" + job).out, "mean  c\n2.00  2\n2.33  3\n");
  EXPECT_THAT(run_bullpen(sweep + "latex" + job).out,
              HasSubstr("{rr}\n\\toprule\nmean & c \\\\\n\\midrule\n2.00 & 2"));
  EXPECT_TRUE(is_refused(sweep + "json" + job, "--columns is for tables"));
  // More digits than the table shows by itself are true ones.
  EXPECT_EQ(run_bullpen("optimal --game mastermind:2x3 --columns first_guess,average --digits 6").out,
            "first guess  12\naverage      2.333333\n");
}

TEST(TablesForAPaper, AnUnknownColumnIsAnErrorThatCostsNoResult) {
  const io::ProgramOutput run = run_bullpen("optimal --game mastermind:2x3 --columns totl");
  EXPECT_EQ(run.exit_code, 2);
  EXPECT_THAT(run.err, HasSubstr("no column 'totl' (did you mean 'total'?)"));
  EXPECT_THAT(run.out, HasSubstr("21"));
  EXPECT_TRUE(is_refused("optimal --columns total,,worst", "empty name"));
}

TEST(TablesForAPaper, APartialCsvKeepsItsMark) {
  const io::ProgramOutput run =
      run_bullpen("optimal --game bulls:4x12 --threads 1 --time-limit 0.2 --format csv --columns secrets");
  EXPECT_EQ(run.out, "secrets,partial\n11880,true\n");
}

TEST(TablesForAPaper, AListInCsvIsJsonAndShardsWithTheOlderListsStillMerge) {
  const ScratchFolder folder;
  const io::ProgramOutput run = run_in(folder, R"(
    for i in 0 1; do bullpen sweep --param c=2..3 --shard $i/2 --out $i.csv -- optimal --game 'mastermind:2x{c}'; done
    grep -F '"[1, 2, 1]"' ?.csv
    sed -i -E 's/"\[([0-9]+), ([0-9]+), ([0-9]+)\]"/\1 \2 \3/' ?.csv
    ! grep -F '[' ?.csv && bullpen merge ?.csv --out all.csv && grep -cF '"[1, ' all.csv)");
  EXPECT_EQ(run.exit_code, 0) << run.err;
  EXPECT_THAT(run.out, ::testing::EndsWith("\n2\n"));
}

TEST(RankGap, IsFoundOnDemandAndOtherwiseBounded) {
  const std::string line = "rank --game mastermind:4x9 --guess 1122";
  const output::Value row = bullpen_json(line).at("guesses").list().at(0);
  const output::Value exact = bullpen_json(line + " --gap");
  const std::int64_t gap = exact.at("guesses").list().at(0).at("gap").integer();
  EXPECT_EQ(gap,
            row.at("total").integer() - bullpen_json("optimal --game mastermind:4x9").at("total").integer());
  EXPECT_TRUE(row.at("gap").is_null());
  EXPECT_LE(row.at("gap_bounds").list().at(0).integer(), gap);
  EXPECT_GE(row.at("gap_bounds").list().at(1).integer(), gap);
}

}  // namespace
}  // namespace bullpen::testing
