#pragma once

#include <vector>

#include "engine/strategy.hpp"

namespace bullpen::strategies {

// What the strategies that rank nothing choose from, in a game without wins: the possible secrets that are
// guesses and split the rest, or if there are none, all guesses that do.
inline std::vector<engine::CodeId> plain_guesses(const engine::Position& position) {
  const engine::Game& game = position.game;
  std::vector<engine::CodeId> guesses;
  for (const engine::CodeId secret : position.secrets) {
    if (secret < game.guess_count() && game.splits(position.secrets, secret)) guesses.push_back(secret);
  }
  for (engine::CodeId guess = 0, end = guesses.empty() ? game.guess_count() : 0; guess < end; ++guess) {
    if (game.splits(position.secrets, guess)) guesses.push_back(guess);
  }
  return guesses;
}

}  // namespace bullpen::strategies
