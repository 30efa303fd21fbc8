#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/game.hpp"
#include "engine/strategy_tree.hpp"
#include "runtime/run_control.hpp"

namespace bullpen::engine {

// The guesses with which a tree says that it finds one secret. The secret comes last, and with the ending
// `known` it is no guess.
struct Play {
  int line;
  std::vector<std::string> guesses;
  std::vector<std::string>
      replies;             // to the first guesses, in forms that state them; "" where one is not stated
  bool may_go_on = false;  // the file does not say whether the last guess can be the secret
};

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
