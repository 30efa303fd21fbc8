#include <gmock/gmock.h>

#include "tests/support/program.hpp"
#include "tests/sweep/outputs.hpp"

namespace bullpen::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(Sweep, WritesCsvInGridOrder) {
  const ScratchFolder folder;
  bullpen_json("sweep --param a=1,2 --param b=2..3 --where 'a < b' --out " + folder.path("o.csv") +
               " -- pile grundy --subtract {a},{b}");
  EXPECT_EQ(untimed_csv(folder.path("o.csv")),
            "a,b,status,proved,preperiod,period,heaps,max,max_at,outcome_preperiod,outcome_period,error\n"
            "1,2,ok,true,0,3,5,2,2,0,3,\n1,3,ok,true,0,2,5,1,1,0,2,\n2,3,ok,true,0,5,8,2,4,0,5,\n");
}

TEST(Sweep, RowsHoldWhatEachCommandGivesAlone) {
  for (const auto& [pattern, alone, field] :
       {std::tuple{"optimal --game mastermind:2x{n}", "optimal --game mastermind:2x4", "total"},
        {"compare --strategy knuth --game bulls:3x{n+1}", "compare --strategy knuth --game bulls:3x5",
         "secrets"},
        {"pile solve bachet --set M={n}", "pile solve bachet --set M=4", "positions"},
        {"pile ask bachet --set M={n}", "pile ask bachet --set M=4", "answers"}}) {
    const auto swept = bullpen_json(std::string("sweep --param n=3..5 -- ") + pattern);
    EXPECT_EQ(swept.at("rows").list().at(1).at("result").at(field), bullpen_json(alone).at(field)) << pattern;
  }
}

TEST(Sweep, TheFileIsTheSameAtAnyThreadCount) {
  const ScratchFolder folder;
  for (const std::string threads : {"1", "5"}) {
    bullpen_json("sweep --param 's=subsets(1..10)' --out " + folder.path(threads + ".jsonl") +
                 " -- pile grundy --subtract {s} --threads " + threads);
  }
  EXPECT_EQ(rows_in(folder.path("1.jsonl")).size(), 1023);
  EXPECT_EQ(rows_in(folder.path("1.jsonl")), rows_in(folder.path("5.jsonl")));
}

TEST(Sweep, KeepsEveryRowThatTiesForTheBest) {
  const std::string rest = " -- pile grundy --subtract {s},12";
  const auto longest = bullpen_json("sweep --param 's=subsets(1..11)' --keep max:period" + rest);
  EXPECT_EQ(longest.at("jobs"), 2047);
  EXPECT_EQ(longest.at("rows").list().at(0).at("result").at("period"), 87);

  const auto all = bullpen_json("sweep --param 's=subsets(1..11)'" + rest);
  output::List expected;
  for (const auto& row : all.at("rows").list()) {
    if (row.at("result").at("preperiod") == 0) expected.push_back(row.at("params"));
  }
  output::List kept;
  const auto least = bullpen_json("sweep --param 's=subsets(1..11)' --keep min:preperiod" + rest);
  for (const auto& row : least.at("rows").list()) kept.push_back(row.at("params"));
  EXPECT_GT(kept.size(), 1);
  EXPECT_EQ(kept, expected);
}

TEST(Sweep, AFailingJobIsARowAndItsTextStaysText) {
  const ScratchFolder folder;
  const auto result =
      bullpen_json("sweep --param 's=1,=cmd(),2' --out " + folder.path("o.csv") + " --report " +
                       folder.path("r.html") + " -- pile grundy --subtract {s}",
                   1);
  EXPECT_EQ(result.at("ok"), 2);
  EXPECT_EQ(result.at("errors"), 1);
  EXPECT_THAT(file_contents(folder.path("o.csv")), HasSubstr("\n'=cmd(),error,"));
  EXPECT_EQ(bullpen_json("sweep --param n=0..1 -- pile grundy --subtract {6//n}", 1).at("errors"), 1);
}

TEST(Sweep, LimitsApplyToEachJobAndANewLimitTriesAgain) {
  const ScratchFolder folder;
  const std::string rest =
      " --param c=0.06,0.04,0.77 --threads 1 --out " + folder.path("o.jsonl") + " -- pile grundy --octal {c}";
  const auto first = bullpen_json("sweep --time-limit 0.2" + rest, 3);
  EXPECT_EQ(first.at("stopped"), 2);
  EXPECT_EQ(first.at("ok"), 1);
  EXPECT_EQ(bullpen_json("sweep --time-limit 0.2" + rest, 3).at("stats").at("ran"), 0);
  EXPECT_EQ(bullpen_json("sweep" + rest + " --time-limit 0.01", 3).at("stats").at("ran"), 2);
  const auto small = bullpen_json("sweep --memory 1M --param c=0.6 -- pile grundy --octal {c}", 3);
  EXPECT_THAT(small.at("rows").list().at(0).at("error").text(), HasSubstr("memory limit"));
}

TEST(Sweep, ADryRunCountsAndWritesNothing) {
  const ScratchFolder folder;
  const auto result = bullpen_json("sweep --dry-run --param 's=subsets(1..30)' --out " +
                                   folder.path("o.csv") + " -- pile grundy --subtract {s},31");
  EXPECT_EQ(result.at("jobs"), (1 << 30) - 1);
  EXPECT_EQ(result.at("commands").list().at(2), "bullpen pile grundy --subtract 1,2,31");
  EXPECT_EQ(folder.count_files(), 0);
}

TEST(Sweep, ReportsDrawALineOrAMap) {
  const ScratchFolder folder;
  const std::string report = " --report " + folder.path("r.html");
  bullpen_json("sweep --param a=1..9 --plot period" + report + " -- pile grundy --subtract {a}");
  EXPECT_THAT(file_contents(folder.path("r.html")), HasSubstr("<title>9: 18</title></circle>"));
  bullpen_json("sweep --param a=1..3 --param 'b=4,<i>'" + report + " -- pile grundy --subtract {a},{b}", 1);
  EXPECT_THAT(file_contents(folder.path("r.html")), HasSubstr("<title>3, 4: 7</title></rect>"));
  EXPECT_THAT(file_contents(folder.path("r.html")), Not(HasSubstr("<i>")));
}

TEST(Sweep, RefusesBadInputAndLeavesNoFile) {
  const ScratchFolder folder;
  const std::string grundy = " -- pile grundy --subtract {n}";
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {"--param n=5..1" + grundy, "reversed"},
           {"--param n=" + grundy, "empty"},
           {"--param n=1..x" + grundy, "no range"},
           {"--param n=1..5:0" + grundy, "step"},
           {"--param n=1,2,1" + grundy, "twice"},
           {"--param n=1 --param n=2" + grundy, "already in use"},
           {"--param n=1 --param m=2" + grundy, "'m' is not used"},
           {"--param m=1" + grundy, "unknown name 'n'"},
           {"--param 'n=subsets(1..33)'" + grundy, "4294967296"},
           {"--param n=1..70000 --param m=1..70000" + grundy + ",{m}", "4294967296"},
           {"--param n=1..3 --where '6 // (n - 2) > 0'" + grundy, "division by zero at n=2"},
           {"--param n=1 --keep most:period" + grundy, "max:FIELD"},
           {"--param n=1 --keep max:perod" + grundy, "did you mean 'period'"},
           {"--param n=1 --shard 2/2" + grundy, "2/2"},
           {"--param n=1,2" + grundy + " --values b.txt", "job at 2 would overwrite 'b.txt'"},
           {"--param n=1" + grundy + " --time-limit soon", "--time-limit"},
           {"--param n=a -- pile grundy --subtract {n+1}", "whole numbers"},
           {"--param n=1 -- pile grundy --subtract {n", "unmatched brace"},
           {"--param n=1..8 -- pile grundy --octal 0.{n}", "'8'"},
           {"--param n=1 -- sweep --param m={n} x", "cannot be swept"}}) {
    EXPECT_TRUE(is_refused("sweep --out " + folder.path("o.csv") + " " + line, cause)) << line;
  }
  EXPECT_TRUE(is_refused("sweep --param n=1 --out " + folder.path("o.txt") + grundy, ".csv or .jsonl"));
  EXPECT_EQ(folder.count_files(), 0);
}

TEST(Sweep, AChartKeepsAConstantSeriesBesideOneThatVaries) {
  const ScratchFolder folder;
  bullpen_json("sweep --param s=1..6 --report " + folder.path("r.html") +
               " -- compare --game bulls:3x6 --strategy knuth,random --seed {s}");
  const std::string page = file_contents(folder.path("r.html"));
  const std::size_t chart = page.find("aria-label=\"strategies.total\"");
  EXPECT_THAT(page.substr(chart, page.find("</svg>", chart) - chart),
              ::testing::ContainsRegex("#0072b2\"/>\n<text[^>]*>knuth<.*#e69f00\"/>\n<text[^>]*>random<"));
}

}  // namespace
}  // namespace bullpen::testing
