#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "engine/game/code.hpp"

namespace bullpen::engine {

// A game's secrets and guesses as strings of symbols, by CodeId.
struct CodeList {
  int length = 0;
  std::u32string alphabet;
  std::vector<Code> codes;
  std::vector<CodeId> ascending;  // the ids in the order of their codes; none if that is their own order

  std::optional<CodeId> find(const Code& code) const {
    if (ascending.empty()) {
      const auto match = std::ranges::lower_bound(codes, code);
      return match != codes.end() && *match == code ? std::optional<CodeId>(match - codes.begin())
                                                    : std::nullopt;
    }
    const auto match = std::ranges::lower_bound(ascending, code, {}, [this](CodeId id) { return codes[id]; });
    return match != ascending.end() && codes[*match] == code ? std::optional(*match) : std::nullopt;
  }
};

}  // namespace bullpen::engine
