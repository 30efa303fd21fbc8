#include "strategies/contest/regret.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <mutex>

#include "runtime/errors.hpp"

namespace bullpen::strategies {
namespace {

using engine::StrategyTree;
using engine::Turn;

bool is_listed_before(const Mistake& a, const Mistake& b) {
  if (a.cost != b.cost) return a.cost > b.cost;
  // Equal replies lead to equal guesses, so the replies alone tell two positions of a tree apart.
  return std::lexicographical_compare(a.turns.begin(), a.turns.end(), b.turns.begin(), b.turns.end(),
                                      [](Turn x, Turn y) { return x.reply < y.reply; });
}

}  // namespace

struct RegretMeter::Findings {
  std::mutex mutex;
  std::vector<Mistake> mistakes;
};

RegretMeter::RegretMeter(const engine::ResponseTable& table, const StrategyTree* optimal,
                         const RunControl& control)
    : game_(table.game()), optimal_(optimal), control_(control), least_totals_(table, control) {}

Regret RegretMeter::measure(const StrategyTree& tree) {
  Findings findings;
  Regret regret;
  const engine::Costs& costs = game_.costs();
  engine::cost_of(tree, costs);  // refuses one that is too large
  try {
    regret.optimum = tree.is_known ? 0
                                   : least_total(tree, game_.secrets(), {}, findings) -
                                         costs.offset() * costs.weight_of(game_.secrets());
  } catch (const Stopped&) {
    // What was found so far is exact, and worth reporting.
  }
  regret.mistakes = std::move(findings.mistakes);
  std::ranges::sort(regret.mistakes, is_listed_before);
  return regret;
}

// Parts first: their least totals give the cost of the guess that was made,
// and the search only has to beat it.
std::int64_t RegretMeter::least_total(const StrategyTree& node, engine::Secrets secrets,
                                      const std::vector<Turn>& turns, Findings& findings) {
  control_.throw_if_stopped();
  if (node.is_known) return 0;
  const std::vector<engine::Part> parts = game_.split(secrets, node.guess);
  const engine::Costs& costs = game_.costs();
  const int played = static_cast<int>(turns.size());
  const std::int64_t weight = costs.weight_of(secrets);
  std::atomic<std::int64_t> sum = costs.further({&weight, 1}, played);
  const auto add_part = [&](std::size_t i) {
    if (parts[i].reply == engine::kWin) return;
    std::vector<Turn> longer = turns;
    longer.push_back({node.guess, parts[i].reply});
    sum += least_total(*node.branch(parts[i].reply), parts[i].secrets, longer, findings);
  };
  // Isolated, for a cancelled loop would return as if it had finished.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  tbb::parallel_for(std::size_t{0}, parts.size(), add_part, context);

  const std::int64_t after_guess = sum;
  // The first guess names one secret at most, so nothing beats the heaviest now and all others next. It may
  // make all known, though. A fixed guess is no decision.
  const std::int64_t heaviest =
      costs.weight(std::ranges::max(secrets, {}, [&](auto secret) { return costs.weight(secret); }));
  const std::int64_t at_once = game_.rules().ending == engine::Ending::known ? weight : heaviest;
  if (after_guess == costs.further(std::array{at_once, weight - at_once}, played) ||
      (turns.empty() && game_.first()))
    return after_guess;

  // Each subtree of an optimal tree is optimal.
  const StrategyTree* best = optimal_ != nullptr ? optimal_->follow(turns) : nullptr;
  const engine::State state(game_, secrets, turns);
  const std::int64_t least = best != nullptr
                                 ? costs.further(engine::summarize(*best, costs).distribution, played)
                                 : least_totals_.least_total(state, after_guess);
  if (least < after_guess) {
    const engine::CodeId better = best != nullptr ? best->guess : least_totals_.best_guess(state, least);
    const std::lock_guard lock(findings.mutex);
    findings.mistakes.push_back({turns, secrets.size(), node.guess, better, after_guess - least});
  }
  return least;
}

}  // namespace bullpen::strategies
