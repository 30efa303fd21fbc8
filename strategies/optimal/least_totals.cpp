#include "strategies/optimal/least_totals.hpp"

#include "runtime/errors.hpp"
#include "strategies/optimal/recursion/exact_search.hpp"
#include "strategies/optimal/recursion/tasks.hpp"
#include "strategies/optimal/recursion/worker.hpp"

namespace bullpen::strategies {
namespace {

using namespace optimal;

// A position as a node of the search, with what that points to.
struct NodeOfState {
  NodeOfState(const SearchSpace& space, const engine::State& state)
      : secrets(space.as_searched(state.secrets())),
        node(space.node_at(state.played(), state.hard_mode(), secrets, kUnlimited, allowed)) {}
  NodeOfState(const NodeOfState&) = delete;
  NodeOfState& operator=(const NodeOfState&) = delete;

  const std::vector<engine::CodeId> secrets;
  AllowedGuesses allowed;
  const Node node;
};

Cost charge_at(const engine::State& state) {
  const engine::Costs& costs = state.game().costs();
  const std::int64_t weight = costs.weight_of(state.secrets());
  return costs.further({&weight, 1}, state.played());
}

// The pool always has a guess that wins or splits. So some strategy finds the secrets within as many guesses
// as there are secrets, and with the ending `named` that is to guess them in turn, in any order.
Cost cost_one_by_one(const engine::State& state) {
  const engine::Costs& costs = state.game().costs();
  std::vector<std::int64_t> distribution(state.secrets().size());
  if (state.game().rules().has_wins()) {
    std::ranges::transform(costs.heaviest_first(state.secrets()), distribution.begin(),
                           [&](engine::CodeId secret) { return costs.weight(secret); });
  } else {
    distribution.back() = costs.weight_of(state.secrets());
  }
  return costs.further(distribution, state.played());
}

std::optional<engine::CodeId> fixed_guess_at(const engine::State& state) {
  return state.played() == 0 ? state.game().first() : std::nullopt;
}

}  // namespace

struct LeastTotals::Search {
  SearchSpace space;
  Solver solver{space, space.goal()};
  std::optional<RunControl> grace;  // once the run is stopped

  // As in a whole search, narrow ones first find a good tree. Nothing if it is no better than `known`.
  std::optional<engine::StrategyTree> good_tree(const Node& node, Cost known) {
    std::optional<engine::StrategyTree> tree;
    const int widest = space.is_symmetric || node.size() < tuning::kLeastSecretsForWideOpening
                           ? tuning::kOpeningWidth
                           : tuning::kWidestWithoutSymmetry;
    for (int width = 1; width <= widest; width *= 2) {
      Solver narrow(space, space.goal(), width);
      const Cost cost = narrow.solve(node, known);
      if (cost >= known && width > tuning::kOpeningWidth) break;
      if (cost < known) tree = narrow.best_tree(node, known = cost);
    }
    return tree;
  }
};

void LeastTotals::run(const engine::Game& game, const RunControl& control,
                      const std::function<std::string()>& describe_progress,
                      const std::function<void(LeastTotals&)>& work) {
  const engine::ResponseTable table = table_for_search(game, control);
  search_within_memory(table, control, [&] {
    LeastTotals totals(table, control);
    if (describe_progress)
      totals.search_->space.set_periodic_work([&] { control.report_progress(describe_progress); });
    work(totals);
  });
}

LeastTotals::LeastTotals(const engine::ResponseTable& table, const RunControl& control)
    : search_(new Search{{table, {.families = false}, control, spare_bytes(table, control), Memory::kept}}) {}

LeastTotals::~LeastTotals() = default;

std::int64_t LeastTotals::least_total(const engine::State& state, std::int64_t known_total) {
  if (state.is_over()) return 0;
  if (const auto fixed = fixed_guess_at(state)) return least_total_after(state, *fixed);
  const NodeOfState own(search_->space, state);
  Solver& solver = search_->solver;
  const Bound known = Solver::Lease(solver)->cached().quick_bound(own.node, true, false);
  Cost least = known.cost;
  if (!known.exact()) {
    search_->space.heartbeat();
    std::optional<engine::StrategyTree> tree;
    if (own.node.size() >= tuning::kLeastSecretsForOpening) tree = search_->good_tree(own.node, known_total);
    if (tree) search_exactly(solver, own.node, *tree, [](Cost /*gain*/) {});
    least = tree ? solver.measure().cost_of(*tree, own.node)
                 : Solver::Lease(solver)->improve_on(own.node, known_total);
  }
  if (least >= kImpossible) engine::refuse_large_cost();
  return least;
}

std::int64_t LeastTotals::least_total_after(const engine::State& state, const engine::Guess& guess) {
  const std::vector<engine::State> parts = state.parts(guess);
  std::atomic<Cost> total = charge_at(state);
  const auto add_part = [&](std::size_t i) {
    if ((total += least_total(parts[i])) >= kImpossible) engine::refuse_large_cost();
  };
  if (state.secrets().size() < tuning::kLeastSecretsForThreads) {
    for (std::size_t i = 0; i < parts.size(); ++i) add_part(i);
  } else {
    run_tasks(parts.size(), add_part);
  }
  return total;
}

engine::CodeId LeastTotals::best_guess(const engine::State& state, std::int64_t least_total) {
  const NodeOfState own(search_->space, state);
  return search_->space.table.guess_at(search_->solver.best_guess(own.node, least_total));
}

Bounds LeastTotals::bounds(const engine::State& state) {
  if (state.is_over()) return {};
  if (const auto fixed = fixed_guess_at(state)) return bounds_after(state, *fixed);
  auto& [space, solver, grace] = *search_;
  if (!grace) {
    grace.emplace(RunControl::Settings{.seconds = tuning::kSecondsForLastBounds});
    space.heartbeat = [control = &*grace] { control->throw_if_stopped(); };
  }
  const NodeOfState own(space, state);
  const Bound known = Solver::Lease(solver)->cached().quick_bound(own.node, true, false);
  Bounds bounds{known.cost, known.exact() ? known.cost : cost_one_by_one(state)};
  try {
    if (!bounds.is_exact() && !grace->stop_requested()) {
      bounds.upper = std::min(bounds.upper, Solver(space, space.goal(), 1).solve(own.node, bounds.upper));
      bounds.lower = std::max(bounds.lower, Solver::Lease(solver)->cached().quick_bound(own.node).cost);
    }
  } catch (const Stopped&) {
    // The bounds so far stand.
  }
  return bounds;
}

Bounds LeastTotals::bounds_after(const engine::State& state, const engine::Guess& guess) {
  Bounds sum{charge_at(state), charge_at(state)};
  for (const engine::State& part : state.parts(guess)) {
    const Bounds own = bounds(part);
    sum = {std::min(sum.lower + own.lower, kImpossible), std::min(sum.upper + own.upper, kImpossible)};
  }
  return sum;
}

Bounds regret_within(Bounds after, Bounds least, bool is_legal) {
  const std::int64_t lower = after.lower - least.upper;
  return {is_legal ? std::max<std::int64_t>(lower, 0) : lower, after.upper - least.lower};
}

}  // namespace bullpen::strategies
