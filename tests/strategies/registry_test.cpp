#include "strategies/registry.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "engine/evaluator.hpp"
#include "engine/verifier.hpp"
#include "formats/trees/path_list.hpp"
#include "runtime/errors.hpp"
#include "runtime/machine.hpp"
#include "tests/support/exhaustive_search.hpp"

namespace bullpen::strategies {
namespace {

using namespace engine;

StrategyTree play(const std::string& name, const Game& game, int threads = 1,
                  std::size_t table_bytes = 1 << 30) {
  StrategyTree tree;
  const RunControl control;
  run_with_threads(threads, [&] {
    tree = evaluate(*find_strategy(name).make({}), ResponseTable(game, table_bytes, control), control);
  });
  return tree;
}

// The rule as the manual words it. For entropy that is the product of n^n, which fits for 24 secrets.
__int128 plain_rank(const std::string& name, const std::vector<Part>& parts) {
  __int128 rank = name == "entropy" ? 1 : 0;
  for (const Part& part : parts) {
    const auto size = std::ssize(part.secrets);
    if (name == "knuth") rank = std::max<__int128>(rank, size);
    if (name == "most-parts") --rank;
    if (name == "expected-size") rank += size * size;
    for (int i = 0; name == "entropy" && i < size; ++i) rank *= size;
  }
  return rank;
}

TEST(Strategies, EachGivesAValidTreeWhateverTheThreadsAndTheTable) {
  for (const StrategyEntry& entry : built_in_strategies()) {
    for (int seed = 0; seed < 36; ++seed) {
      std::mt19937 random(seed);
      const Game game(testing::random_game_of_kind(random, seed % 6, seed < 18 ? 300 : 30));
      SCOPED_TRACE(entry.name + " on " + testing::describe(game.rules()));
      const StrategyTree tree = play(entry.name, game);
      EXPECT_TRUE(verify(game, parse_path_list(path_list_text(game, tree, {}), "tree").plays).tree == tree);
      EXPECT_TRUE(play(entry.name, game, 3, 0) == tree);
    }
  }
}

TEST(Strategies, OneStepChoicesFollowTheirDefinitionTiesIncluded) {
  for (int seed = 0; seed < 300; ++seed) {
    std::mt19937 random(seed);
    Rules rules = testing::random_game_of_kind(random, seed % 6, 24);
    rules.first.clear();
    const Game game(rules);
    if (game.is_known(game.secrets())) continue;
    for (const std::string name : {"knuth", "most-parts", "expected-size", "entropy"}) {
      std::vector<std::tuple<__int128, bool, CodeId>> ranked;
      for (CodeId guess = 0; guess < game.guess_count(); ++guess) {
        if (!game.objection(guess, {}).empty()) continue;
        const std::vector<Part> parts = game.split(game.secrets(), guess);
        ranked.emplace_back(plain_rank(name, parts), parts.front().reply != kWin, guess);
      }
      ASSERT_EQ(play(name, game).guess, std::get<2>(*std::min_element(ranked.begin(), ranked.end())))
          << name << " on " << testing::describe(rules);
    }
  }
}

TEST(Strategies, KnuthFinds6556AsInHisPaper) {
  const Game game(Rules::numeric("mastermind"));
  EXPECT_NE(path_list_text(game, play("knuth", game), {}).find("\n1122,3345,6646,5656,6556\n"),
            std::string::npos);
}

TEST(Evaluator, AStrategyThatNeverWinsFails) {
  struct Stubborn : Strategy {
    CodeId choose(const Position& /*position*/) const override { return 0; }
  } stubborn;
  const Game game(Rules::numeric("bulls:2x4"));
  const RunControl control;
  EXPECT_THROW(evaluate(stubborn, ResponseTable(game, control), control), Failure);
}

}  // namespace
}  // namespace bullpen::strategies
