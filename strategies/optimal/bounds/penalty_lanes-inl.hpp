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

// The two charges of a PenaltyRule. Each takes a secret once at most, so each fits a byte.
struct Charges {
  HWY_INLINE void add(Bytes count, Bytes first_free, Bytes second_free) {
    first = hn::Add(first, hn::SaturatedSub(count, first_free));
    second = hn::Add(second, hn::SaturatedSub(count, second_free));
  }
  HWY_INLINE Bytes penalty(Bytes prepaid, Bytes missed) const {
    return hn::SaturatedAdd(hn::SaturatedAdd(hn::SaturatedSub(first, prepaid), second), missed);
  }
  Bytes first;
  Bytes second;
};

HWY_INLINE std::uint64_t bits_of(hn::Mask<ByteTag> mask) {
  std::uint8_t bytes[8] = {};
  hn::StoreMaskBits(kBytes, mask, bytes);
  // The first byte holds the lowest lanes, whatever the machine's byte order.
  std::uint64_t bits = 0;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < (kLanes + 7) / 8; ++i) bits |= std::uint64_t{bytes[i]} << 8 * i;
  return bits;
}

HWY_INLINE std::uint64_t lanes_at_most(Bytes values, Bytes most) {
  return bits_of(hn::Eq(hn::Min(values, most), values));
}

// In these two, `replies` may be read up to the end of its last tile.
HWY_INLINE std::size_t count_equal(std::span<const std::uint8_t> replies, int reply) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < replies.size(); at += kLanes)
    count += hn::CountTrue(kBytes, hn::Eq(load(replies.data() + at), splat(reply)));
  return count;
}

template <class Visit>
HWY_INLINE void for_each_equal(std::span<const std::uint8_t> replies, int reply, Visit visit) {
  for (std::size_t at = 0; at < replies.size(); at += kTileWidth) {
    std::uint64_t found = 0;
    for (std::size_t lane = 0; lane < kTileWidth; lane += kLanes)
      found |= bits_of(hn::Eq(load(replies.data() + at + lane), splat(reply))) << lane;
    for (; found != 0; found &= found - 1) visit(at + std::countr_zero(found));
  }
}

HWY_INLINE int least_lane(Bytes values) {
  HWY_ALIGN std::uint8_t lanes[kLanes];
  store(values, lanes);
  std::uint8_t least = 255;
  for (const std::uint8_t lane : lanes) least = std::min(least, lane);
  return least;
}

// Rooms, as vectors.
template <int Pairs>
class Penalties {
 public:
  HWY_INLINE explicit Penalties(const Rooms& rooms)
      : miss_(splat(rooms.miss)), prepaid_(splat(rooms.prepaid)), winning_value_(rooms.winning_value) {
    for (int value = 0; value <= 2 * Pairs; ++value) {
      first_free_[value] = splat(value < 2 * Pairs ? rooms.first_free[value] : rooms.first_free.back());
      second_free_[value] = splat(value < 2 * Pairs ? rooms.second_free[value] : rooms.second_free.back());
    }
  }

  HWY_INLINE Bytes of(const std::uint8_t* const* rows, int count, std::size_t at) const {
    Bytes counts[2 * Pairs];
    count_values<Pairs>([rows, at](int i) { return rows[i] + at; }, count, counts);
    const Bytes winners = winning_value_ == 0       ? counts[0]
                          : winning_value_ % 2 == 0 ? counts[2 * Pairs - 2]
                                                    : counts[2 * Pairs - 1];
    Charges charges{splat(0), splat(0)};
    Bytes rest = splat(count);
#pragma GCC unroll 32
    for (int value = 0; value < 2 * Pairs; ++value) {
      charges.add(counts[value], first_free_[value], second_free_[value]);
      rest = hn::Sub(rest, counts[value]);
    }
    charges.add(rest, first_free_[2 * Pairs], second_free_[2 * Pairs]);
    return charges.penalty(prepaid_, hn::SaturatedSub(miss_, winners));
  }

 private:
  Bytes first_free_[2 * Pairs + 1];
  Bytes second_free_[2 * Pairs + 1];
  Bytes miss_;
  Bytes prepaid_;
  int winning_value_;  // the first, or one of the last pair
};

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
