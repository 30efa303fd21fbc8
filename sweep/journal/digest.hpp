#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace bullpen::sweep {

// 128-bit FNV-1a over a sequence of texts. Sweep outputs store it, so it must never change.
class Digest {
 public:
  Digest& add(std::string_view text) {
    for (const char byte : text) mix(static_cast<std::uint8_t>(byte));
    mix(0x100);  // no byte, so that the cut between two texts counts
    return *this;
  }

  std::uint64_t folded() const { return static_cast<std::uint64_t>(state_ ^ state_ >> 64); }

  std::string hex() const {
    std::string text(32, '0');
    for (std::size_t i = 0; i < 32; ++i)
      text[31 - i] = "0123456789abcdef"[static_cast<unsigned>(state_ >> 4 * i) & 15];
    return text;
  }

 private:
  void mix(unsigned symbol) { state_ = (state_ ^ symbol) * ((__uint128_t{1} << 88) + 0x13B); }

  __uint128_t state_ = __uint128_t{0x6C62'272E'07BB'0142} << 64 | 0x62B8'2175'6295'C58D;
};

}  // namespace bullpen::sweep
