#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <random>
#include <string>
#include <unordered_map>
#include <vector>

#include "engine/game.hpp"

namespace bullpen::testing {

// The definition of the optimum, with no pruning at all: every allowed guess is tried at every position.
class ExhaustiveSearch {
 public:
  explicit ExhaustiveSearch(const engine::Game& game);

  // Nothing if no strategy wins within that many guesses.
  std::optional<std::int64_t> least_total(int max_guesses = 100);
  // The same by the game's weights and costs.
  std::optional<std::int64_t> least_cost(int max_guesses = 100);
  // That of these secrets alone, the guesses that were played included.
  std::int64_t least_cost_of(engine::Secrets secrets, const engine::HardMode& hard, int played);
  int least_worst();
  // The fewest secrets that need the least worst case.
  std::int64_t fewest_worst();

 private:
  enum class Goal { total, late, cost };

  // The positions that are solved under one set of hard mode's demands. Other pools have just one.
  struct Memo {
    engine::HardMode hard;
    std::unordered_map<std::uint64_t, std::int64_t> costs;
  };

  Memo& memo_of(const engine::HardMode& hard);
  Memo& stricter(const Memo& memo, engine::CodeId guess, engine::Reply reply);
  std::optional<std::int64_t> root_cost(int guesses, Goal goal);
  std::int64_t cost(std::uint32_t secrets, Memo& memo, int guesses, Goal goal, int played);
  bool is_known(std::uint32_t secrets) const;
  std::int64_t cost_of_win(std::uint32_t secret, int guesses_left, Goal goal, int played) const;

  const engine::Game& game_;
  // For each guess, its parts by ascending reply. Sets of secrets are bit masks.
  std::vector<std::vector<std::pair<engine::Reply, std::uint32_t>>> splits_;
  std::map<std::string, Memo> memos_;
};

// A game with at most `most_secrets` secrets left: numeric or of made-up words, with any feedback, history
// and first guess that go with the pool.
engine::Rules random_small_game(std::mt19937& random, engine::Pool pool, std::size_t most_secrets);

// A table of that size, with either ending. Some secrets may be alike or have no column, some guesses be no
// secrets, and the names be codes with a symmetry.
engine::Rules random_small_table(std::mt19937& random, std::size_t most_secrets);

// The four pools, in their order, and then these.
inline const std::vector<std::string> kKindsOfGame = {"legal", "any", "consistent", "hard", "known", "table"};
engine::Rules random_game_of_kind(std::mt19937& random, std::size_t kind, std::size_t most_secrets);

// Weights that are equal, alike by pattern or by one symbol, small, mostly 0 or far apart, and costs with
// steps of any height.
engine::Costs random_costs(std::mt19937& random, const engine::Game& game);

// For failure messages.
std::string describe(const engine::Rules& rules);

}  // namespace bullpen::testing
