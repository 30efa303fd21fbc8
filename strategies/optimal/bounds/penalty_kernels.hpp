#pragma once

#include <cstdint>

#include "engine/table/part_kernels.hpp"
#include "strategies/optimal/bounds/guess_groups.hpp"
#include "strategies/optimal/measure.hpp"

// Penalties as a PenaltyRule defines them, for up to engine::kMaxKernelRows secrets. They saturate at 255,
// which only lowers a lower bound.
namespace bullpen::strategies::optimal {

// Writes a penalty that no guess of the group beats for each of groups.width() groups, and returns the least.
int group_penalties(const GuessGroups& groups, engine::Secrets secrets, const PenaltyRule& rule,
                    std::uint8_t* penalties);

// For up to engine::kMaxCountedReplies replies: writes each lane's penalty, and sizes[reply * kTileWidth +
// lane] unless `sizes` is null. Returns a bit for each lane whose penalty is at most `most`.
std::uint64_t tile_penalties(const engine::Tile& tile, int replies, const PenaltyRule& rule, int most,
                             engine::LaneBytes penalties, std::uint8_t* sizes);

// For any number of replies: the same for collisions, the secrets less the parts, among the `wanted` lanes.
// It gives up once every such lane is past `most`, so only the returned lanes have true counts.
std::uint64_t tile_collisions(const engine::Tile& tile, std::uint64_t wanted, int most,
                              engine::LaneBytes collisions);

}  // namespace bullpen::strategies::optimal
