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
  // force a win within this many plies. A scoring game has no such length, and −1 here.
  std::int32_t plies = -1;

  // Nothing unless somebody wins, in a game that has lengths.
  std::optional<std::int32_t> length() const {
    return winner < Winner::draw && plies >= 0 ? std::optional(plies) : std::nullopt;
  }
  bool operator==(const Outcome&) const = default;
};

inline Winner winner_by_lead(std::int64_t lead) {
  return lead > 0 ? Winner::first : lead < 0 ? Winner::second : Winner::draw;
}

// Who wins where the players have different moves: the previous player, Left (who is called first), Right, or
// the next player. Its bits say whether Left wins by starting, and whether Right does.
enum class OutcomeClass : std::uint8_t { previous, left, right, next };
inline constexpr const char* kClassNames[] = {"P", "L", "R", "N"};
inline const char* to_string(OutcomeClass which) { return kClassNames[static_cast<int>(which)]; }

// From who wins, counted from the mover, if Left starts and if Right does. Nothing unless both are decided.
inline std::optional<OutcomeClass> class_of(Winner left_starts, Winner right_starts) {
  if (left_starts >= Winner::draw || right_starts >= Winner::draw) return std::nullopt;
  return static_cast<OutcomeClass>((left_starts == Winner::first ? 1 : 0) +
                                   (right_starts == Winner::first ? 2 : 0));
}

// A move, with how the game stands after it.
struct Option {
  Position to;
  std::vector<Move> moves;  // all that lead there
  Outcome outcome;          // there, so its first player is the mover's opponent
};

// What is known of the positions that can arise from the starts.
// It refers to its game, which must outlive it.
class Solution {
 public:
  explicit Solution(const Game& game) : game_(game) {}
  virtual ~Solution() = default;

  const Game& game() const { return game_; }

  Outcome outcome(PositionView position) const;
  // The same for some lanes of strips, in which the game has not ended.
  virtual void outcomes(std::span<const expression::Strip> position, std::int64_t first_lane,
                        std::span<Outcome> results) const;
  // The outcomes of all the starts, some lanes of a run at a time, until `visit` returns false.
  using VisitOutcomes =
      std::function<bool(const StartRun&, std::int64_t first_lane, std::span<const Outcome>)>;
  void for_each_outcome(const Starts& starts, const RunControl& control, const VisitOutcomes& visit) const;
  // Whether some play, mistakes included, ends after exactly `plies` with a win for the last mover; nothing
  // if that is unknown. It fills a cache, so one thread asks at a time.
  std::optional<bool> has_play(PositionView position, std::int64_t plies, const RunControl& control) const;
  // In a scoring game, the lead of the player to move. Nothing if that is unknown.
  virtual std::optional<std::int64_t> score(PositionView /*position*/) const { return std::nullopt; }
  // For for_each_solved_start: an option for each winning move of up to 1024 starts, in the order of the
  // rules. Nothing if it has no quicker way than one start at a time.
  virtual std::optional<std::vector<std::vector<Option>>> winning_moves_at_once(
      std::span<const expression::Strip> /*position*/, int /*lanes*/, const RunControl& /*control*/) const {
    return std::nullopt;
  }

  // The positions that were looked at.
  virtual std::uint64_t size() const = 0;
  // The limit or signal that left positions unknown, if one did.
  const std::optional<Stopped>& stop() const { return stop_; }

 protected:
  // For positions that have not ended.
  virtual Outcome live_outcome(PositionView position) const = 0;
  virtual std::optional<bool> live_has_play(PositionView position, std::int64_t plies,
                                            const RunControl& control) const = 0;

  std::optional<Stopped> stop_;

 private:
  const Game& game_;
};

// One for each position that a move leads to, in the order of the rules; none once the game has ended.
std::vector<Option> options(const Solution& solution, PositionView from);

// The quickest win, or else a draw or what is not known, or else the slowest loss. There must be some.
const Option& best_option(const std::vector<Option>& choices);

// Those that keep a win, sorted, one for each position that players can tell apart.
// Nothing if some are unknown.
using WinningMoves = std::optional<std::vector<Option>>;
WinningMoves winning_moves(const Solution& solution, PositionView from);
// Likewise in a scoring game, those that keep the best lead.
WinningMoves best_moves(const Solution& solution, PositionView from);

// Calls visit(start, outcome, its winning moves) in the order of the starts' positions; with `only`, for
// those that have this winner. Throws Stopped.
void for_each_solved_start(const Solution& solution, const Starts& starts, std::optional<Winner> only,
                           const RunControl& control,
                           const std::function<void(Position, Outcome, WinningMoves)>& visit);

// Of a start of a pile game whose players have different moves, solved with either to move.
std::pair<Winner, Winner> winners_by_starter(const Solution& solution, PositionView start);
std::optional<OutcomeClass> class_of(const Solution& solution, PositionView start);

}  // namespace bullpen::piles
