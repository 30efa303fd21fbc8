#include "piles/explore.hpp"

#include <map>

namespace bullpen::piles {
namespace {

// By Kahn's method: a position is taken once all that lead to it have been.
std::optional<std::int64_t> longest_path(const std::vector<std::vector<std::size_t>>& next) {
  std::vector<std::size_t> waiting_for(next.size());
  for (const auto& targets : next) {
    for (const std::size_t target : targets) ++waiting_for[target];
  }
  std::vector<std::size_t> order;
  for (std::size_t index = 0; index < next.size(); ++index) {
    if (waiting_for[index] == 0) order.push_back(index);
  }
  std::vector<std::int64_t> depths(next.size());
  for (std::size_t done = 0; done < order.size(); ++done) {
    for (const std::size_t target : next[order[done]]) {
      depths[target] = std::max(depths[target], depths[order[done]] + 1);
      if (--waiting_for[target] == 0) order.push_back(target);
    }
  }
  if (order.size() < next.size()) return std::nullopt;
  return depths.empty() ? 0 : std::ranges::max(depths);
}

}  // namespace

std::optional<Exploration> explore(const Game& game, std::span<const Starts> starts,
                                   std::size_t most_positions, const RunControl& control) {
  constexpr std::size_t kMovesEachPosition = 20;
  std::map<Position, std::size_t> numbers;
  std::vector<const Position*> positions;
  const auto number_of = [&](PositionView position) {
    const auto [entry, is_new] = numbers.try_emplace({position.begin(), position.end()}, positions.size());
    if (is_new) positions.push_back(&entry->first);
    return entry->second;
  };
  for (const Starts& some : starts) {
    if (std::ranges::any_of(some.ranges(), &Range::is_open)) return std::nullopt;
    some.for_each_run(control, [&](const StartRun& run) {
      for (std::int64_t lane = 0; lane < run.length && positions.size() <= most_positions; ++lane)
        number_of(run.position_at(lane));
      return positions.size() <= most_positions;
    });
  }
  Exploration found;
  std::vector<std::vector<std::size_t>> next;
  for (std::size_t move_count = 0; next.size() < positions.size();) {
    if (positions.size() > most_positions || move_count > kMovesEachPosition * most_positions)
      return std::nullopt;
    const Position& from = *positions[next.size()];
    std::vector<std::size_t>& targets = next.emplace_back();
    Moves moves;
    try {
      if (game.ending(from) != Ending::none) continue;
      game.list_moves(from, moves);
    } catch (const InputError&) {
      return std::nullopt;  // an overflow, in a game without end
    }
    found.has_stuck_player |= moves.size() == 0;
    move_count += moves.size();
    for (std::size_t i = 0; i < moves.size(); ++i) targets.push_back(number_of(moves.to(i)));
  }
  found.longest_play = longest_path(next);
  return found;
}

bool may_be_negative(const expression::Expression& formula) {
  return std::ranges::any_of(formula.nodes(), [](const expression::Node& node) {
    return node.operation == expression::Operation::subtract ||
           node.operation == expression::Operation::negate || node.value < 0;
  });
}

bool may_overdraw(const MoveRule& move) {
  return (move.each && may_be_negative(*move.each)) ||
         std::ranges::any_of(move.set, may_be_negative, &MoveRule::Assignment::value) ||
         (move.k && may_be_negative(move.k->least)) || !move.choose.empty();
}

bool may_be_stuck(const Rules& rules, std::span<const Starts> starts, const RunControl& control) {
  constexpr std::size_t kMostPositions = 5000;
  const auto is_always_legal = [&](const MoveRule& move) {
    return !rules.legal && !move.when && !move.k && move.choose.empty() && !move.once && move.split.empty() &&
           move.player == MoveRule::Player::either && (rules.is_signed || !may_overdraw(move));
  };
  // A ban on repeats takes one move away.
  if (std::ranges::count_if(rules.moves, is_always_legal) > (rules.no_repeat == NoRepeat::none ? 0 : 1))
    return false;
  if (starts.empty() || rules.is_partizan()) return true;
  const std::optional<Exploration> found = explore(PileGame(rules), starts, kMostPositions, control);
  return !found || found->has_stuck_player;
}

}  // namespace bullpen::piles
