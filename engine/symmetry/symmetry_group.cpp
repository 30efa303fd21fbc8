#include "engine/symmetry/symmetry_group.hpp"

#include <cmath>

namespace bullpen::engine {
namespace {

// Gives each item the class of the first earlier one that it can be swapped with, or else a new one. Returns
// whether any two share a class.
bool sort_into_classes(std::span<std::uint8_t> classes, const std::function<bool(int, int)>& can_swap) {
  std::vector<int> firsts;
  for (int item = 0; item < std::ssize(classes); ++item) {
    const auto match = std::ranges::find_if(firsts, [&](int first) { return can_swap(first, item); });
    classes[item] = static_cast<std::uint8_t>(match - firsts.begin());
    if (match == firsts.end()) firsts.push_back(item);
  }
  return firsts.size() < classes.size();
}

}  // namespace

std::optional<SymmetryGroup> find_symmetry_group(
    const CodeList& list, const std::function<bool(std::span<const CodeId>)>& keeps_game) {
  // A key of the memo holds a relabelled code as a number of 56 bits.
  if (list.codes.empty() || list.length * std::log2(list.alphabet.size()) >= 56) return std::nullopt;
  std::vector<CodeId> images;
  const auto holds = [&](const auto& swap) {
    images.clear();
    for (const Code& code : list.codes) {
      Code image = code;
      swap(image);
      const std::optional<CodeId> id = image == code ? images.size() : list.find(image);
      if (!id) return false;
      images.push_back(*id);
    }
    return keeps_game(images);
  };
  // Only symbols that occur equally often can be swapped, which spares a list of real words nearly all
  // trials.
  std::array<std::size_t, kMaxSymbols> counts{};
  for (const Code& code : list.codes) {
    for (int i = 0; i < list.length; ++i) ++counts[code[i]];
  }

  SymmetryGroup group{.is_found = true};
  const bool moves_positions = sort_into_classes(
      std::span(group.position_class).first(list.length),
      [&](int a, int b) { return holds([=](Code& code) { std::swap(code[a], code[b]); }); });
  const bool moves_symbols =
      sort_into_classes(std::span(group.symbol_class).first(list.alphabet.size()), [&](int a, int b) {
        return counts[a] == counts[b] && holds([&](Code& code) {
                 for (int i = 0; i < list.length; ++i)
                   code[i] = code[i] == a ? b : code[i] == b ? a : code[i];
               });
      });
  return moves_positions || moves_symbols ? std::optional(group) : std::nullopt;
}

}  // namespace bullpen::engine
