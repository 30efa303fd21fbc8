#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/game/code.hpp"

// The relabellings that map one set of secrets onto itself. A Relabeller finds them, and says why they are
// sound.
namespace bullpen::engine {

struct Relabelling {
  Code source;  // for each position of the image, the position that it comes from
  std::array<std::uint8_t, kMaxSymbols> symbol;
};

// Guesses that are equally good for one set of secrets.
class Symmetry {
 public:
  bool trivial() const { return maps_.empty() && !has_alike_symbols_; }
  // False only if an equally good guess comes earlier in order, so the first of each class always stays.
  bool keeps(const Code& guess) const;
  // Such an earlier guess, which need not be the first of its class.
  std::optional<Code> earlier_alike(const Code& guess) const;
  // Of 64 guesses, some for which keeps() is false in every order of their symbols. For each symbol,
  // `holders` has a bit for each guess that holds it.
  std::uint64_t drops_all_anagrams(std::span<const std::uint64_t> holders) const;
  // Relabellings that map the set onto itself, from which all that were found can be composed.
  std::vector<Relabelling> generators(int symbols) const;

 private:
  friend class Relabeller;
  using Map = Relabelling;

  std::uint8_t renamed_at(int position, const Code& symbols, const Code& renamed) const;
  bool leads_to_earlier(const Code& guess, const Map& map) const;

  int length_ = 0;
  std::vector<Map> maps_;
  // Symbols that can be swapped freely form classes: each symbol's first, next and previous classmate.
  std::array<std::uint8_t, kMaxSymbols> first_alike_;
  std::array<std::uint8_t, kMaxSymbols> next_alike_;
  std::array<std::uint8_t, kMaxSymbols> previous_alike_;
  bool has_alike_symbols_ = false;
};

}  // namespace bullpen::engine
