#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/game/game.hpp"
#include "engine/trees/formats/path_list.hpp"
#include "engine/trees/strategy_tree.hpp"

namespace bullpen::engine {

// Keeps the first 50, and counts the rest.
class Problems {
 public:
  void add(std::string problem);
  std::vector<std::string> take();

 private:
  std::vector<std::string> listed_;
  std::size_t unlisted_ = 0;
};

struct Verdict {
  std::optional<StrategyTree> tree;  // present only if there is no problem
  std::vector<std::string> problems;
};

// Replays every line with the plain scalar rule, and with no table, SIMD or search code. The lines are a
// strategy if each secret has one, every guess is allowed, and equal replies so far always lead to equal
// guesses. Problems call a play by `unit` and its number.
Verdict verify(const Game& game, const std::vector<Play>& plays, std::string_view unit = "line",
               const RunControl& control = {});

}  // namespace bullpen::engine
