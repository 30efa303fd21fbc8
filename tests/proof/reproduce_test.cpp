#include <gmock/gmock.h>

#include "commands/batches/claims.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

using ::testing::HasSubstr;

class Reproduce : public ::testing::Test {
 protected:
  // The command line for a file of these claims, each given without its text and source.
  std::string with_claims(const std::vector<std::string>& claims) {
    std::string text;
    for (const std::string& claim : claims)
      text += (text.empty() ? "" : ",") + (R"({"claim": "C", "source": "S", )" + claim + "}");
    return "reproduce --claims " +
           folder_.write("claims.json", R"({"bullpen_claims": 1, "claims": [)" + text + "]}");
  }
  static std::string total_of(const std::string& command, const std::string& published = "21") {
    return R"("command": ")" + command + R"(", "fields": ["total"], "published": )" + published;
  }
  ScratchFolder folder_;
};

TEST_F(Reproduce, EveryQuickClaimMatches) {
  const output::List rows = bullpen_json("reproduce").at("rows").list();
  EXPECT_GE(rows.size(), 25U);
  for (const output::Value& row : rows) {
    EXPECT_EQ(row.at("computed"), row.at("published")) << row.at("claim").text();
    EXPECT_EQ(row.at("matches"), true);
  }
}

TEST_F(Reproduce, HasTheClaimsFileCompiledIn) {
  EXPECT_EQ(commands::bundled_claims(), file_contents(source_path("commands/batches/claims.json")));
}

TEST_F(Reproduce, ChoosesClaims) {
  const std::string sample = "reproduce --claims " + source_path("tests/data/stored/claims-1.json");
  EXPECT_EQ(bullpen_json(sample).at("rows").list().size(), 1U);
  EXPECT_EQ(bullpen_json(sample + " --all").at("rows").list().size(), 2U);
  EXPECT_THAT(run_bullpen("reproduce --only kooi").out, HasSubstr("5 of 5 claims match"));
  EXPECT_TRUE(is_refused("reproduce --only wordle", "no claim is left"));
  EXPECT_TRUE(is_refused("reproduce --words list", "both of its lists"));
  EXPECT_TRUE(is_refused("reproduce --words missing --guess-words missing", "missing"));
}

TEST_F(Reproduce, FailsOnAMismatchAndGoesOn) {
  const std::string game = "optimal --game mastermind:2x3";
  const output::List rows = bullpen_json(with_claims({total_of(game, "20"), total_of("optimal --game none"),
                                                      total_of(game + " --max-guesses 1"), total_of(game)}),
                                         1)
                                .at("rows")
                                .list();
  ASSERT_EQ(rows.size(), 4U);
  EXPECT_EQ(rows[0].at("computed"), 21);
  for (int i = 0; i < 4; ++i) EXPECT_EQ(rows[i].at("matches"), i == 3);
}

TEST_F(Reproduce, AMissingFieldIsBadInputAndNoMismatch) {
  const std::string line = with_claims({total_of("score 12 21"), total_of("optimal --game mastermind:2x3")});
  const output::List rows = bullpen_json(line, 2).at("rows").list();
  EXPECT_TRUE(rows.at(0).at("matches").is_null());
  EXPECT_EQ(rows.at(1).at("matches"), true);
  EXPECT_THAT(run_bullpen(line).err, ::testing::HasSubstr("no field 'total'; choose from bulls, cows"));
}

TEST_F(Reproduce, AFractionMatchesToTheDigitsThatItHas) {
  // 5801 / 1296 is 4.47608…
  const std::pair<std::string, bool> cases[] = {{"4.476", true},    {"4.48", true},      {"4.5", true},
                                                {"44.76e-1", true}, {"4.4760", false},   {"4.50", false},
                                                {"4.477", false},   {"44.70e-1", false}, {"4", false}};
  std::vector<std::string> claims;
  for (const auto& [mean, matches] : cases) {
    claims.push_back(R"("command": "compare --game mastermind --strategy knuth",
        "fields": ["strategies.0.total", "strategies.0.mean"], "published": [5801, )" +
                     mean + "]");
  }
  const output::List rows = bullpen_json(with_claims(claims), 1).at("rows").list();
  for (std::size_t i = 0; i < std::size(cases); ++i)
    EXPECT_EQ(rows.at(i).at("matches"), cases[i].second) << i;
}

TEST_F(Reproduce, UsesTheWordListsThatItIsGiven) {
  const std::string lists = " --words '" + folder_.write("my {n} words", "bumpy\ndumpy\njumpy\n") +
                            "' --guess-words " + folder_.write("more", "jibed\n");
  const std::string claim =
      total_of("optimal --words {words} --guess-words {guess-words} --feedback wordle", "6");
  EXPECT_EQ(bullpen_json(with_claims({claim}) + lists).at("rows").list().size(), 1U);
  // These are not Wordle's lists.
  EXPECT_EQ(run_bullpen("reproduce --only wordle" + lists).exit_code, 1);
}

TEST_F(Reproduce, ComparesNothingFromAStoppedRun) {
  const std::string line =
      with_claims({total_of("optimal --game bulls:4x12")}) + " --threads 2 --time-limit 0.05";
  EXPECT_TRUE(bullpen_json(line, 3).at("rows").list().empty());
}

TEST_F(Reproduce, RefusesClaimsThatAreMalformedOrDoMoreThanCompute) {
  EXPECT_TRUE(
      is_refused(with_claims({total_of("optimal"), total_of("compare --bot true")}), "claim 2: its command"));
  EXPECT_TRUE(
      is_refused(with_claims({total_of("optimal --save-tree " + folder_.path("tree"))}), "--save-tree"));
  EXPECT_TRUE(
      is_refused(with_claims({total_of("compare --save-trees " + folder_.path("trees"))}), "--save-trees"));
  EXPECT_TRUE(is_refused(with_claims({total_of("reproduce")}), "must be one of"));
  EXPECT_TRUE(is_refused(with_claims({total_of("optimal --threads 1")}), "--threads"));
  EXPECT_TRUE(is_refused(with_claims({total_of("optimal --game bulls:2x{n}")}), "go together"));
  EXPECT_TRUE(is_refused(with_claims({total_of("optimal", "null")}), "published value"));
  EXPECT_TRUE(is_refused(with_claims({total_of("optimal") + R"(, "slwo": true)"}), "'slow'"));
  EXPECT_TRUE(
      is_refused("reproduce --claims " + folder_.write("new", R"({"bullpen_claims": 2})"), "version 1"));
  EXPECT_EQ(folder_.count_files(), 2);
}

}  // namespace
}  // namespace bullpen::testing
