#pragma once

#include <cstdint>

#include "engine/table/response_table.hpp"

// Kernels that measure how each guess of a tile splits the tile's secrets. Vector lanes are guesses.
namespace bullpen::engine {

inline constexpr int kMaxCountedReplies = 32;
inline constexpr int kMaxKernelRows = 255;  // a count fits a byte

using LaneBytes = std::uint8_t[kTileWidth];

// Processors spread a word from memory over a vector for free, but not a byte.
constexpr std::uint32_t in_all_bytes(int byte) { return byte * 0x01010101U; }

// sizes[reply][lane], and each lane's number of parts. For up to kMaxCountedReplies replies.
void count_part_sizes(const Tile& tile, int replies, LaneBytes* sizes, LaneBytes parts);

// What a part adds, by its size shifted to the right. The last entry serves all larger parts too.
inline constexpr std::size_t kScreenedSizes = 16;
using ByteTerms = std::uint8_t[kScreenedSizes];
// A bit for each lane in which terms[reply][size >> shift] add up to at most `most`, which is below 255.
std::uint64_t lanes_with_sum_at_most(const LaneBytes* sizes, const ByteTerms* terms, int replies, int shift,
                                     int most);

// Each lane's number of parts, for any number of replies.
// It compares all pairs of rows, so it suits few rows.
void count_distinct_replies(const Tile& tile, LaneBytes parts);

}  // namespace bullpen::engine
