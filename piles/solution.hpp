#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "expression/strips.hpp"
#include "piles/game.hpp"
#include "piles/starts.hpp"
#include "runtime/run_control.hpp"

namespace bullpen::piles {

// Who wins a position, "first" being the player whose turn it is there.
enum class Winner : std::uint8_t { first, second, draw, unknown };

std::string_view to_string(Winner winner);
inline Winner opponent(Winner side) { return side == Winner::first ? Winner::second : Winner::first; }

struct Outcome {
  Winner winner = Winner::unknown;
  // The length of the game when the winner hurries and the loser delays. With an unknown winner, nobody can
  // force a win within this many plies.
  std::int32_t plies = -1;

  bool operator==(const Outcome&) const = default;
};

// What is known of the positions that can arise from the starts.
// It refers to its game, which must outlive it.
class Solution {
 public:
  explicit Solution(const Game& game) : game_(game) {}
  virtual ~Solution() = default;

  const Game& game() const { return game_; }

  Outcome outcome(PositionView position) const;
  // The outcomes of all the starts, some lanes of a run at a time, until `visit` returns false.
  using VisitOutcomes =
      std::function<bool(const StartRun&, std::int64_t first_lane, std::span<const Outcome>)>;
  void for_each_outcome(const Starts& starts, const RunControl& control, const VisitOutcomes& visit) const;
  // Whether some play, mistakes included, ends after exactly `plies` with a win for the last mover; nothing
  // if that is unknown. It fills a cache, so one thread asks at a time.
  std::optional<bool> has_play(PositionView position, std::int64_t plies, const RunControl& control) const;

  // The positions that were looked at.
  virtual std::uint64_t size() const = 0;
  // The limit or signal that left positions unknown, if one did.
  const std::optional<Stopped>& stop() const { return stop_; }

 protected:
  // The same, for positions that have not ended.
  virtual void outcomes(std::span<const expression::Strip> position, std::int64_t first_lane,
                        std::span<Outcome> results) const;
  virtual Outcome live_outcome(PositionView position) const = 0;
  virtual std::optional<bool> live_has_play(PositionView position, std::int64_t plies,
                                            const RunControl& control) const = 0;

  std::optional<Stopped> stop_;

 private:
  const Game& game_;
};

// A move, with how the game stands after it.
struct Option {
  Position to;
  std::vector<Move> moves;  // all that lead there
  Outcome outcome;          // there, so its first player is the mover's opponent
};

// One for each position that a move leads to, in the order of the rules; none once the game has ended.
std::vector<Option> options(const Solution& solution, PositionView from);

// The quickest win, or else a draw or what is not known, or else the slowest loss. There must be some.
const Option& best_option(const std::vector<Option>& choices);

// Those that keep a win, sorted, one for each position that players can tell apart.
// Nothing if some are unknown.
std::optional<std::vector<Option>> winning_moves(const Solution& solution, PositionView from);

}  // namespace bullpen::piles
