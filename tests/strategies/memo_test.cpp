#include "strategies/optimal/memo/memo.hpp"

#include <gtest/gtest.h>

#include <algorithm>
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

TEST(Memo, ACopyOfItsEntriesLosesHardlyAny) {
  for (const int keys : {3'000, 300'000}) {
    Memo original(1 << 26);
    for (int i = 0; i < keys; ++i) original.store(Key::of(i), {i, Stage::exact}, 10);
    std::vector<Memo::Entry> entries;
    original.for_each([&](const Memo::Entry& entry) { entries.push_back(entry); });
    Memo copy(1 << 26);
    copy.store_all(entries);
    EXPECT_LT(std::ranges::count_if(entries, [&](const auto& entry) { return !copy.find(entry.key); }),
              keys / 500);
  }
}

}  // namespace
}  // namespace bullpen::strategies::optimal
