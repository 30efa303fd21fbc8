#include "strategies/optimal/least_totals.hpp"

#include "strategies/optimal/recursion/worker.hpp"

namespace bullpen::strategies {

using namespace optimal;

struct LeastTotals::State {
  SearchSpace space;
  Solver solver{space, space.goal()};
};

LeastTotals::LeastTotals(const engine::ResponseTable& table, const RunControl& control)
    : state_(new State{{table, {.families = false}, control, spare_bytes(table, control)}}) {}

LeastTotals::~LeastTotals() = default;

std::int64_t LeastTotals::least_total(engine::Secrets secrets, std::span<const engine::Turn> turns,
                                      std::int64_t known_total) {
  AllowedGuesses allowed;
  const std::vector<engine::CodeId> sorted = state_->space.as_searched(secrets);
  const Node node = state_->space.node_after(turns, sorted, kUnlimited, allowed);
  const Solver::Lease worker(state_->solver);
  return node.forced ? worker->solve(node, known_total + 1) : worker->improve_on(node, known_total);
}

engine::CodeId LeastTotals::best_guess(engine::Secrets secrets, std::span<const engine::Turn> turns,
                                       std::int64_t least_total) {
  AllowedGuesses allowed;
  const std::vector<engine::CodeId> sorted = state_->space.as_searched(secrets);
  const Node node = state_->space.node_after(turns, sorted, kUnlimited, allowed);
  return state_->space.table.guess_at(state_->solver.best_guess(node, least_total));
}

}  // namespace bullpen::strategies
