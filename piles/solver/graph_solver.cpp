// The search goes out a ply at a time, so it can stop at any depth D. A position first met at depth d then
// has every play of up to D - d plies inside the graph: a win within that many is found, with its true
// length, and none is invented, since only known ends are propagated. Anything longer counts as unknown.
// Once no position is new the graph is whole, and what nobody wins is a draw.
#include "piles/solver/graph_solver.hpp"

#include <fmt/format.h>

#include "io/strings.hpp"
#include "piles/memory_stop.hpp"
#include "piles/solver/move_graph.hpp"
#include "piles/solver/position_set.hpp"
#include "runtime/errors.hpp"

namespace bullpen::piles {
namespace {

constexpr std::uint32_t kFirst = MoveGraph::kFirstPosition;
constexpr std::uint64_t kFirstLook = 20'000;            // positions, before the goal is first asked
constexpr std::uint64_t kMostNumbered = 2'000'000'000;  // positions or moves, in 32 bits

class GraphSolver final : public Solution {
 public:
  explicit GraphSolver(const Game& game) : Solution(game), positions_(game.width()) {}

  std::uint64_t size() const override { return positions_.size(); }

  // Returns the limit that ended the search, if one did. Throws Stopped for the clock or a signal.
  std::optional<Stopped> search(std::span<const Starts> starts, const Goal& goal, const GraphLimits& limits,
                                const RunControl& control) {
    if (auto limit = add_starts(starts, limits, control)) return limit;
    for (std::uint64_t next_look = kFirstLook + size();;) {
      layer_ends_.push_back(positions_.size() + kFirst);
      if (graph_.expanded() == layer_ends_.back() || (goal.horizon && depth() >= *goal.horizon)) break;
      if (goal.is_enough && size() >= next_look) {
        analyse(control);
        if (goal.is_enough(*this)) return {};
        next_look = 4 * size();
      }
      if (auto limit = expand_layer(limits, control)) return limit;
    }
    analyse(control);
    return {};
  }

  // Solves what lies within the last whole layer.
  void analyse(const RunControl& control) {
    if (layer_ends_.empty() || depth() == solved_depth_) return;
    const std::uint32_t expanded = depth() == 0 ? kFirst : layer_ends_[depth() - 1];
    std::vector<Outcome> outcomes(layer_ends_.back());
    outcomes[MoveGraph::kLastMoverWon] = {Winner::second, 0};
    outcomes[MoveGraph::kLastMoverLost] = {Winner::first, 0};
    for (std::uint32_t node = kFirst; node < outcomes.size(); ++node) {
      if (node % 4096 == 0) control.throw_if_stopped();
      const bool is_stuck =
          node < expanded ? graph_.moves(node).empty() : !game().can_move(positions_[node - kFirst]);
      if (is_stuck) outcomes[node] = {game().is_misere() ? Winner::first : Winner::second, 0};
    }
    propagate_outcomes(graph_, expanded, outcomes, control);
    outcomes_ = std::move(outcomes);
    plays_.clear();
    solved_depth_ = depth();
    solved_expanded_ = expanded;
  }

  void note_stop(std::optional<Stopped> stop) { stop_ = std::move(stop); }

 private:
  std::int64_t depth() const { return std::ssize(layer_ends_) - 1; }
  bool is_whole() const { return solved_expanded_ == outcomes_.size(); }

  // With room for the arrays to double, and for the analysis.
  std::uint64_t bytes(std::uint64_t positions) const {
    return positions * (16 * game().width() + 60) + graph_.targets.size() * 12;
  }

  std::optional<Stopped> passed_limit(std::uint64_t positions, const GraphLimits& limits,
                                      const RunControl& control) const {
    const auto stop_at = [&](const std::string& limit, StopCause cause) {
      const std::string advice = fmt::format(
          "the game is too large or has no end, so bound it with 'legal', ask a bounded question such as "
          "first_wins(3), or raise {}",
          cause == StopCause::memory ? "--memory" : "--max-positions");
      return Stopped(
          fmt::format("stopped at the {}: {}", limit, limits.advice.empty() ? advice : limits.advice), cause);
    };
    if (bytes(positions) > control.memory_bytes())
      return stop_at("memory limit of " + io::describe_bytes(control.memory_bytes()), StopCause::memory);
    if (const auto most = std::min(limits.positions, kMostNumbered); positions > most)
      return stop_at(fmt::format("limit of {} positions", most), StopCause::positions);
    if (const auto most = std::min(limits.moves, kMostNumbered); graph_.targets.size() > most)
      return stop_at(fmt::format("limit of {} moves", most), StopCause::positions);
    return {};
  }

  std::optional<Stopped> add_starts(std::span<const Starts> starts, const GraphLimits& limits,
                                    const RunControl& control) {
    std::optional<Stopped> limit = passed_limit(limits.starts, limits, control);
    for (const Starts& some : starts) {
      if (!limit) some.for_each_position(control, [&](PositionView start) { node_for(start); });
    }
    return limit;
  }

  std::uint32_t node_for(PositionView position) {
    if (position.size() != game().width())
      throw InputError("a move gave a position whose size is not Game::width()");
    const Ending ending = game().ending(position);
    if (ending == Ending::none) return positions_.insert(position) + kFirst;
    return ending == Ending::last_mover_wins ? MoveGraph::kLastMoverWon : MoveGraph::kLastMoverLost;
  }

  std::optional<Stopped> expand_layer(const GraphLimits& limits, const RunControl& control) {
    while (graph_.expanded() < layer_ends_.back()) {
      moves_.clear();
      game().list_moves(positions_[graph_.expanded() - kFirst], moves_);
      for (std::size_t index = 0; index < moves_.size(); ++index)
        graph_.targets.push_back(node_for(moves_.to(index)));
      graph_.first_edge.push_back(static_cast<std::uint32_t>(graph_.targets.size()));
      if (graph_.targets.size() < next_check_ && size() <= limits.positions) continue;
      next_check_ = graph_.targets.size() + 1024;
      if (auto limit = passed_limit(size(), limits, control)) return limit;
      control.throw_if_stopped();
      control.report_progress(
          [&] { return fmt::format("{} positions, {} plies from the starts", size(), depth()); });
    }
    return {};
  }

  std::uint32_t solved_node(PositionView position) const {
    const std::uint32_t number = positions_.find(position);
    return number != PositionSet::kAbsent && number + kFirst < outcomes_.size() ? number + kFirst
                                                                                : PositionSet::kAbsent;
  }

  // How many plies from this node the last analysis saw.
  std::int32_t sight(std::uint32_t node) const {
    const auto layer = std::upper_bound(layer_ends_.begin(), layer_ends_.end(), node) - layer_ends_.begin();
    return static_cast<std::int32_t>(solved_depth_ - layer);
  }

  Outcome live_outcome(PositionView position) const override {
    const std::uint32_t node = solved_node(position);
    if (node == PositionSet::kAbsent) return {};
    const Outcome found = outcomes_[node];
    if (is_whole()) return found.winner == Winner::unknown ? Outcome{Winner::draw, 0} : found;
    const std::int32_t seen = sight(node);
    return found.winner != Winner::unknown && found.plies <= seen ? found : Outcome{Winner::unknown, seen};
  }

  std::optional<bool> live_has_play(PositionView position, std::int64_t plies,
                                    const RunControl& control) const override {
    const std::uint32_t node = solved_node(position);
    if (node == PositionSet::kAbsent || (!is_whole() && plies > sight(node))) return std::nullopt;
    while (std::ssize(plays_) <= plies) {
      if (!plays_.empty() && plays_.back().empty()) return false;
      control.throw_if_stopped();
      if (bytes(size()) + plays_.size() * (outcomes_.size() / 8 + 128) > control.memory_bytes()) {
        throw memory_stop(
            control,
            "plays of {1} plies pass the memory limit of {0}; ask about a smaller k, or raise --memory",
            plies);
      }
      plays_.push_back(longer_plays());
    }
    return !plays_[plies].empty() && plays_[plies][node];
  }

  // The nodes with a play one ply longer than the last ones found; empty if there are none.
  std::vector<bool> longer_plays() const {
    std::vector<bool> found(outcomes_.size());
    bool any = false;
    for (std::uint32_t node = 0; node < (plays_.empty() ? outcomes_.size() : solved_expanded_); ++node) {
      bool has = plays_.empty() && outcomes_[node] == Outcome{Winner::second, 0};
      if (!plays_.empty()) {
        for (const std::uint32_t target : graph_.moves(node)) has = has || plays_.back()[target];
      }
      found[node] = has;
      any |= has;
    }
    return any ? found : std::vector<bool>();
  }

  PositionSet positions_;
  MoveGraph graph_;
  std::vector<std::uint32_t> layer_ends_;  // the node after the last one at each depth
  Moves moves_;
  std::size_t next_check_ = 0;

  // From the last analysis.
  std::vector<Outcome> outcomes_;
  std::int64_t solved_depth_ = -1;
  std::uint32_t solved_expanded_ = 0;
  mutable std::vector<std::vector<bool>> plays_;  // by plies, then by node
};

}  // namespace

std::unique_ptr<Solution> solve_as_graph(const Game& game, std::span<const Starts> starts, const Goal& goal,
                                         const GraphLimits& limits, const RunControl& control) {
  auto solver = std::make_unique<GraphSolver>(game);
  try {
    solver->note_stop(solver->search(starts, goal, limits, control));
    solver->analyse(control);
  } catch (const Stopped& stopped) {
    solver->note_stop(control.stop_or(stopped, fmt::format(" after {} positions", solver->size())));
  }
  if (solver->size() == 0 && solver->stop()) throw *solver->stop();
  return solver;
}

std::unique_ptr<Solution> try_graph(const Game& game, std::span<const Starts> starts, const Goal& goal,
                                    const GraphLimits& limits, const RunControl& control) {
  auto solver = std::make_unique<GraphSolver>(game);
  return solver->search(starts, goal, limits, control) ? nullptr : std::move(solver);
}

}  // namespace bullpen::piles
