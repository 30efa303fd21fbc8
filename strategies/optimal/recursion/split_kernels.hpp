#pragma once

#include <cstdint>
#include <span>

#include "engine/game/code.hpp"

// These have secrets as lanes: `replies` holds those to one guess, padded with 255 to whole tiles.
namespace bullpen::strategies::optimal {

// Writes size << kReplyBits | reply for each part but the winning one, the greatest first, and returns how
// many there are. For up to engine::kMaxCountedReplies replies.
inline constexpr int kReplyBits = 5;
int sort_parts(std::span<const std::uint8_t> replies, int reply_count, std::uint32_t* parts);

// Copies the secrets that give one reply.
void copy_part(std::span<const std::uint8_t> replies, int reply, const engine::CodeId* secrets,
               engine::CodeId* part);

}  // namespace bullpen::strategies::optimal
