#pragma once

#include <cstdint>

namespace bullpen::sweep {

inline constexpr int kMaxShards = 1'000'000;

// One of several shares of some work.
struct Shard {
  int index = 0;  // from 0
  int count = 1;
  bool operator==(const Shard&) const = default;

  // A grid is cut into slots of `count` points, and each shard takes one point of each.
  std::uint64_t slots(std::uint64_t points) const { return (points + count - 1) / count; }

  // In the last slot this may lie past the grid. The shards' order turns from slot to slot, or else one shard
  // could get every point with the costliest value of the last parameter.
  std::uint64_t point_in(std::uint64_t slot) const {
    const std::uint64_t turn = slot * 0x9E37'79B9'7F4A'7C15 >> 32;
    return slot * count + (index + (turn * count >> 32)) % count;
  }
};

}  // namespace bullpen::sweep
