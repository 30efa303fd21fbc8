#include "piles/solution.hpp"

#include <map>

namespace bullpen::piles {

std::string_view to_string(Winner winner) {
  constexpr std::string_view kNames[] = {"first", "second", "draw", "unknown"};
  return kNames[static_cast<int>(winner)];
}

Outcome Solution::outcome(PositionView position) const {
  const Ending ending = game_.ending(position);
  if (ending == Ending::none) return live_outcome(position);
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

std::optional<std::vector<Option>> winning_moves(const Solution& solution, PositionView from) {
  std::vector<Option> found;
  const Outcome outcome = solution.outcome(from);
  if (outcome.winner == Winner::unknown) return std::nullopt;
  if (outcome.winner != Winner::first || outcome.plies == 0) return found;
  Moves moves;
  solution.game().list_moves(from, moves);
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const PositionView to = moves.to(index);
    const Outcome after = solution.outcome(to);
    if (after.winner == Winner::unknown) return std::nullopt;
    if (after.winner == Winner::second) found.push_back({{to.begin(), to.end()}, {moves.move(index)}, after});
  }
  const std::size_t shown = solution.game().shown_width();
  const auto before = [&](const Option& a, const Option& b) {
    return is_before(PositionView(a.to).first(shown), PositionView(b.to).first(shown));
  };
  std::ranges::stable_sort(found, before);
  std::vector<Option> distinct;
  for (Option& option : found) {
    if (distinct.empty() || before(distinct.back(), option)) {
      distinct.push_back(std::move(option));
    } else {
      distinct.back().moves.push_back(option.moves.front());
    }
  }
  return distinct;
}

}  // namespace bullpen::piles
