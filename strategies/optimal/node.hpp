#pragma once

#include <optional>

#include "engine/game/code.hpp"
#include "strategies/optimal/allowed_guesses.hpp"
#include "strategies/optimal/cost_model.hpp"

namespace bullpen::strategies::optimal {

// A position of the search: all that its cost depends on.
struct Node {
  engine::Secrets secrets;
  int depth = kUnlimited;
  const AllowedGuesses* allowed = nullptr;  // in hard mode
  std::optional<engine::Column> forced;     // the game's fixed first guess, at the root

  std::size_t size() const { return secrets.size(); }
};

}  // namespace bullpen::strategies::optimal
