#include "strategies/contest/regret.hpp"

#include <gmock/gmock.h>

#include <map>

#include "engine/evaluator.hpp"
#include "strategies/optimal/search.hpp"
#include "strategies/registry.hpp"
#include "tests/support/exhaustive_search.hpp"
#include "tests/support/program.hpp"

namespace bullpen::testing {
namespace {

using engine::Rules;

std::int64_t summed_cost(const output::Value& row) {
  std::int64_t sum = 0;
  for (const output::Value& decision : row.at("regret").list()) sum += decision.at("cost").integer();
  return sum;
}

// By a search of its own, which shares no memo with the meter.
std::int64_t optimum_of(Rules rules, const std::string& history, const std::string& first) {
  rules.history = history;
  rules.first = first;
  const RunControl control;
  const engine::Game game(rules);
  return engine::summarize(strategies::search(engine::ResponseTable(game, control), {}, control).tree.value())
      .total();
}

std::vector<Rules> small_games() {
  std::vector<Rules> games = {Rules::numeric("bulls:3x6"), Rules::numeric("mastermind:3x4"),
                              Rules::numeric("mastermind:3x5"), Rules::numeric("mastermind:3x5"),
                              Rules::numeric("bulls:3x7")};
  games[2].pool = engine::Pool::consistent;
  games[3].pool = engine::Pool::hard;
  games[3].feedback_kind = engine::FeedbackKind::wordle;
  games[4].history = "012=0,1";
  games[4].first = "013";
  games.push_back(Rules::numeric("mastermind:3x4"));
  games.back().ending = engine::Ending::known;
  std::mt19937 random(4);
  while (games.size() < 16) games.push_back(testing::random_small_table(random, 30));
  return games;
}

TEST(Regret, EveryCostIsWhatSeparateSearchesFind) {
  for (const Rules& rules : small_games()) {
    const RunControl control;
    const engine::Game game(rules);
    const engine::ResponseTable table(game, control);
    const auto tree_of = [&](const char* name) {
      return engine::evaluate(*strategies::find_strategy(name).make({}), table, control);
    };
    const engine::StrategyTree optimal = tree_of("optimal");
    const engine::StrategyTree simple = tree_of("simple");
    for (const engine::StrategyTree* known : {&optimal, static_cast<const engine::StrategyTree*>(nullptr)}) {
      const auto [mistakes, optimum] = strategies::RegretMeter(table, known, control).measure(simple);
      ASSERT_EQ(optimum, engine::summarize(optimal).total());
      ASSERT_TRUE(rules.table || !mistakes.empty());
      std::int64_t sum = 0;
      for (const strategies::Mistake& mistake : mistakes) {
        const std::string history = game.history_text(mistake.turns);
        const std::int64_t least = optimum_of(rules, history, "");
        EXPECT_EQ(optimum_of(rules, history, game.text(mistake.better)), least) << history;
        EXPECT_EQ(optimum_of(rules, history, game.text(mistake.guess)), least + mistake.cost) << history;
        sum += mistake.cost;
      }
      EXPECT_EQ(sum, engine::summarize(simple).total() - *optimum);
    }
  }
}

TEST(Regret, SimpleLoses1750OnBullsAndCows) {
  const auto row = bullpen_json("compare --strategy simple --regret").at("strategies").list().at(0);
  EXPECT_EQ(row.at("gap"), 1750);
  EXPECT_EQ(summed_cost(row), 1750);
  const auto& decisions = row.at("regret").list();
  EXPECT_TRUE(std::is_sorted(decisions.begin(), decisions.end(), [](const auto& a, const auto& b) {
    return a.at("cost").integer() > b.at("cost").integer();
  }));
}

TEST(Regret, AddsUpToEachGapAtAnyThreadCount) {
  const std::string line = "compare --game bulls:4x7 --regret --threads ";
  const output::List one = bullpen_json(line + "1").at("strategies").list();
  const output::List four = bullpen_json(line + "4").at("strategies").list();
  ASSERT_EQ(one.size(), strategies::built_in_strategies().size());
  for (std::size_t i = 0; i < one.size(); ++i) {
    EXPECT_EQ(one[i].at("gap"), summed_cost(one[i]));
    EXPECT_EQ(one[i].at("regret"), four.at(i).at("regret"));
  }
}

TEST(Regret, AStopLeavesTheGapUnknown) {
  const auto row =
      bullpen_json("compare --game mastermind:5x7 --strategy simple --regret --threads 2 --time-limit 2", 3)
          .at("strategies")
          .list()
          .at(0);
  EXPECT_TRUE(row.at("gap").is_null());
}

TEST(Duels, CountEveryPairOfSecrets) {
  const RunControl control;
  const engine::Game game(Rules::numeric("mastermind:3x4"));
  const engine::ResponseTable table(game, control);
  std::map<std::string, std::vector<std::size_t>> lengths;
  for (const char* name : {"simple", "knuth", "entropy"}) {
    engine::for_each_play(
        engine::evaluate(*strategies::find_strategy(name).make({}), table, control),
        [&](engine::CodeId /*secret*/, auto turns) { lengths[name].push_back(turns.size()); });
  }
  const output::List duels =
      bullpen_json("compare --game mastermind:3x4 --strategy simple,knuth,entropy --duel").at("duels").list();
  ASSERT_EQ(duels.size(), 3U);
  for (const output::Value& duel : duels) {
    std::map<std::string, int> counts;
    for (const std::size_t a : lengths.at(duel.at("a").text())) {
      for (const std::size_t b : lengths.at(duel.at("b").text()))
        ++counts[a < b ? "wins" : a == b ? "draws" : "losses"];
    }
    for (const char* field : {"wins", "draws", "losses"}) EXPECT_EQ(duel.at(field), counts[field]);
  }
}

}  // namespace
}  // namespace bullpen::testing
