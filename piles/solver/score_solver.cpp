#include "piles/solver/score_solver.hpp"

#include <fmt/format.h>

namespace bullpen::piles {
namespace {

class ScoreSolution final : public Solution {
 public:
  ScoreSolution(const Game& game, std::span<const Starts> starts, const Goal& goal, const RunControl& control)
      : Solution(game), solver_(game) {
    try {
      for (const Starts& some : starts) {
        some.for_each_position(control, [&](PositionView start) {
          solver_.value(start, control, goal.max_positions.value_or(UINT64_MAX));
        });
      }
    } catch (const Stopped& stopped) {
      stop_ = control.stop_or(stopped, fmt::format(" after {} positions", solver_.size()));
    }
  }

  std::uint64_t size() const override { return solver_.size(); }
  std::optional<std::int64_t> score(PositionView position) const override {
    return game().ending(position) != Ending::none ? 0 : solver_.known_value(position);
  }

 private:
  Outcome live_outcome(PositionView position) const override {
    const std::optional<std::int64_t> lead = solver_.known_value(position);
    return {!lead ? Winner::unknown : winner_by_lead(*lead)};
  }
  std::optional<bool> live_has_play(PositionView /*position*/, std::int64_t /*plies*/,
                                    const RunControl& /*control*/) const override {
    return std::nullopt;
  }

  ScoreSolver solver_;
};

}  // namespace

ScoreSolver::ScoreSolver(const Game& game)
    : AcyclicSolver(
          game, game.is_scoring() ? "scores" : "outcome classes",
          game.is_scoring() ? "make every play end, with 'end', 'legal' or 'when'" : "use 'pile solve'") {}

std::int64_t ScoreSolver::evaluate(PositionView position) {
  const Ending ending = game_.ending(position);
  moves_.clear();
  if (ending == Ending::none) game_.list_moves(position, moves_);
  if (moves_.size() == 0) {
    if (game_.is_scoring()) return 0;
    return (ending == Ending::none ? game_.is_misere() : ending == Ending::last_mover_loses) ? 1 : -1;
  }
  std::int64_t best = INT64_MIN;
  for (std::size_t i = 0; i < moves_.size(); ++i) {
    std::int64_t lead = 0;
    if (__builtin_sub_overflow(moves_.move(i).score, option(moves_.to(i)), &lead))
      throw InputError("overflow: the lead after a move to {} does not fit in 64 bits",
                       game_.position_text(moves_.to(i)));
    best = std::max(best, lead);
  }
  return best;
}

std::unique_ptr<Solution> solve_scores(const Game& game, std::span<const Starts> starts, const Goal& goal,
                                       const RunControl& control) {
  return std::make_unique<ScoreSolution>(game, starts, goal, control);
}

}  // namespace bullpen::piles
