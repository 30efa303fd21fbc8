#include "strategies/optimal/bounds/sieve_kernel.hpp"

#include <utility>

#include "engine/table/highway_config.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "strategies/optimal/bounds/sieve_kernel.cpp"
#include <hwy/foreach_target.h>

#include "strategies/optimal/bounds/penalty_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace bullpen::strategies::optimal::HWY_NAMESPACE {
namespace {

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
    parts[open] = table.priority[size] * engine::kMaxCountedReplies + reply;
    open += size > 2 ? 1 : 0;
  }

  const Penalties<Pairs> rule(table.rooms);
  Cost gain = 0;
  std::uint32_t part = ~0U;
  for (int done = 0; done < open && gain < enough; ++done) {
    // The most promising part that is left.
    const std::uint32_t last = std::exchange(part, 0);
    for (int i = 0; i < open; ++i) part = std::max(part, parts[i] < last ? parts[i] : 0);
    const int reply = static_cast<int>(part % engine::kMaxCountedReplies);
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

}  // namespace

Cost sieve_kernel(const SieveTable& table, engine::Column guess, Cost enough) {
  const int values = table.rooms.values;
  return (values <= 2    ? sieve_with<1>
          : values <= 4  ? sieve_with<2>
          : values <= 6  ? sieve_with<3>
          : values <= 14 ? sieve_with<7>
          : values <= 20 ? sieve_with<10>
                         : sieve_with<16>)(table, guess, enough);
}

}  // namespace bullpen::strategies::optimal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bullpen::strategies::optimal {

HWY_EXPORT(sieve_kernel);

Cost sieve_gain(const SieveTable& table, engine::Column guess, Cost enough) {
  return HWY_DYNAMIC_DISPATCH(sieve_kernel)(table, guess, enough);
}

}  // namespace bullpen::strategies::optimal
#endif
