#pragma once

#include <map>
#include <random>
#include <set>
#include <string>
#include <tuple>

#include "expression/expression.hpp"
#include "piles/rules/rule_text.hpp"

namespace bullpen::testing {

// A depth-limited search written straight from the rule format. It shares only the scalar expression
// evaluator with the solver.
class PlainPileSearch {
 public:
  using Piles = std::vector<std::int64_t>;

  explicit PlainPileSearch(piles::RuleText text) : text_(std::move(text)) {}

  // Whether that player can force a win within so many plies.
  bool wins_within(const Piles& start, bool first_player, int plies) {
    return forces({start}, first_player, plies);
  }
  // Whether some play of exactly so many plies is won by its last mover.
  bool has_play(const Piles& start, int plies) { return reaches({start}, plies); }
  // The distinct piles one move away from which the second player needs exactly k moves.
  int moves_to_loss(const Piles& start, int k);

 private:
  struct State {
    Piles piles;
    int last = -1;
    int before_last = -1;
    std::set<int> spent;
    bool is_seconds_turn = false;
    auto operator<=>(const State&) const = default;
  };

  // `chosen` is k, or else i and j.
  std::int64_t value(const piles::Text& formula, Piles piles, std::int64_t x = 0, Piles chosen = {});
  std::vector<Piles> choices(const piles::MoveText& move, const Piles& piles, std::int64_t x);
  const std::vector<State>& successors(const State& state);
  std::optional<bool> player_to_move_has_won(const State& state);
  bool forces(const State& state, bool is_to_move, int plies);
  bool reaches(const State& state, int plies);

  piles::RuleText text_;
  std::map<std::string, expression::Expression> parsed_;
  std::map<State, std::vector<State>> successors_;
  std::map<std::tuple<State, bool, int>, bool> forces_;
  std::map<std::pair<State, int>, bool> reaches_;
};

enum class RandomGame { growing, shrinking, far_reaching, wild };

// A small rule file without questions. A far-reaching one has moves that take any amount, chosen numbers, and
// perhaps moves of one player. A wild one has cycles, memory and perhaps no end.
// `scale` is about the largest pile.
std::string random_rule_file(std::mt19937& random, RandomGame kind, int pile_count, int scale);

}  // namespace bullpen::testing
