// Chooses a solver. Of the two for games that the last move decides, the table is far faster for each
// position but computes a whole box of them; the graph visits only what can arise, and suits every game. Both
// give the same answers.
#include "piles/solve.hpp"

#include <fmt/format.h>

#include "io/strings.hpp"
#include "piles/pile_game.hpp"
#include "piles/solver/graph_solver.hpp"
#include "piles/solver/score_solver.hpp"
#include "piles/solver/survey.hpp"
#include "piles/solver/table_solver.hpp"
#include "runtime/errors.hpp"

namespace bullpen::piles {
namespace {

// Rough costs in nanoseconds. They decide only which solver goes first.
constexpr double kGraphMove = 120;
constexpr double kTableRowMove = 100;
constexpr double kTableCellMove = 1;
constexpr double kWorthATrial = 3e5;
constexpr double kMostTrialMoves = 2e6;

// A game too large for a table can be solved only if few of its positions arise, so it gets a short search.
constexpr std::uint64_t kSparsePositions = 1'000'000;

// The moves that the graph may try before the table takes over: a share of the table's own cost, which is
// larger when a horizon makes it likely that the graph finishes. 0 if it has no chance.
std::uint64_t trial_moves(const Survey& survey, const Goal& goal) {
  const double rows = survey.volume / static_cast<double>(survey.box.back().extent);
  const double table_cost = survey.branching * (rows * kTableRowMove + survey.volume / 2 * kTableCellMove);
  const double moves = std::min(table_cost / kGraphMove / (goal.horizon ? 2 : 32), kMostTrialMoves);
  const double least_moves =
      static_cast<double>(survey.starts) * survey.branching * static_cast<double>(goal.horizon.value_or(1));
  return table_cost < kWorthATrial || least_moves > moves ? 0 : static_cast<std::uint64_t>(moves);
}

// A game with no end in sight is given up early.
// One that seems to end within memory is bounded by that alone.
GraphLimits default_limits(const Survey& survey, const RunControl& control) {
  constexpr double kLeastBytesEach = 64;
  if (!survey.box.empty() && survey.volume * kLeastBytesEach < static_cast<double>(control.memory_bytes())) {
    constexpr double kMemoriesEach = 64;
    return {.positions = kDefaultMaxPositions + static_cast<std::uint64_t>(survey.volume * kMemoriesEach)};
  }
  const std::uint64_t positions = std::max(kDefaultMaxPositions, 8 * survey.starts);
  return {.positions = positions, .moves = 20 * positions};
}

}  // namespace

std::unique_ptr<Solution> solve(const Game& game, std::span<const Starts> starts, const Goal& goal,
                                const RunControl& control) {
  control.throw_if_stopped();
  for (const Starts& some : starts) {
    // An open range may have starts further on.
    if (std::ranges::none_of(some.ranges(), &Range::is_open)) some.require_any(control);
  }
  if (game.is_scoring()) return solve_scores(game, starts, goal, control);
  const auto* pile_game = dynamic_cast<const PileGame*>(&game);
  const Survey survey = pile_game != nullptr ? survey_game(*pile_game, starts, control) : Survey{};
  GraphLimits limits =
      goal.max_positions ? GraphLimits{.positions = *goal.max_positions} : default_limits(survey, control);

  if (goal.method != Goal::Method::graph && survey.suits_table && goal.longest_play <= kLongestTablePlay) {
    if (const std::uint64_t moves = goal.method == Goal::Method::automatic ? trial_moves(survey, goal) : 0) {
      if (auto solution = try_graph(game, starts, goal, {limits.positions, moves}, control)) return solution;
    }
    TableAttempt attempt = solve_in_table(*pile_game, survey.box, control);
    if (attempt.solution) return std::move(attempt.solution);
    if (attempt.too_large) {
      if (!goal.max_positions && !goal.horizon) limits.positions = kSparsePositions;
      limits.advice = fmt::format(
          "the game is too large for a table in {} of memory, so shrink it, or raise --memory or "
          "--max-positions",
          io::describe_bytes(control.memory_bytes()));
    }
  }
  if (goal.method == Goal::Method::table) throw Failure("this game does not fit a table");
  limits.starts = survey.starts;
  return solve_as_graph(game, starts, goal, limits, control);
}

std::unique_ptr<Solution> solve(const Game& game, const Position& start, const RunControl& control,
                                std::optional<std::uint64_t> max_positions) {
  if (start.size() != game.width())
    throw InputError("a position of this game has {} numbers, not {}", game.width(), start.size());
  const Starts starts(start);
  const Goal goal{
      .is_enough = [&](const Solution& so_far) { return so_far.outcome(start).winner != Winner::unknown; },
      .max_positions = max_positions};
  return solve(game, {&starts, 1}, goal, control);
}

}  // namespace bullpen::piles
