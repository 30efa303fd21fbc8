#include "strategies/optimal/bounds/weight_kernel.hpp"

#include "engine/table/highway_config.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "strategies/optimal/bounds/weight_kernel.cpp"
#include <hwy/foreach_target.h>

#include "strategies/optimal/bounds/penalty_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace bullpen::strategies::optimal::HWY_NAMESPACE {
namespace {

// Two ways to find how many earlier rows hold a row's value: one for few rows, and one for few values.
struct PlaceByPairs {
  HWY_INLINE Bytes of(Bytes value, int row) {
    Bytes place = splat(0);
    for (int i = 0; i < row; ++i) place = add_one_if(place, hn::Eq(value, earlier[i]));
    earlier[row] = value;
    return place;
  }
  Bytes earlier[kMaxKernelRows];
};

template <int Values>
struct PlaceByCounts {
  HWY_INLINE Bytes of(Bytes value, int row) {
    Bytes place = splat(0);
#pragma GCC unroll 16
    for (int i = 0; i < Values; ++i) {
      if (row == 0) counts[i] = splat(0);
      const auto is_this = hn::Eq(value, splat(i));
      place = hn::IfThenElse(is_this, counts[i], place);
      counts[i] = hn::IfThenElse(is_this, hn::SaturatedAdd(counts[i], splat(1)), counts[i]);
    }
    return place;
  }
  Bytes counts[Values];
};

HWY_INLINE hn::Mask<ByteTag> is_at_most(Bytes a, Bytes b) { return hn::Eq(hn::Min(a, b), a); }

// A sum is kept as a low and a high byte, so that it needs no wider lanes than the replies do.
template <bool OfGroups, class Places>
std::uint64_t weigh(const Tile& tile, int winning_value, const WeightedRule& rule, std::uint64_t wanted,
                    int most, WeightedPenalties& penalties) {
  constexpr int kLowByte = std::endian::native == std::endian::little ? 0 : 1;
  alignas(kTileWidth) engine::LaneBytes lows = {};
  alignas(kTileWidth) engine::LaneBytes highs = {};
  std::uint64_t passed = 0;
  for (std::size_t lane = 0; lane < kTileWidth; lane += kLanes) {
    std::uint64_t alive = wanted >> lane & ~std::uint64_t{0} >> (kTileWidth - kLanes);
    Places places;
    Bytes low = splat(0);
    Bytes high = splat(0);
    Bytes before_win = splat(WeightedRule::kBeforeTheWin);
    for (int row = 0; row < tile.row_count && alive != 0; ++row) {
      const std::uint8_t* const at = tile.rows[row] + tile.offset + lane;
      if (!OfGroups) __builtin_prefetch(at + kTileWidth);
      const Bytes value = OfGroups ? hn::Add(load(at), splat(1)) : load(at);
      const Bytes place = places.of(value, row);
      before_win = hn::IfThenZeroElse(hn::Eq(value, splat(winning_value)), before_win);
      Bytes index = before_win;
      for (const auto* free : {&rule.first_free, &rule.second_free})
        index =
            add_one_if(index, is_at_most(OfGroups ? look_up(free->data(), value) : splat((*free)[0]), place));
      index = hn::Add(index, index);
      const auto* const charges = reinterpret_cast<const std::uint8_t*>(rule.rows[row].by_case);
      const Bytes sum = hn::Add(low, look_up(charges, hn::Add(index, splat(kLowByte))));
      const Bytes carry = hn::IfThenZeroElse(is_at_most(low, sum), splat(1));
      high = hn::SaturatedAdd(hn::SaturatedAdd(high, carry),
                              look_up(charges, hn::Add(index, splat(1 - kLowByte))));
      low = sum;
      if (!OfGroups) alive &= lanes_at_most(high, splat(most >> 8));
    }
    if (!OfGroups) alive &= ~bits_of(hn::Eq(high, splat(most >> 8))) | lanes_at_most(low, splat(most & 255));
    store(low, lows + lane);
    store(high, highs + lane);
    passed |= alive << lane;
  }
  if (passed == 0) return 0;
  for (std::size_t lane = 0; lane < kTileWidth; ++lane) penalties[lane] = highs[lane] << 8 | lows[lane];
  return passed;
}

}  // namespace

std::uint64_t weight_kernel(const Tile& tile, bool of_groups, int values, const WeightedRule& rule,
                            std::uint64_t wanted, int most, WeightedPenalties& penalties) {
  // A row takes about three steps for each value, or two for each earlier row.
  const bool by_pairs = values > engine::kMaxCountedReplies || tile.row_count <= (values <= 16 ? 40 : 100);
  const auto way = of_groups  ? (values <= 5 ? weigh<true, PlaceByCounts<5>> : weigh<true, PlaceByCounts<7>>)
                   : by_pairs ? weigh<false, PlaceByPairs>
                   : values <= 16 ? weigh<false, PlaceByCounts<16>>
                                  : weigh<false, PlaceByCounts<engine::kMaxCountedReplies>>;
  return way(tile, of_groups ? values - 1 : engine::kWin, rule, wanted, most, penalties);
}

}  // namespace bullpen::strategies::optimal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bullpen::strategies::optimal {

HWY_EXPORT(weight_kernel);

std::uint64_t weigh_guesses(const engine::Tile& tile, int replies, const WeightedRule& rule,
                            std::uint64_t wanted, int most, WeightedPenalties& penalties) {
  return HWY_DYNAMIC_DISPATCH(weight_kernel)(tile, false, replies, rule, wanted, most, penalties);
}

void weigh_groups(const engine::Tile& tile, int length, const WeightedRule& rule,
                  WeightedPenalties& penalties) {
  HWY_DYNAMIC_DISPATCH(weight_kernel)(tile, true, length + 1, rule, ~std::uint64_t{0}, 0, penalties);
}

}  // namespace bullpen::strategies::optimal
#endif
