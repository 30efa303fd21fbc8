#include "strategies/optimal/bounds/penalty_kernels.hpp"

#include <bit>
#include <cassert>

#include "engine/table/highway_config.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "strategies/optimal/bounds/penalty_kernels.cpp"
#include <hwy/foreach_target.h>

#include <utility>
#include "engine/table/lanes-inl.hpp"
#include "strategies/optimal/tuning.hpp"

HWY_BEFORE_NAMESPACE();
namespace bullpen::strategies::optimal::HWY_NAMESPACE {
namespace {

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

template <int Pairs>
int groups_with(const GuessGroups& groups, engine::Secrets secrets, const Rooms& rooms,
                std::uint8_t* penalties) {
  const std::uint8_t* rows[kMaxKernelRows];
  const int count = static_cast<int>(secrets.size());
  assert(secrets.size() <= kMaxKernelRows);
  for (int i = 0; i < count; ++i) rows[i] = groups.row(secrets[i]);
  const Penalties<Pairs> rule(rooms);
  Bytes least = splat(255);
  for (std::size_t at = 0, width = groups.width(); at < width; at += kLanes) {
    const Bytes penalty = rule.of(rows, count, at);
    store(penalty, penalties + at);
    least = hn::Min(least, penalty);
  }
  return least_lane(least);
}

// Tables for look_up(). A value's low four bits choose one bit of two bytes, and its high four bits the pair.
struct alignas(16) BitTables {
  std::uint8_t bit[2][16];
  std::uint8_t pair[16][16];
  std::uint8_t bits_set[16];
};
constexpr BitTables kBitTables = [] {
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

template <int Pairs>
Cost sieve_with(const SieveTable& table, engine::Column guess, Cost enough) {
  const std::size_t count = table.reply_rows.size();
  HWY_ALIGN std::uint8_t replies[kMaxKernelRows + 1];
  for (std::size_t lane = 0; lane < kTileWidth; lane += kLanes)
    store(splat(255), replies + (count - 1) / kTileWidth * kTileWidth + lane);
  const std::uint8_t* const* const reply_rows = table.reply_rows.data();
#pragma GCC unroll 4
  for (std::size_t i = 0; i < count; ++i) replies[i] = reply_rows[i][guess];

  std::uint32_t parts[engine::kMaxCountedReplies];
  int open = 0;
  for (int reply = engine::kWin + 1; reply < table.replies; ++reply) {
    const std::size_t size = count_equal({replies, count}, reply);
    parts[open] = table.promise[size] << kReplyBits | reply;
    open += size > 2 ? 1 : 0;
  }

  const Penalties<Pairs> rule(table.rooms);
  Cost gain = 0;
  std::uint32_t part = ~0U;
  for (int done = 0; done < open && gain < enough; ++done) {
    // The most promising part that is left.
    const std::uint32_t last = std::exchange(part, 0);
    for (int i = 0; i < open; ++i) part = std::max(part, parts[i] < last ? parts[i] : 0);
    const int reply = static_cast<int>(part % (1 << kReplyBits));
    const std::uint8_t* rows[kMaxKernelRows];
    int size = 0;
    for_each_equal({replies, count}, reply,
                   [&](std::size_t i) { rows[size++] = table.rows + i * table.width; });
    Bytes least = splat(255);
    for (std::size_t at = 0; at < table.width; at += kLanes) {
      Bytes penalty;
      if (Pairs > 3 && size <= table.most_for_collisions) {
        Bytes wins;
        const Bytes found = count_present<(Pairs + 7) / 8, Pairs <= 8>({rows, size}, at, 0, wins);
        penalty = hn::Add(hn::Sub(splat(size), found), hn::SaturatedSub(splat(table.rooms.miss), wins));
      } else {
        penalty = rule.of(rows, size, at);
      }
      least = table.own_lanes_only
                  ? hn::IfThenElse(hn::Eq(load(replies + at), splat(reply)), hn::Min(least, penalty), least)
                  : hn::Min(least, penalty);
    }
    gain += std::max(0, std::min(least_lane(least), table.most_penalty[size]) - table.counted_penalty[size]);
  }
  return gain;
}

template <int Pairs>
std::uint64_t penalties_with(const Tile& tile, std::size_t ahead, const PenaltyRule& rule, int most,
                             std::uint8_t* penalties, std::uint8_t* sizes) {
  const Bytes first_free = splat(rule.first_free);
  const Bytes second_free = splat(rule.second_free);
  std::uint64_t passed = 0;
  for (std::size_t lane = 0; lane < kTileWidth; lane += kLanes) {
    Bytes counts[2 * Pairs];
    const std::size_t offset = tile.offset + lane;
    count_values<Pairs>([rows = tile.rows, offset](int i) { return rows[i] + offset; }, tile.row_count,
                        counts, ahead);
    Charges charges{splat(0), splat(0)};
#pragma GCC unroll 32
    for (int reply = 1; reply < 2 * Pairs; ++reply) charges.add(counts[reply], first_free, second_free);
    const Bytes penalty =
        charges.penalty(splat(rule.prepaid), hn::SaturatedSub(splat(rule.miss), counts[engine::kWin]));
    store(penalty, penalties + lane);
    passed |= lanes_at_most(penalty, splat(most)) << lane;
    if (sizes == nullptr || passed >> lane == 0) continue;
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

TileOfParts many_parts_kernel(const Tile& tile, std::size_t width, int values, int least_score,
                              std::uint8_t* parts) {
  const int pairs = (values + 15) / 16;
  const Bytes least = splat(std::clamp(least_score, 0, 255));
  for (std::size_t at = 0; at < width; at += kTileWidth) {
    TileOfParts found{at, 0, 0};
    for (std::size_t lane = 0; lane < kTileWidth; lane += kLanes) {
      const std::size_t offset = tile.offset + at + lane;
      Bytes wins = splat(0);
      Bytes count = pairs == 1 ? count_present<1, true>(tile, offset, 0, wins) : splat(0);
      for (int done = pairs == 1 ? 1 : 0; done < pairs;) {
        const bool many = pairs - done > 2;
        count = hn::Add(count, many ? count_present<4, false>(tile, offset, done, wins)
                                    : count_present<2, false>(tile, offset, done, wins));
        done += many ? 4 : 2;
      }
      store(count, parts + lane);
      found.lanes |= lanes_at_most(least, hn::SaturatedAdd(count, wins)) << lane;
      found.wins |= bits_of(hn::Eq(wins, splat(1))) << lane;
    }
    if (found.lanes != 0) return found;
  }
  return {width, 0, 0};
}

int sort_kernel(std::span<const std::uint8_t> replies, int reply_count, std::uint32_t* parts) {
  HWY_ALIGN std::int32_t keys[engine::kMaxCountedReplies] = {};
  int count = 0;
  for (int reply = engine::kWin + 1; reply < reply_count; ++reply) {
    const std::size_t size = count_equal(replies, reply);
    keys[reply] = static_cast<std::int32_t>(size << kReplyBits | reply);
    count += size > 0 ? 1 : 0;
  }
  // The keys all differ, so a key's place is the number of greater ones. That needs no branch.
  const hn::CappedTag<std::int32_t, 16> tag;
  for (int reply = engine::kWin + 1; reply < reply_count; ++reply) {
    std::size_t place = 0;
    for (int at = 0; at < reply_count; at += static_cast<int>(hn::Lanes(tag)))
      place += hn::CountTrue(tag, hn::Gt(hn::Load(tag, keys + at), hn::Set(tag, keys[reply])));
    parts[place] = keys[reply];
  }
  return count;
}

void copy_kernel(std::span<const std::uint8_t> replies, int reply, const engine::CodeId* secrets,
                 engine::CodeId* part) {
  for_each_equal(replies, reply, [&](std::size_t i) { *part++ = secrets[i]; });
}

int group_kernel(const GuessGroups& groups, engine::Secrets secrets, const Rooms& rooms,
                 std::uint8_t* penalties) {
  return (rooms.values <= 2   ? groups_with<1>
          : rooms.values <= 4 ? groups_with<2>
                              : groups_with<3>)(groups, secrets, rooms, penalties);
}

Cost sieve_kernel(const SieveTable& table, engine::Column guess, Cost enough) {
  const int values = table.rooms.values;
  return (values <= 2    ? sieve_with<1>
          : values <= 4  ? sieve_with<2>
          : values <= 6  ? sieve_with<3>
          : values <= 14 ? sieve_with<7>
          : values <= 20 ? sieve_with<10>
                         : sieve_with<16>)(table, guess, enough);
}

std::uint64_t penalty_kernel(const Tile& tile, std::size_t ahead, int replies, const PenaltyRule& rule,
                             int most, std::uint8_t* penalties, std::uint8_t* sizes) {
  return BULLPEN_WITH_PAIRS(replies, penalties_with, tile, ahead, rule, most, penalties, sizes);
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
HWY_EXPORT(many_parts_kernel);
HWY_EXPORT(sort_kernel);
HWY_EXPORT(copy_kernel);
HWY_EXPORT(sieve_kernel);

// Class t has t + 1 replies. The top class has one fewer, and one of them, the win, holds a single secret.
Rooms rooms_of_groups(const GuessGroups& groups, const PenaltyRule& rule) {
  const int top = groups.length();
  Rooms rooms{.values = top, .winning_value = top - 1, .miss = rule.miss, .prepaid = rule.prepaid};
  const auto fill = [top](auto& room, int each) {
    room.back() = each;
    for (int t = 1; t <= top; ++t)
      room[t - 1] = std::min(255, t == top ? 1 + each * (t - 1) : each * (t + 1));
  };
  fill(rooms.first_free, rule.first_free);
  fill(rooms.second_free, rule.second_free);
  return rooms;
}

Rooms rooms_of_replies(int replies, const PenaltyRule& rule) {
  Rooms rooms{.values = replies, .winning_value = engine::kWin, .miss = rule.miss, .prepaid = rule.prepaid};
  rooms.first_free.fill(rule.first_free);
  rooms.second_free.fill(rule.second_free);
  return rooms;
}

Cost sieve_gain(const SieveTable& table, engine::Column guess, Cost enough) {
  return HWY_DYNAMIC_DISPATCH(sieve_kernel)(table, guess, enough);
}

int group_penalties(const GuessGroups& groups, engine::Secrets secrets, const PenaltyRule& rule,
                    std::uint8_t* penalties) {
  return HWY_DYNAMIC_DISPATCH(group_kernel)(groups, secrets, rooms_of_groups(groups, rule), penalties);
}

std::uint64_t tile_penalties(const engine::Tile& tile, std::size_t ahead, int replies,
                             const PenaltyRule& rule, int most, engine::LaneBytes penalties,
                             std::uint8_t* sizes) {
  return HWY_DYNAMIC_DISPATCH(penalty_kernel)(tile, ahead, replies, rule, most, penalties, sizes);
}

std::uint64_t tile_collisions(const engine::Tile& tile, std::uint64_t wanted, int most,
                              engine::LaneBytes collisions) {
  return HWY_DYNAMIC_DISPATCH(collision_kernel)(tile, wanted, most, collisions);
}

TileOfParts find_many_parts(const engine::Tile& tile, std::size_t width, int values, int least_score,
                            engine::LaneBytes parts) {
  return HWY_DYNAMIC_DISPATCH(many_parts_kernel)(tile, width, values, least_score, parts);
}

int sort_parts(std::span<const std::uint8_t> replies, int reply_count, std::uint32_t* parts) {
  return HWY_DYNAMIC_DISPATCH(sort_kernel)(replies, reply_count, parts);
}

void copy_part(std::span<const std::uint8_t> replies, int reply, const engine::CodeId* secrets,
               engine::CodeId* part) {
  HWY_DYNAMIC_DISPATCH(copy_kernel)(replies, reply, secrets, part);
}

}  // namespace bullpen::strategies::optimal
#endif
