// The kernels' bound for a group of anagrams. Like lanes-inl.hpp, it is included once for each SIMD target.
#if defined(BULLPEN_GROUP_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BULLPEN_GROUP_LANES_INL
#undef BULLPEN_GROUP_LANES_INL
#else
#define BULLPEN_GROUP_LANES_INL
#endif

#include "strategies/optimal/bounds/group_kernels.hpp"
#include "strategies/optimal/bounds/penalty_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace bullpen::strategies::optimal::HWY_NAMESPACE {

// Up to this many secrets, a byte holds the sizes of two classes, which halves the work of counting them.
inline constexpr int kMostSecretsForHalfBytes = 15;

// For look_up(). From place kPlace - k on, row n of `whole` is a table that turns k into n, and all else into
// 0. One of `halves` also turns k + 1 into 16 n.
struct alignas(32) SizeTables {
  static constexpr int kPlace = 8;
  std::uint8_t whole[256][32];
  std::uint8_t halves[kMostSecretsForHalfBytes + 1][32];
};
inline constexpr SizeTables kSizeTables = [] {
  SizeTables tables{};
  for (int n = 0; n < 256; ++n) tables.whole[n][SizeTables::kPlace] = static_cast<std::uint8_t>(n);
  for (int n = 0; n <= kMostSecretsForHalfBytes; ++n) {
    tables.halves[n][SizeTables::kPlace] = static_cast<std::uint8_t>(n);
    tables.halves[n][SizeTables::kPlace + 1] = static_cast<std::uint8_t>(16 * n);
  }
  return tables;
}();

// How many secrets are in each class from 1 on, for the groups of `Vectors` vectors of columns.
template <int Length, int Vectors, bool InHalves>
class ClassSizes {
 public:
  HWY_INLINE ClassSizes() { clear(); }
  HWY_INLINE void clear() {
#pragma GCC unroll 12
    for (int i = 0; i < Vectors * Length; ++i) sums_[i / Length][i % Length] = splat(0);
  }

  // Adds so many secrets, which have this row of GuessGroups.
  HWY_INLINE void add(const std::uint8_t* row, std::size_t secrets) {
    const std::uint8_t* const tables =
        (InHalves ? kSizeTables.halves[secrets] : kSizeTables.whole[secrets]) + SizeTables::kPlace;
#pragma GCC unroll 2
    for (int v = 0; v < Vectors; ++v) {
      const Bytes classes = load(row + v * kLanes);
#pragma GCC unroll 6
      for (int k = 0; k < Length; k += InHalves ? 2 : 1)
        sums_[v][k] = hn::Add(sums_[v][k], look_up(tables - k, classes));
    }
  }

  HWY_INLINE Bytes of_class(int t, int v) const {
    if (!InHalves) return sums_[v][t - 1];
    return t % 2 == 0    ? hn::ShiftRight<4>(sums_[v][t - 2])
           : t == Length ? sums_[v][t - 1]
                         : hn::And(sums_[v][t - 1], splat(15));
  }

  // The penalty of the evenest split, if there are so many secrets in all.
  HWY_INLINE Bytes penalty(int v, const GroupRooms& rooms, int secrets) const {
    Bytes rest = splat(secrets);
#pragma GCC unroll 6
    for (int t = 1; t <= Length; ++t) rest = hn::Sub(rest, of_class(t, v));
    const auto beyond = [&](const GroupRooms::ByClass& free) HWY_ATTR {
      Bytes sum = hn::SaturatedSub(rest, splat_word(free[0]));
#pragma GCC unroll 6
      for (int t = 1; t <= Length; ++t)
        sum = hn::Add(sum, hn::SaturatedSub(of_class(t, v), splat_word(free[t])));
      return sum;
    };
    Bytes sum = beyond(rooms.first_free);
    if (secrets > static_cast<std::uint8_t>(rooms.second_free[0]) || rooms.prepaid != 0)
      sum = hn::SaturatedAdd(hn::SaturatedSub(sum, splat_word(rooms.prepaid)), beyond(rooms.second_free));
    return hn::SaturatedAdd(sum, hn::SaturatedSub(splat_word(rooms.miss), of_class(Length, v)));
  }

 private:
  Bytes sums_[Vectors][Length];
};

// Two vectors at a time share their tables, unless one is a whole tile.
inline constexpr int kVectorsAtOnce = kLanes < kTileWidth ? 2 : 1;

// Calls `use` with the length of the groups' codes, as a constant.
#define BULLPEN_WITH_LENGTH(length, use, ...) \
  ((length) == 3   ? use<3>(__VA_ARGS__)      \
   : (length) == 4 ? use<4>(__VA_ARGS__)      \
   : (length) == 5 ? use<5>(__VA_ARGS__)      \
                   : use<6>(__VA_ARGS__))

}  // namespace bullpen::strategies::optimal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
