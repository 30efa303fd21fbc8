#include "strategies/optimal/ranking.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "runtime/machine.hpp"
#include "tests/support/exhaustive_search.hpp"

namespace bullpen::strategies {
namespace {

using engine::CodeId;
using engine::Game;
using engine::Rules;

Ranking rank(const Game& game, RankOptions options, int threads = 1) {
  options.search.starts_cold = true;
  Ranking ranking;
  const RunControl control;
  run_with_threads(threads,
                   [&] { ranking = rank_guesses(engine::ResponseTable(game, control), options, control); });
  return ranking;
}

Game opened_with(const Game& game, CodeId guess) {
  Rules rules = game.rules();
  rules.first = game.text(guess);
  return Game(rules);
}

// How many guesses have each total. Nothing stands for the infeasible ones.
using Tally = std::map<std::optional<std::int64_t>, std::int64_t>;

class RankingOfEveryKind : public ::testing::TestWithParam<std::size_t> {};

TEST_P(RankingOfEveryKind, MatchesExhaustiveSearchAfterEveryGuess) {
  int games = 0;
  for (int seed = 0; games < 12; ++seed) {
    std::mt19937 random(seed);
    Rules rules = testing::random_game_of_kind(random, GetParam(), 12);
    rules.first.clear();
    const Game game(rules);
    if (game.guess_count() > 130 || game.is_known(game.secrets())) continue;
    SCOPED_TRACE(testing::describe(rules));
    SearchOptions limits;
    if (++games % 2 == 0)
      limits.max_guesses = std::max(1, testing::ExhaustiveSearch(game).least_worst() - seed % 2);
    std::map<CodeId, std::optional<std::int64_t>> totals;
    Tally expected;
    for (CodeId guess = 0; guess < game.guess_count(); ++guess) {
      if (!game.objection(guess, {}).empty()) continue;
      const Game opened = opened_with(game, guess);
      ++expected[totals[guess] =
                     testing::ExhaustiveSearch(opened).least_total(limits.max_guesses.value_or(100))];
    }

    const Ranking all = rank(game, {.search = limits});
    Tally found;
    for (const RankRow& row : all.rows) {
      ASSERT_EQ(row.upper_bound, totals.at(row.guess));
      ASSERT_EQ(row.lower_bound, row.upper_bound);
      found[row.upper_bound] += row.equivalent;
    }
    ASSERT_EQ(found, expected);
    EXPECT_TRUE(std::ranges::is_sorted(all.rows, {}, [](const RankRow& row) {
      return std::pair(row.upper_bound.value_or(kMaxTotal), row.guess);
    }));
    expected.erase(std::nullopt);
    EXPECT_EQ(all.best, expected.empty() ? std::nullopt : expected.begin()->first);
    EXPECT_EQ(all.best_count, expected.empty() ? 0 : expected.begin()->second);

    for (const std::size_t top : {1, 3}) {
      const Ranking few = rank(game, {.top = top, .search = limits}, 3);
      ASSERT_EQ(few.rows.size(), std::min(top, all.rows.size()));
      EXPECT_TRUE(std::equal(few.rows.begin(), few.rows.end(), all.rows.begin()));
      EXPECT_EQ(few.best_count, all.best_count);
    }
    const auto [guess, total] = *totals.rbegin();
    const Ranking asked = rank(game, {.guesses = {guess}, .search = limits});
    EXPECT_EQ(asked.rows.at(0).guess, guess);
    EXPECT_EQ(asked.rows.at(0).upper_bound, total);
    EXPECT_EQ(asked.best_count, all.best_count);
  }
}

INSTANTIATE_TEST_SUITE_P(Pools, RankingOfEveryKind,
                         ::testing::Range(std::size_t{0}, testing::kKindsOfGame.size()));

// Here the first trees are not the best ones, and the limit prunes.
TEST(Ranking, TheBestRowsOfALargerPositionAreThoseOfSearchesFromEachGuess) {
  Rules rules = Rules::numeric("mastermind:4x5");
  rules.history = "1123=0,2";
  const Game game(rules);
  const Ranking all = rank(game, {}, 2);
  const Ranking few = rank(game, {.top = 7}, 2);
  ASSERT_EQ(few.rows.size(), 7);
  EXPECT_TRUE(std::equal(few.rows.begin(), few.rows.end(), all.rows.begin()));
  EXPECT_LT(few.nodes * 2, all.nodes);
  const RunControl control;
  for (std::size_t i = 0; i < all.rows.size(); i += 1 + i / 4) {
    const Game opened = opened_with(game, all.rows[i].guess);
    EXPECT_EQ(search(engine::ResponseTable(opened, control), {}, control).lower_bound,
              all.rows[i].upper_bound);
  }
}

}  // namespace
}  // namespace bullpen::strategies
