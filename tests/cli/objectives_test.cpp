// Weights, costs and duels, as a user asks for them.
#include <gmock/gmock.h>

#include "engine/game.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

using output::Value;

class Objectives : public ::testing::Test {
 protected:
  // The options of a game whose codes have these weights, repeated in order.
  std::string weighted(const std::string& name, const std::vector<std::int64_t>& cycle) {
    const engine::Game game(engine::Rules::numeric(name));
    std::string text = "code,weight\n";
    for (const engine::CodeId code : game.secrets())
      text += game.text(code) + "," + std::to_string(cycle[code % cycle.size()]) + "\n";
    return " --game " + name + " --weights " + folder.write("weights" + std::to_string(++files), text);
  }

  const ScratchFolder folder;
  int files = 0;
};

TEST_F(Objectives, ReachTheValuesOfAnExhaustiveReference) {
  for (const auto& [options, cost] :
       {std::pair<std::string, int>{" --game mastermind:3x4 --cost 'k > 3'", 21},
        {" --game mastermind:3x4 --cost 'k * k'", 690},
        {" --game mastermind:2x8 --cost 'min(k, 5)'", 270},
        {weighted("mastermind:3x4", {1, 2, 3, 5, 8}), 698},
        {weighted("mastermind:3x3", {0, 1, 2, 3}), 96},
        {" --game mastermind:3x4 --objective duel --against knuth", -548},
        {" --game bulls:3x5 --objective duel --against simple", -190}}) {
    const Value result = bullpen_json("optimal" + options);
    EXPECT_EQ(result.at("status"), "optimal") << options;
    EXPECT_EQ(result.at("cost"), cost) << options;
    EXPECT_EQ(result.at("cost_lower_bound"), cost) << options;
  }
}

TEST_F(Objectives, EveryCommandAgreesOnTheCost) {
  const std::string game =
      weighted("mastermind:3x4", {1'000'000'000'000, 0, 3, 500'000'000'007, 8}) + " --cost 'k * k - 3'";
  const std::string tree = folder.path("best.txt");
  const Value best = bullpen_json("optimal --save-tree " + tree + game);
  for (const std::string& command : {"verify " + tree, std::string("suggest"), std::string("rank")}) {
    const Value other = bullpen_json(command + game);
    EXPECT_EQ(other.at("cost"), best.at("cost")) << command;
    EXPECT_EQ(other.at("weight"), best.at("weight")) << command;
  }
  const Value ranking = bullpen_json("rank --top all" + game);
  const Value& last = ranking.at("guesses").list().back();
  EXPECT_EQ(last.at("cost"), bullpen_json("optimal --first " + last.at("guess").text() + game).at("cost"));
  EXPECT_EQ(last.at("gap"), last.at("cost").integer() - best.at("cost").integer());
  EXPECT_GE(last.at("total").integer(), bullpen_json("optimal --game mastermind:3x4").at("total").integer());

  for (const char* strategies : {"simple,knuth,entropy,width:1,optimal", "random,most-parts"}) {
    const Value contest = bullpen_json("compare --regret --duel --strategy " + (strategies + game));
    for (const Value& row : contest.at("strategies").list()) {
      std::int64_t regret = 0;
      for (const Value& decision : row.at("regret").list()) regret += decision.at("cost").integer();
      EXPECT_EQ(row.at("gap"), regret);
      EXPECT_EQ(row.at("cost"), best.at("cost").integer() + regret);
    }
  }
}

TEST_F(Objectives, ADuelIsCountedAsCompareCountsIt) {
  for (const std::string& game : {std::string(" --game bulls:3x6"), weighted("mastermind:3x4", {0, 2, 7})}) {
    const std::string rival = folder.path("knuth.txt");
    const Value plain = bullpen_json("compare --strategy knuth --save-trees " + folder.path() + game);
    const std::string tree = folder.path("best.txt");
    const Value best = bullpen_json("optimal --objective duel --against knuth --save-tree " + tree + game);
    const Value contest = bullpen_json("compare --strategy knuth --duel --tree " + tree + game);
    const Value& duel = contest.at("duels").list()[0];
    EXPECT_EQ(best.at("wins"), duel.at("losses"));
    EXPECT_EQ(best.at("draws"), duel.at("draws"));
    EXPECT_EQ(best.at("cost"), duel.at("wins").integer() - duel.at("losses").integer());
    std::string distribution;
    for (const Value& count : best.at("against_distribution").list())
      distribution += (distribution.empty() ? "" : ",") + std::to_string(count.integer());
    for (const std::string& who : {rival, distribution})
      EXPECT_EQ(bullpen_json("optimal --objective duel --against " + who + game).at("cost"), best.at("cost"));
  }
}

TEST_F(Objectives, ATreeStaysShortWhereGuessesCostNothing) {
  const std::int64_t greedy = bullpen_json("optimal --game mastermind:4x5 --width 1").at("total").integer();
  for (const std::string& options :
       {std::string(" --game mastermind:4x5 --cost 'k > 1'"), weighted("mastermind:4x5", {0})})
    EXPECT_LE(bullpen_json("optimal" + options).at("total").integer(), greedy * 102 / 100) << options;
}

TEST_F(Objectives, ACheckpointServesOnlyItsOwnObjective) {
  const std::string saved = " --threads 1 --checkpoint " + folder.path("run.ckpt");
  const std::string game =
      weighted("mastermind:3x6", {4'000'000'000, 3'000'000'001, 5'000'000'007, 1, 2'000'000'000});
  const Value first = bullpen_json("optimal" + game + saved);
  EXPECT_TRUE(file_contents(folder.path("run.ckpt")).starts_with("bullpen checkpoint 3\n"));
  const Value again = bullpen_json("optimal" + game + saved);
  EXPECT_EQ(again.at("cost"), first.at("cost"));
  EXPECT_EQ(again.at("distribution"), first.at("distribution"));
  EXPECT_LT(again.at("stats").at("nodes").integer(), first.at("stats").at("nodes").integer() / 2);
  for (const std::string& other :
       {std::string(" --game mastermind:3x6"), game + " --cost 'k + 1'", weighted("mastermind:3x6", {1, 2})})
    EXPECT_TRUE(is_refused("optimal" + other + saved, "another search"));

  for (const char* shard : {"0", "1"})
    bullpen_json("optimal" + game + " --shard " + shard + "/2 --checkpoint " + folder.path(shard));
  bullpen_json("merge " + folder.path("0") + " " + folder.path("1") + " --out " + folder.path("all"));
  EXPECT_EQ(bullpen_json("optimal" + game + " --checkpoint " + folder.path("all")).at("cost"),
            first.at("cost"));
}

TEST_F(Objectives, AStoppedRunBracketsTheCost) {
  const Value result =
      bullpen_json("optimal --threads 2 --time-limit 1" + weighted("bulls:4x9", {5, 1, 2, 9, 3, 1, 7}), 3);
  if (result.at("cost").is_null()) return;  // a busy machine may have no tree yet
  EXPECT_EQ(result.at("status"), "upper-bound");
  EXPECT_LT(result.at("cost_lower_bound").integer(), result.at("cost").integer());
}

TEST_F(Objectives, BadRequestsAreRefused) {
  const std::string small = "optimal --game mastermind:3x3 ";
  EXPECT_TRUE(is_refused(small + "--cost 'k == 4'", "falls from 1 to 0 at k = 5"));
  EXPECT_TRUE(is_refused(small + "--cost 'n > 4'", "unknown name 'n'"));
  EXPECT_TRUE(is_refused(small + "--cost 'k // (3 - k)'", "division by zero"));
  EXPECT_TRUE(is_refused(small + "--cost 'k * 200000000000000'", "2^53"));
  EXPECT_TRUE(is_refused("rank --game mastermind:3x3 --cost 'k * 200000000000000'", "2^53"));
  EXPECT_TRUE(is_refused(small + "--default-weight 1", "--weights"));
  EXPECT_TRUE(is_refused(small + "--objective duel", "--against"));
  EXPECT_TRUE(is_refused(small + "--against knuth", "--objective duel"));
  EXPECT_TRUE(is_refused(small + "--objective duel --against knut", "is no file"));
  EXPECT_TRUE(is_refused(small + "--objective duel --against 1,-2", "no distribution"));
  EXPECT_TRUE(is_refused(small + "--objective duel --against knuth --cost k", "leave out --cost"));
  EXPECT_TRUE(is_refused(small + "--objective fewest-worst --cost 'k * k'", "counts secrets"));
  EXPECT_TRUE(is_refused(small + "--cost 'k > 2' --proof " + folder.path("proof"), "plain totals only"));
}

}  // namespace
}  // namespace bullpen::testing
