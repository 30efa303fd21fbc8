#include "strategies/optimal/bounds/penalty_kernels.hpp"

#include <cassert>

#include "engine/table/highway_config.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "strategies/optimal/bounds/penalty_kernels.cpp"
#include <hwy/foreach_target.h>

#include "engine/table/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace bullpen::strategies::optimal::HWY_NAMESPACE {
namespace {

using namespace engine::HWY_NAMESPACE;
using engine::kMaxKernelRows;
using engine::kTileWidth;
using engine::Tile;

HWY_INLINE Bytes add_excess(Bytes penalty, Bytes count, Bytes first_free, Bytes second_free) {
  return hn::SaturatedAdd(hn::SaturatedAdd(penalty, hn::SaturatedSub(count, first_free)),
                          hn::SaturatedSub(count, second_free));
}

HWY_INLINE std::uint64_t lanes_at_most(Bytes values, Bytes most) {
  std::uint8_t bytes[8] = {};
  hn::StoreMaskBits(kBytes, hn::Eq(hn::Min(values, most), values), bytes);
  // The first byte holds the lowest lanes, whatever the machine's byte order.
  std::uint64_t bits = 0;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < (kLanes + 7) / 8; ++i) bits |= std::uint64_t{bytes[i]} << 8 * i;
  return bits;
}

template <int Pairs>
int groups_with(const GuessGroups& groups, engine::Secrets secrets, const PenaltyRule& rule,
                std::uint8_t* penalties) {
  const std::uint8_t* rows[kMaxKernelRows];
  const int count = static_cast<int>(secrets.size());
  assert(secrets.size() <= kMaxKernelRows);
  for (int i = 0; i < count; ++i) rows[i] = groups.row(secrets[i]);
  // Class t has t + 1 replies. The top class has one fewer, and one of them, the win, holds a single secret.
  const int top = groups.length();
  const auto room = [&](int t, int each) HWY_ATTR {
    return splat(std::min(255, t == top ? 1 + each * (t - 1) : each * (t + 1)));
  };
  Bytes first_free[2 * Pairs + 1];
  Bytes second_free[2 * Pairs + 1];
  for (int t = 0; t <= 2 * Pairs; ++t) {
    first_free[t] = room(t, rule.first_free);
    second_free[t] = room(t, rule.second_free);
  }
  const Bytes miss = splat(rule.miss);

  Bytes least = splat(255);
  for (std::size_t at = 0, width = groups.width(); at < width; at += kLanes) {
    Bytes counts[2 * Pairs];
    count_values<Pairs>([&rows, at](int i) { return rows[i] + at; }, count, counts);
    Bytes penalty = hn::SaturatedSub(miss, top == 2 * Pairs ? counts[2 * Pairs - 1] : counts[2 * Pairs - 2]);
    Bytes rest = splat(count);
    for (int t = 1; t <= 2 * Pairs; ++t) {
      penalty = add_excess(penalty, counts[t - 1], first_free[t], second_free[t]);
      rest = hn::Sub(rest, counts[t - 1]);
    }
    penalty = add_excess(penalty, rest, first_free[0], second_free[0]);
    store(penalty, penalties + at);
    least = hn::Min(least, penalty);
  }
  HWY_ALIGN std::uint8_t lanes[kLanes];
  store(least, lanes);
  std::uint8_t result = 255;
  for (const std::uint8_t lane : lanes) result = std::min(result, lane);
  return result;
}

template <int Pairs>
std::uint64_t penalties_with(const Tile& tile, const PenaltyRule& rule, int most, std::uint8_t* penalties,
                             std::uint8_t* sizes) {
  const Bytes first_free = splat(rule.first_free);
  const Bytes second_free = splat(rule.second_free);
  std::uint64_t passed = 0;
  for (std::size_t lane = 0; lane < kTileWidth; lane += kLanes) {
    Bytes counts[2 * Pairs];
    const std::size_t offset = tile.offset + lane;
    count_values<Pairs>([rows = tile.rows, offset](int i) { return rows[i] + offset; }, tile.row_count,
                        counts);
    Bytes penalty = hn::SaturatedSub(splat(rule.miss), counts[engine::kWin]);
#pragma GCC unroll 32
    for (int reply = 1; reply < 2 * Pairs; ++reply)
      penalty = add_excess(penalty, counts[reply], first_free, second_free);
    store(penalty, penalties + lane);
    passed |= lanes_at_most(penalty, splat(most)) << lane;
    if (sizes == nullptr) continue;
#pragma GCC unroll 32
    for (int reply = 0; reply < 2 * Pairs; ++reply) store(counts[reply], sizes + reply * kTileWidth + lane);
  }
  return passed;
}

template <bool Wide>
std::uint64_t collisions_with(const Tile& tile, std::uint64_t wanted, int most, std::uint8_t* collisions) {
  std::uint64_t passed = 0;
  for (std::size_t lane = 0; lane < kTileWidth; lane += kLanes) {
    std::uint64_t alive = wanted >> lane & ~std::uint64_t{0} >> (kTileWidth - kLanes);
    const auto keep_going = [&](Bytes so_far)
                                HWY_ATTR { return (alive &= lanes_at_most(so_far, splat(most))) != 0; };
    if (alive != 0) store(count_collisions<Wide>(tile, lane, keep_going), collisions + lane);
    passed |= alive << lane;
  }
  return passed;
}

}  // namespace

int group_kernel(const GuessGroups& groups, engine::Secrets secrets, const PenaltyRule& rule,
                 std::uint8_t* penalties) {
  const int length = groups.length();
  return (length <= 2   ? groups_with<1>
          : length <= 4 ? groups_with<2>
                        : groups_with<3>)(groups, secrets, rule, penalties);
}

std::uint64_t penalty_kernel(const Tile& tile, int replies, const PenaltyRule& rule, int most,
                             std::uint8_t* penalties, std::uint8_t* sizes) {
  return BULLPEN_WITH_PAIRS(replies, penalties_with, tile, rule, most, penalties, sizes);
}

std::uint64_t collision_kernel(const Tile& tile, std::uint64_t wanted, int most, std::uint8_t* collisions) {
  return (tile.high_offset != 0 ? collisions_with<true> : collisions_with<false>)(tile, wanted, most,
                                                                                  collisions);
}

}  // namespace bullpen::strategies::optimal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bullpen::strategies::optimal {

HWY_EXPORT(group_kernel);
HWY_EXPORT(penalty_kernel);
HWY_EXPORT(collision_kernel);

int group_penalties(const GuessGroups& groups, engine::Secrets secrets, const PenaltyRule& rule,
                    std::uint8_t* penalties) {
  return HWY_DYNAMIC_DISPATCH(group_kernel)(groups, secrets, rule, penalties);
}

std::uint64_t tile_penalties(const engine::Tile& tile, int replies, const PenaltyRule& rule, int most,
                             engine::LaneBytes penalties, std::uint8_t* sizes) {
  return HWY_DYNAMIC_DISPATCH(penalty_kernel)(tile, replies, rule, most, penalties, sizes);
}

std::uint64_t tile_collisions(const engine::Tile& tile, std::uint64_t wanted, int most,
                              engine::LaneBytes collisions) {
  return HWY_DYNAMIC_DISPATCH(collision_kernel)(tile, wanted, most, collisions);
}

}  // namespace bullpen::strategies::optimal
#endif
