#include "piles/solution.hpp"

#include <map>

namespace bullpen::piles {
namespace {

// From options of one move each.
std::vector<Option> distinct(const Game& game, std::vector<Option> found) {
  if (found.size() < 2) return found;
  const std::size_t shown = game.shown_width();
  const auto before = [&](const Option& a, const Option& b) {
    return is_before(PositionView(a.to).first(shown), PositionView(b.to).first(shown));
  };
  std::ranges::stable_sort(found, before);
  std::vector<Option> joined;
  for (Option& option : found) {
    if (joined.empty() || before(joined.back(), option)) {
      joined.push_back(std::move(option));
    } else {
      joined.back().moves.push_back(option.moves.front());
    }
  }
  return joined;
}

template <class IsWanted>
WinningMoves moves_that(const Solution& solution, PositionView from, IsWanted is_wanted) {
  std::vector<Option> found;
  Moves moves;
  solution.game().list_moves(from, moves);
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const PositionView to = moves.to(index);
    const Outcome after = solution.outcome(to);
    if (after.winner == Winner::unknown) return std::nullopt;
    if (is_wanted(moves.move(index), to, after))
      found.push_back({{to.begin(), to.end()}, {moves.move(index)}, after});
  }
  return distinct(solution.game(), std::move(found));
}

}  // namespace

std::string_view to_string(Winner winner) {
  constexpr std::string_view kNames[] = {"first", "second", "draw", "unknown"};
  return kNames[static_cast<int>(winner)];
}

Outcome Solution::outcome(PositionView position) const {
  const Ending ending = game_.ending(position);
  if (ending == Ending::none) return live_outcome(position);
  if (game_.is_scoring()) return {Winner::draw};
  return {ending == Ending::last_mover_wins ? Winner::second : Winner::first, 0};
}

void Solution::outcomes(std::span<const expression::Strip> position, std::int64_t first_lane,
                        std::span<Outcome> results) const {
  Position one(position.size());
  for (Outcome& result : results) {
    for (std::size_t index = 0; index < one.size(); ++index) one[index] = position[index].at(first_lane);
    result = live_outcome(one);
    ++first_lane;
  }
}

void Solution::for_each_outcome(const Starts& starts, const RunControl& control,
                                const VisitOutcomes& visit) const {
  constexpr std::int64_t kBatch = 256;
  std::vector<Outcome> batch(kBatch);
  std::uint64_t turn = 0;
  starts.for_each_run(control, [&](const StartRun& run) {
    for (std::int64_t lane = 0; lane < run.length; lane += kBatch) {
      if (++turn % 64 == 0) control.throw_if_stopped();
      const std::span<Outcome> some(batch.data(), std::min(kBatch, run.length - lane));
      outcomes(run.position, lane, some);
      if (!visit(run, lane, some)) return false;
    }
    return true;
  });
}

std::optional<bool> Solution::has_play(PositionView position, std::int64_t plies,
                                       const RunControl& control) const {
  const Ending ending = game_.ending(position);
  if (ending == Ending::none) return live_has_play(position, plies, control);
  return plies == 0 && ending == Ending::last_mover_wins;
}

std::vector<Option> options(const Solution& solution, PositionView from) {
  std::vector<Option> found;
  if (solution.game().ending(from) != Ending::none) return found;
  Moves moves;
  solution.game().list_moves(from, moves);
  std::map<Position, std::size_t> places;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const Position to(moves.to(index).begin(), moves.to(index).end());
    const auto [place, is_new] = places.emplace(to, found.size());
    if (is_new) found.push_back({to, {}, solution.outcome(to)});
    found[place->second].moves.push_back(moves.move(index));
  }
  return found;
}

const Option& best_option(const std::vector<Option>& choices) {
  return *std::ranges::min_element(choices, {}, [](const Option& option) {
    const auto [winner, plies] = option.outcome;
    return winner == Winner::second ? std::pair(0, plies)
                                    : std::pair(winner == Winner::first ? 2 : 1, -plies);
  });
}

WinningMoves winning_moves(const Solution& solution, PositionView from) {
  const Outcome outcome = solution.outcome(from);
  if (outcome.winner == Winner::unknown) return std::nullopt;
  if (outcome.winner != Winner::first || outcome.plies == 0) return std::vector<Option>();
  return moves_that(solution, from, [&](const Move& move, PositionView to, Outcome after) {
    return solution.game().is_scoring() ? move.score > solution.score(to) : after.winner == Winner::second;
  });
}

WinningMoves best_moves(const Solution& solution, PositionView from) {
  const std::optional<std::int64_t> lead = solution.score(from);
  if (!lead) return std::nullopt;
  return moves_that(solution, from, [&](const Move& move, PositionView to, Outcome /*after*/) {
    return move.score - solution.score(to).value() == *lead;
  });
}

void for_each_solved_start(const Solution& solution, const Starts& starts, std::optional<Winner> only,
                           const RunControl& control,
                           const std::function<void(Position, Outcome, WinningMoves)>& visit) {
  constexpr std::int64_t kBatch = 1024;
  constexpr int kFewestAtOnce = 4;
  std::vector<Outcome> outcomes;
  starts.for_each_run_in_order(control, [&](const StartRun& run) {
    for (std::int64_t first = 0; first < run.length; first += kBatch) {
      control.throw_if_stopped();
      const int lanes = static_cast<int>(std::min(kBatch, run.length - first));
      outcomes.resize(lanes);
      solution.outcomes(run.position, first, outcomes);
      std::vector<expression::Strip> position;
      for (const expression::Strip& number : run.position)
        position.push_back({number.at(first), number.step});
      auto moves = only.value_or(Winner::first) == Winner::first &&
                           std::ranges::count(outcomes, Winner::first, &Outcome::winner) >= kFewestAtOnce
                       ? solution.winning_moves_at_once(position, lanes, control)
                       : std::nullopt;
      for (int lane = 0; lane < lanes; ++lane) {
        if (only && outcomes[lane].winner != only) continue;
        if (!moves) control.throw_if_stopped();
        Position start = run.position_at(first + lane);
        WinningMoves own =
            moves ? distinct(solution.game(), std::move((*moves)[lane])) : winning_moves(solution, start);
        visit(std::move(start), outcomes[lane], std::move(own));
      }
    }
    return true;
  });
}

std::pair<Winner, Winner> winners_by_starter(const Solution& solution, PositionView start) {
  Position other(start.begin(), start.end());
  other.back() = kSecondToMove;
  return {solution.outcome(start).winner, solution.outcome(other).winner};
}

std::optional<OutcomeClass> class_of(const Solution& solution, PositionView start) {
  const auto [left_starts, right_starts] = winners_by_starter(solution, start);
  return class_of(left_starts, right_starts);
}

}  // namespace bullpen::piles
