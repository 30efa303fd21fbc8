#include "strategies/optimal/memo/memo.hpp"

#include <gtest/gtest.h>

#include <thread>

namespace bullpen::strategies::optimal {
namespace {

TEST(Memo, KeepsTheBetterBoundAndComparesWholeKeys) {
  Memo memo(1 << 20);
  memo.store({1, 2}, {10, Stage::searched}, 5);
  memo.store({1, 2}, {8, Stage::scanned}, 5);
  EXPECT_EQ(memo.find({1, 2})->cost, 10);
  EXPECT_EQ(memo.find({1, 2})->stage, Stage::searched);
  EXPECT_FALSE(memo.find({1, 3}));
  EXPECT_FALSE(memo.find({257, 2}));
}

TEST(Memo, WhenFullItKeepsLargeSetsAndNeverMixesEntriesUp) {
  constexpr std::size_t kBytes = 1 << 20;
  constexpr int kKeys = 200'000;
  Memo memo(kBytes);
  const auto fill = [&](int first) {
    for (int i = first; i < kKeys; i += 2) memo.store(Key::of(i), {i, Stage::exact}, i < 100 ? 1000 : 10);
  };
  std::thread other(fill, 1);
  fill(0);
  other.join();
  std::size_t kept = 0;
  for (int i = 0; i < kKeys; ++i) {
    const auto bound = memo.find(Key::of(i));
    ASSERT_TRUE(bound ? bound->cost == i : i >= 100) << i;
    kept += bound ? 1 : 0;
  }
  EXPECT_LE(kept * sizeof(Memo::Entry), kBytes);
}

}  // namespace
}  // namespace bullpen::strategies::optimal
