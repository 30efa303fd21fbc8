#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "piles/nim/nimbers.hpp"

// The inner loops of splitting games, vectorised for the processor that runs them.
namespace bullpen::piles::nim {

// This many heaps in a row are solved together.
inline constexpr std::size_t kBlock = 256;
using BlockBits = std::array<std::uint64_t, kBlock / 64>;

// The least a from `first` to `last` with values[a] ^ values[total - a] == target, or 0 if there is none.
std::size_t find_split(const SmallNimber* values, std::size_t total, std::size_t first, std::size_t last,
                       SmallNimber target);

// Clears each bit i of `bits` for which some offset has the bit start + offset + i of `bitmap` set.
// It may give up on the last few bits.
BlockBits clear_where_any(BlockBits bits, const std::uint64_t* bitmap, std::int64_t start,
                          std::span<const std::int64_t> offsets);

}  // namespace bullpen::piles::nim
