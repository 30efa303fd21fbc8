#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "engine/state.hpp"
#include "runtime/run_control.hpp"

namespace bullpen::strategies {

// The clues leave only the secret, and no fewer of them would. None of them guesses it, and the game allows
// each after those before it.
struct Puzzle {
  std::vector<engine::Turn> clues;
  engine::CodeId secret;
};

// Draws different puzzles at random. They depend on the seed alone. It goes through the secrets in rounds, so
// it repeats one only after it has tried all the others.
class PuzzleMaker {
 public:
  // Throws InputError if the game has only one secret.
  PuzzleMaker(const engine::Game& game, std::optional<std::size_t> clue_count, std::uint64_t seed);

  // Throws Stopped, also if many tries give no new one.
  Puzzle next(const RunControl& control);

 private:
  std::size_t draw(std::size_t count);
  engine::CodeId draw_secret();
  std::optional<engine::State> after(const engine::State& state, engine::CodeId secret, engine::CodeId guess);
  bool add_clue(engine::State& state, Puzzle& puzzle, const RunControl& control);
  void drop_spare_clues(Puzzle& puzzle, const RunControl& control);
  std::optional<Puzzle> try_one(const RunControl& control);

  const engine::Game& game_;
  std::optional<std::size_t> clue_count_;
  std::uint64_t seed_;
  std::uint64_t draws_ = 0;
  std::vector<engine::CodeId> secrets_;  // those before `drawn_secrets_` have had their turn
  std::size_t drawn_secrets_ = 0;
  // Each clue is the strongest of 1 + so many guesses, or if this is negative the weakest. It moves so that
  // puzzles get the number of clues that is wanted.
  int bias_ = 0;
  std::uint64_t work_ = 0;  // replies that were scored for the present puzzle
  std::set<std::vector<engine::CodeId>> made_;
};

}  // namespace bullpen::strategies
