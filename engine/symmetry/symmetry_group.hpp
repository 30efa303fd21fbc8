#pragma once

#include <functional>
#include <optional>
#include <span>

#include "engine/game/code_list.hpp"

namespace bullpen::engine {

// The relabellings that leave a whole game as it is: those that keep each position and each symbol in its
// class.
struct SymmetryGroup {
  Code position_class{};
  std::array<std::uint8_t, kMaxSymbols> symbol_class{};
  // Found by trying, and not known from the rules of a numeric game. There, class 1 holds everything but the
  // first position and the symbol that may not stand in it.
  bool is_found = false;
  // In a guess, one symbol that no secret holds can stand for all such symbols.
  bool merges_absent_symbols = false;
};

// Tries swapping two positions or two symbols. A swap holds if it turns every code into a code, and
// `keeps_game` agrees, which gets the id of each code's image. Swaps that hold can be composed, so they sort
// positions and symbols into classes. Nothing if no swap holds.
std::optional<SymmetryGroup> find_symmetry_group(
    const CodeList& list, const std::function<bool(std::span<const CodeId> images)>& keeps_game);

}  // namespace bullpen::engine
