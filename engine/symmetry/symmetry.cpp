#include "engine/symmetry/symmetry.hpp"

#include <algorithm>
#include <numeric>

namespace bullpen::engine {

// Each symbol of the image becomes the first of its class that the image has not used yet.
std::uint8_t Symmetry::renamed_at(int position, const Code& symbols, const Code& renamed) const {
  std::uint8_t symbol = first_alike_[symbols[position]];
  for (int j = 0; j < position; ++j) {
    if (symbols[j] == symbols[position]) return renamed[j];
    if (renamed[j] == symbol) symbol = next_alike_[symbol];
  }
  return symbol;
}

bool Symmetry::leads_to_earlier(const Code& guess, const Map& map) const {
  Code symbols;
  Code renamed;
  for (int i = 0; i < length_; ++i) {
    symbols[i] = map.symbol[guess[map.source[i]]];
    renamed[i] = renamed_at(i, symbols, renamed);
    if (renamed[i] != guess[i]) return renamed[i] < guess[i];
  }
  return false;
}

std::optional<Code> Symmetry::earlier_alike(const Code& guess) const {
  Code symbols = guess;
  const auto map = std::ranges::find_if(maps_, [&](const Map& one) { return leads_to_earlier(guess, one); });
  for (int i = 0; i < length_ && map != maps_.end(); ++i) symbols[i] = map->symbol[guess[map->source[i]]];
  Code renamed = guess;
  for (int i = 0; i < length_; ++i) renamed[i] = renamed_at(i, symbols, renamed);
  return renamed < guess ? std::optional(renamed) : std::nullopt;
}

// Swapping a symbol with an earlier classmate that the guess does not hold gives an earlier guess.
std::uint64_t Symmetry::drops_all_anagrams(std::span<const std::uint64_t> holders) const {
  std::uint64_t dropped = 0;
  for (std::size_t symbol = 0; symbol < holders.size(); ++symbol) {
    const std::uint8_t previous = previous_alike_[symbol];
    const bool may_follow = previous == symbol || next_alike_[previous] == symbol;
    dropped |= holders[symbol] & ~(may_follow ? holders[previous] : 0);
  }
  return dropped;
}

bool Symmetry::keeps(const Code& guess) const {
  for (int i = 0; i < length_ && has_alike_symbols_; ++i) {
    const std::uint8_t previous = previous_alike_[guess[i]];
    if (previous == guess[i]) continue;
    bool seen = false;
    for (int j = 0; j < i; ++j) seen |= guess[j] == previous;
    if (!seen || next_alike_[previous] != guess[i]) return false;
  }
  return std::none_of(maps_.begin(), maps_.end(),
                      [&](const Map& map) { return leads_to_earlier(guess, map); });
}

std::vector<Relabelling> Symmetry::generators(int symbols) const {
  std::vector<Relabelling> all = maps_;
  for (int s = 0; s < symbols && has_alike_symbols_; ++s) {
    if (first_alike_[s] == s) continue;
    Relabelling& swap = all.emplace_back();
    std::iota(swap.source.begin(), swap.source.end(), 0);
    std::iota(swap.symbol.begin(), swap.symbol.end(), 0);
    std::swap(swap.symbol[s], swap.symbol[first_alike_[s]]);
  }
  return all;
}

}  // namespace bullpen::engine
