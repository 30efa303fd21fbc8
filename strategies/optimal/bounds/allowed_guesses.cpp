#include "strategies/optimal/bounds/allowed_guesses.hpp"

namespace bullpen::strategies::optimal {

using engine::kTileWidth;

HardModeIndex::HardModeIndex(const engine::ResponseTable& table)
    : length_(table.game().rules().length),
      tiles_(table.scorer().width() / kTileWidth),
      greens_(table.game().rules().alphabet.size() * (length_ + 1) * tiles_),
      letters_(greens_.size()) {
  for (engine::Column column = 0; column < table.columns(); ++column) {
    const engine::Code& guess = table.game().codes()[table.guess_at(column)];
    const std::uint64_t bit = std::uint64_t{1} << column % kTileWidth;
    std::array<std::uint8_t, engine::kMaxSymbols> copies{};
    for (std::uint8_t i = 0; i < static_cast<std::uint8_t>(length_); ++i) {
      greens_[place({guess[i], i}) + column / kTileWidth] |= bit;
      letters_[place({guess[i], ++copies[guess[i]]}) + column / kTileWidth] |= bit;
    }
  }
}

void HardModeIndex::fill(AllowedGuesses& allowed) const {
  allowed.tiles.assign(tiles_, ~std::uint64_t{0});
  allowed.key = {};
  const auto meet = [&](const auto& demands, const std::vector<std::uint64_t>& index, Key::Tag tag) {
    for (const engine::HardMode::Demand demand : demands) {
      const std::uint64_t* meeting = &index[place(demand)];
      for (std::uint64_t& tile : allowed.tiles) tile &= *meeting++;
      allowed.key += Key::of(tag, demand.symbol << 8 | demand.amount);
    }
  };
  meet(allowed.demands.greens(), greens_, Key::Tag::green);
  meet(allowed.demands.letters(), letters_, Key::Tag::letter);
}

}  // namespace bullpen::strategies::optimal
