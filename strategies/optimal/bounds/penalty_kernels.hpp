#pragma once

#include <cstdint>

#include "engine/table/part_kernels.hpp"
#include "strategies/optimal/measure.hpp"

// Penalties as a PenaltyRule defines them, for up to engine::kMaxKernelRows secrets. They saturate at 255,
// which only lowers a lower bound.
namespace bullpen::strategies::optimal {

// Charges each secret beyond the first of its part, so the penalty is the secrets less the parts.
inline constexpr PenaltyRule kCollisions{.first_free = 1, .second_free = 255, .miss = 0, .exact_up_to = -1};

// For up to engine::kMaxCountedReplies replies: writes each lane's penalty, and sizes[reply * kTileWidth +
// lane] unless `sizes` is null. Returns a bit for each lane whose penalty is at most `most`. The tile that is
// wanted next is `ahead` columns on.
std::uint64_t tile_penalties(const engine::Tile& tile, std::size_t ahead, int replies,
                             const PenaltyRule& rule, int most, engine::LaneBytes penalties,
                             std::uint8_t* sizes);

// For any number of replies: the same for collisions, the secrets less the parts, among the `wanted` lanes.
// It gives up once every such lane is past `most`, so only the returned lanes have true counts.
std::uint64_t tile_collisions(const engine::Tile& tile, std::uint64_t wanted, int most,
                              engine::LaneBytes collisions);

struct TileOfParts {
  std::size_t offset;   // from the start of the search; `width` or more if there is no such tile
  std::uint64_t lanes;  // those that reach the score
  std::uint64_t wins;
};

// Finds the first tile, among `width` columns from this one on, in which some guess reaches `least_score`:
// its number of parts, and one more if it can win. It writes that tile's numbers of parts. Noting which
// replies occur is several times quicker than counting them, and takes any number of rows. Replies are below
// `values`.
TileOfParts find_many_parts(const engine::Tile& tile, std::size_t width, int values, int least_score,
                            engine::LaneBytes parts);

}  // namespace bullpen::strategies::optimal
