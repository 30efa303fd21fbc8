// Pieces that the search's kernels share. Like lanes-inl.hpp, it is included once for each SIMD target.
#if defined(BULLPEN_PENALTY_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BULLPEN_PENALTY_LANES_INL
#undef BULLPEN_PENALTY_LANES_INL
#else
#define BULLPEN_PENALTY_LANES_INL
#endif

#include <bit>

#include "engine/table/lanes-inl.hpp"
#include "strategies/optimal/bounds/penalty_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace bullpen::strategies::optimal::HWY_NAMESPACE {

using namespace engine::HWY_NAMESPACE;
using engine::kMaxKernelRows;
using engine::kTileWidth;
using engine::Tile;

// From the sizes of the parts, by reply. Each of the two charges takes a secret once at most, so each fits a
// byte.
template <int Replies>
HWY_INLINE Bytes penalty_of(const Bytes (&sizes)[Replies], const PenaltyRule& rule) {
  Bytes first = splat(0);
  Bytes second = splat(0);
#pragma GCC unroll 32
  for (int reply = engine::kWin + 1; reply < Replies; ++reply) {
    first = hn::Add(first, hn::SaturatedSub(sizes[reply], splat(rule.first_free)));
    second = hn::Add(second, hn::SaturatedSub(sizes[reply], splat(rule.second_free)));
  }
  return hn::SaturatedAdd(hn::SaturatedAdd(hn::SaturatedSub(first, splat(rule.prepaid)), second),
                          hn::SaturatedSub(splat(rule.miss), sizes[engine::kWin]));
}

// A bit for each of kTileWidth replies that is this one.
HWY_INLINE std::uint64_t equal_in_tile(const std::uint8_t* replies, int reply) {
  std::uint64_t found = 0;
#pragma GCC unroll 4
  for (std::size_t lane = 0; lane < kTileWidth; lane += kLanes)
    found |= bits_of(hn::Eq(load(replies + lane), splat(reply))) << lane;
  return found;
}

HWY_INLINE int least_lane(Bytes values) {
  HWY_ALIGN std::uint8_t lanes[kLanes];
  store(values, lanes);
  std::uint8_t least = 255;
  for (const std::uint8_t lane : lanes) least = std::min(least, lane);
  return least;
}

// Tables for look_up(). A value's low four bits choose one bit of two bytes, and its high four bits the pair.
struct alignas(16) BitTables {
  std::uint8_t bit[2][16];
  std::uint8_t pair[16][16];
  std::uint8_t bits_set[16];
};
inline constexpr BitTables kBitTables = [] {
  BitTables tables{};
  for (unsigned i = 0; i < 16; ++i) {
    tables.bit[i / 8][i] = 1 << i % 8;
    tables.pair[i][i] = 255;
    tables.bits_set[i] = std::popcount(i);
  }
  return tables;
}();

// In each lane, how many of the 16 * Pairs values from 16 * first_pair on occur. With `Only`, no others do.
template <int Pairs, bool Only>
HWY_INLINE Bytes count_present(const Tile& tile, std::size_t offset, int first_pair, Bytes& wins) {
  Bytes present[2 * Pairs];
  for (Bytes& bits : present) bits = splat(0);
  for (int i = 0; i < tile.row_count; ++i) {
    const Bytes values = load(tile.rows[i] + offset);
    __builtin_prefetch(tile.rows[i] + offset + 2 * kTileWidth);
    const Bytes low = Only ? values : hn::And(values, splat(15));
    const Bytes bits[2] = {look_up(kBitTables.bit[0], low), look_up(kBitTables.bit[1], low)};
#pragma GCC unroll 4
    for (int k = 0; k < Pairs; ++k) {
      const Bytes chosen =
          Only ? splat(255) : look_up(kBitTables.pair[first_pair + k], hn::ShiftRight<4>(values));
      for (int half = 0; half < 2; ++half)
        present[2 * k + half] = hn::Or(present[2 * k + half], hn::And(bits[half], chosen));
    }
  }
  if (first_pair == 0) wins = hn::And(present[0], splat(1 << engine::kWin));
  Bytes count = splat(0);
  for (const Bytes bits : present) {
    count = hn::Add(count, hn::Add(look_up(kBitTables.bits_set, hn::And(bits, splat(15))),
                                   look_up(kBitTables.bits_set, hn::ShiftRight<4>(bits))));
  }
  return count;
}

}  // namespace bullpen::strategies::optimal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
