#include <gtest/gtest.h>

#include <algorithm>

#include "engine/table/part_sizes.hpp"
#include "engine/table/simd_targets.hpp"

namespace bullpen::engine {
namespace {

// For every feedback rule: few and many replies, repeats, long codes, wide replies, and more guesses than
// secrets.
std::vector<Rules> games() {
  std::vector<Rules> all;
  for (const std::string& feedback : feedback_names()) {
    for (const char* name :
         {"bulls:1x3", "mastermind:3x5", "bulls:4x7", "mastermind:5x3", "mastermind:6x3", "mastermind:9x2"}) {
      all.push_back(Rules::numeric(name));
      all.back().feedback_kind = feedback_kind(feedback);
    }
  }
  all.push_back(Rules::numeric("bulls:3x7"));
  all.back().pool = Pool::any;
  all.push_back(
      Rules::from_words({"abcdefghijklmno", "onmlkjihgfedcba", "abcdefghijklmon", "aaaaaaaaaaaaaaa"}));
  return all;
}

class EveryTarget : public ::testing::TestWithParam<std::string> {
  const ForcedSimdTarget forced_{GetParam()};
};

TEST_P(EveryTarget, ScoresEveryPairAsTheScalarRuleDoes) {
  ASSERT_EQ(simd_target(), GetParam());
  for (const Rules& rules : games()) {
    const Game game(rules);
    const ResponseTable table(game, 1 << 30, RunControl());
    ASSERT_TRUE(table.stored());
    int wrong = 0;
    for (const CodeId secret : game.secrets()) {
      for (Column column = 0; column < table.columns(); ++column)
        wrong += table.reply(secret, column) != game.score(secret, table.guess_at(column));
    }
    EXPECT_EQ(wrong, 0) << rules.name();
  }
}

TEST_P(EveryTarget, ScoresAllSecretsAsTheScalarRuleDoes) {
  for (const Rules& rules : games()) {
    const Game game(rules);
    int wrong = 0;
    for (CodeId guess = 0; guess < game.guess_count(); guess += 3) {
      const std::vector<Reply> replies = game.source().score_all(game.secrets(), guess);
      for (std::size_t i = 0; i < replies.size(); ++i)
        wrong += replies[i] != game.score(game.secrets()[i], guess);
    }
    EXPECT_EQ(wrong, 0) << rules.name();
  }
}

void expect_true_part_sizes(const ResponseTable& table, Secrets secrets) {
  PartSizes measured(table);
  measured.select(secrets);
  for (Column column = 0; column < table.columns(); ++column) {
    if (column % kTileWidth == 0) measured.measure(column);
    if (column % 7 != 0) continue;
    const std::vector<Part> parts = table.game().split(secrets, table.guess_at(column));
    std::vector<std::uint32_t> expected;
    for (const Part& part : parts) expected.push_back(part.secrets.size());
    const auto sizes = measured.sizes(column % kTileWidth);
    ASSERT_EQ(sizes[0], parts.front().reply == kWin ? 1U : 0U);
    std::vector<std::uint32_t> found(sizes.begin(), sizes.end());
    std::erase(found, 0);
    ASSERT_TRUE(std::is_permutation(found.begin(), found.end(), expected.begin(), expected.end()));
    ASSERT_GE(measured.most_parts(column % kTileWidth), std::ssize(parts));
  }
}

TEST_P(EveryTarget, CountsPartSizesAsTheScalarRuleDoes) {
  for (const Rules& rules : games()) {
    const Game game(rules);
    for (const std::size_t table_bytes : {0, 1 << 30}) {
      const ResponseTable table(game, table_bytes, RunControl());
      ASSERT_EQ(table.stored(), table_bytes > 0);
      // Around the limits of the 4-bit and the 8-bit counters.
      for (const std::size_t count : {1, 15, 16, 255, 256, 600}) {
        SCOPED_TRACE(rules.name() + " with " + std::to_string(count) + " secrets");
        if (count <= game.secrets().size()) expect_true_part_sizes(table, game.secrets().first(count));
      }
    }
  }
}

TEST_P(EveryTarget, AGroupOfAnagramsHasTheSamePartSizesAsItsColumns) {
  for (const char* name : {"bulls:3x9", "mastermind:4x5", "bulls:5x6", "mastermind:6x3"}) {
    const Game game(Rules::numeric(name));
    const ResponseTable table(game, RunControl());
    const AnagramGroups& groups = *table.groups();
    PartSizes by_group(table);
    PartSizes by_column(table);
    for (const std::size_t count : {1, 33, 64, 255, 256, 500}) {
      by_group.select(game.secrets().last(count));
      by_column.select(game.secrets().last(count));
      for (std::size_t group = 0; group < groups.count(); group += 3) {
        const Column first = groups.start(group);
        const std::size_t lanes = std::min<std::size_t>(kTileWidth, groups.start(group + 1) - first);
        by_group.measure({first, first_lanes(lanes)});
        by_column.measure(first);
        for (std::size_t lane = 0; lane < lanes; ++lane) {
          ASSERT_TRUE(std::ranges::equal(by_group.sizes(lane), by_column.sizes(lane)))
              << name << ' ' << count;
          ASSERT_EQ(by_group.most_parts(lane), by_column.most_parts(lane));
        }
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Kernels, EveryTarget, ::testing::ValuesIn(simd_targets()),
                         [](const auto& target) { return target.param; });

TEST(ResponseTable, IsStoredOnlyWhereThatRepays) {
  const auto is_stored = [](const char* name, const char* feedback, TableUse use, Costs costs = {}) {
    Rules rules = Rules::numeric(name);
    rules.feedback_kind = feedback_kind(feedback);
    Game game(rules);
    game.set_costs(std::move(costs));
    return ResponseTable(game, RunControl(), use).stored();
  };
  EXPECT_FALSE(is_stored("mastermind:6x6", "bulls-cows", TableUse::one_tree));
  EXPECT_FALSE(is_stored("mastermind:6x6", "bulls-cows", TableUse::search));
  EXPECT_TRUE(is_stored("mastermind:4x6", "bulls-cows", TableUse::search, {.by_guesses = {0, 1}}));
  EXPECT_FALSE(is_stored("mastermind:6x6", "wordle", TableUse::one_tree));
  EXPECT_TRUE(is_stored("mastermind:4x6", "wordle", TableUse::one_tree));
  EXPECT_FALSE(is_stored("mastermind:4x6", "wordle", TableUse::replies));
}

}  // namespace
}  // namespace bullpen::engine
