// One search from start to end, in five phases. It holds a best tree so far from the first phase on, and only
// ever states bounds that it has proved, so it can be stopped at any time.
#include "strategies/optimal/search.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/task_arena.h>
#include <cassert>

#include "runtime/errors.hpp"
#include "strategies/optimal/recursion/exact_search.hpp"
#include "strategies/optimal/recursion/tasks.hpp"
#include "strategies/optimal/supervisor.hpp"
#include "strategies/optimal/tuning.hpp"

namespace bullpen::strategies {
namespace {

using namespace optimal;

bool is_large(const engine::Game& game) { return game.secrets().size() >= tuning::kSecretsOfLargeGame; }

int widest_opening(const SearchSpace& space) {
  const engine::Game& game = space.game;
  if (is_known_to_be_quick(game)) return tuning::kOpeningWidth;
  if (!space.is_symmetric) return tuning::kWidestWithoutSymmetry;
  return is_large(game) ? tuning::kWidestInLargeGame : tuning::kOpeningWidth;
}

class Run {
 public:
  Run(Supervisor& supervisor, const SearchOptions& options)
      : supervisor_(supervisor),
        options_(options),
        space_(supervisor.space),
        checkpoint_(supervisor.checkpoint),
        exact_(space_, space_.goal()),
        below_(options.below ? std::clamp<Cost>(*options.below + space_.offset, 0, kImpossible)
                             : kImpossible),
        depth_(options.max_guesses.value_or(kUnlimited)) {
    root_ = space_.root(kUnlimited, allowed_);
    while (space_.total->size_bound(root_.size(), result_.worst_lower_bound) == kImpossible)
      ++result_.worst_lower_bound;
    lower_bound_ = space_.weighted ? space_.weighted->count(root_).cost : least_total_by_counting();
    supervisor.describe_progress = [this] { return describe_progress(); };
  }

  SearchResult run() {
    try {
      result_.status = solve();
    } catch (const Stopped&) {
      result_.stopped = true;
      result_.status = result_.tree ? SearchStatus::upper_bound : SearchStatus::unknown;
    }
    if (options_.below && result_.tree && space_.goal().cost_of(*result_.tree, root_) >= below_) {
      result_.tree.reset();
      if (result_.status == SearchStatus::upper_bound) result_.status = SearchStatus::unknown;
    }
    // A shard that found the game infeasible has nothing left to do, and the merge must not wait for it.
    if (options_.shard && !result_.stopped && !checkpoint_->has_report(*options_.shard))
      checkpoint_->add_report({*options_.shard});
    result_.nodes_by_process = supervisor_.finish();
    set_bounds();
    result_.nodes = space_.nodes;
    result_.techniques = space_.techniques;
    if (options_.afterwards) options_.afterwards(space_, result_);
    return std::move(result_);
  }

 private:
  Node root(int depth) const { return {root_.secrets, depth, root_.allowed, root_.forced}; }
  bool counts_fewest() const { return options_.objective == Objective::fewest_worst; }
  const Measure& objective() const { return counts_fewest() ? *space_.all_late : space_.goal(); }
  Cost least_total_by_counting() const { return space_.total->size_bound(root_.size(), kUnlimited); }
  bool after_shards() const { return checkpoint_ && checkpoint_->has_all_reports(); }
  // Whether the best tree so far is below `--below`. If it is not, improving on it is of no use: one search
  // with `below` as its limit gives the answer.
  bool has_wanted_tree() const { return best_ < below_; }
  int worst() const { return engine::summarize(*result_.tree).worst(); }

  SearchStatus solve() {
    if (space_.game.is_known(root_.secrets)) {
      result_.tree = engine::StrategyTree::known(space_.game.secrets());
      result_.worst_lower_bound = 0;
      depth_is_settled_ = true;
      return options_.width ? SearchStatus::upper_bound
             : below_ > 0   ? SearchStatus::optimal
                            : SearchStatus::infeasible;
    }

    // 1. A first tree, at once.
    result_.tree = checkpoint_ ? checkpoint_->start_tree() : options_.start_tree;
    const bool has_start = result_.tree.has_value();
    if (!has_start) try_narrow(*space_.total, 1, kUnlimited);

    // 2. Settle the number of guesses.
    if (result_.tree && worst() > depth_) result_.tree.reset();
    if (!result_.tree && !find_tree_within(depth_))
      return result_.worst_lower_bound > depth_ ? SearchStatus::infeasible : SearchStatus::unknown;
    if (settles_worst_case(options_.objective)) {
      while (find_tree_within(worst() - 1)) {
      }
      depth_ = worst();
    }
    const Measure& measure = objective();
    best_ = measure.cost_of(*result_.tree, root(depth_));
    raise_lower_bound();
    depth_is_settled_ = true;
    // The climb of the lower bound starts here. That must not depend on the checkpoint, or each resumed run
    // would start higher than the last, and take steps that cost ever more.
    first_lower_bound_ = checkpoint_ ? exact_.lower_bound(root(depth_), false) : lower_bound_.load();

    // 3. A near-optimal tree from a narrow search, which is the answer if a width is given.
    if (!has_start || !counts_fewest()) try_narrow(space_.goal(), 1, depth_);
    if (best_ == kImpossible) engine::refuse_large_cost();
    if (options_.width) {
      for (int width = tuning::kWideningFactor; width * 2 < *options_.width; width *= tuning::kWideningFactor)
        try_narrow(measure, width, depth_);
      try_narrow(measure, *options_.width, depth_);
      return SearchStatus::upper_bound;
    }
    // The widths depend on the game and on what they gain, not on the time, or the final tree would.
    const int widest = has_wanted_tree() ? widest_opening(space_) : 1;
    for (int width = tuning::kOpeningWidth; width <= widest; width *= 2) {
      if (!try_narrow(measure, width, depth_) && width > tuning::kOpeningWidth) break;
      if (is_large(space_.game)) climb(tuning::kStepsBetweenWidths);
    }
    Solver solver(space_, measure);
    if (options_.shard) {
      if (!checkpoint_->has_report(*options_.shard))
        checkpoint_->add_report(search_shard(solver, root(depth_), *result_.tree, *options_.shard));
      return SearchStatus::upper_bound;
    }

    // 4. Bounds well below that tree's total, which are cheap.
    // Many threads have time for that beside the exact search.
    const int steps = is_large(space_.game) ? tuning::kStepsInLargeGame : tuning::kSteps;
    if (!space_.has_many_threads) climb(steps);

    // 5. The exact search. Usually it improves the best tree from the leaves up. It goes from the root
    // instead if that tree is not below `--below`, or if shards have already settled the large sets.
    if (after_shards() || !has_wanted_tree()) {
      const Cost limit = std::min<Cost>(best_, below_);
      const Cost least = solver.solve(root(depth_), limit);
      if (least < limit) result_.tree = solver.best_tree(root(depth_), least);
      if (least < below_) return SearchStatus::optimal;
      raise_to(limit);
      return SearchStatus::infeasible;
    }
    space_.opener = space_.table.column_of(result_.tree->guess);
    run_tasks(space_.has_many_threads ? 2 : 1, [&](std::size_t task) {
      if (space_.has_many_threads && task == 0) return climb(steps);
      search_exactly(solver, root(depth_), *result_.tree, [&](Cost gain) { best_ -= gain; });
    });
    return SearchStatus::optimal;
  }

  // Returns whether it found a better tree.
  bool try_narrow(const Measure& measure, int width, int depth) {
    Solver narrow(space_, measure, width);
    const Cost limit = result_.tree ? measure.cost_of(*result_.tree, root(depth)) : kImpossible;
    const Cost cost = narrow.solve(root(depth), limit);
    if (cost >= limit) return false;
    result_.tree = narrow.best_tree(root(depth), cost);
    best_ = objective().cost_of(*result_.tree, root(depth));
    return true;
  }

  // Raises the lower bound by these steps of the way to the best total. Shards do not climb: they settle the
  // large sets for one limit only, and a search with another limit would have to repeat that work.
  void climb(int steps) {
    if (options_.shard || after_shards() || !has_wanted_tree() || counts_fewest() ||
        is_known_to_be_quick(space_.game))
      return;
    for (int step = 1; step <= steps; ++step) {
      const Cost wanted =
          first_lower_bound_ + (best_ - first_lower_bound_) * step * tuning::kPercentEachStep / 100;
      if (wanted > lower_bound_) raise_to(exact_.solve(root(depth_), wanted));
    }
  }

  // There is a tree within `guesses` exactly if, with one more guess allowed, no secret needs that last one.
  bool find_tree_within(int guesses) {
    if (guesses < result_.worst_lower_bound) return false;
    wanted_guesses_ = guesses;
    Solver solver(space_, *space_.late, options_.width);
    if (solver.solve(root(guesses + 1), 1) == 0) {
      result_.tree = solver.best_tree(root(guesses + 1), 0);
      return true;
    }
    if (!options_.width) result_.worst_lower_bound = guesses + 1;
    return false;
  }

  // The progress line calls this from the heartbeat. Without isolation, the thread could pick up a long task
  // of the search while it waits here, and no checkpoint would be saved until that task was done.
  void raise_lower_bound() {
    tbb::this_task_arena::isolate([this] { raise_to(exact_.lower_bound(root(depth_))); });
  }

  void raise_to(Cost bound) {
    for (Cost seen = lower_bound_; bound > seen && !lower_bound_.compare_exchange_weak(seen, bound);) {
    }
  }

  void set_bounds() {
    if (result_.status == SearchStatus::infeasible && !depth_is_settled_) return;
    const bool proved = result_.status == SearchStatus::optimal;
    if (counts_fewest() && !proved && depth_is_settled_ && result_.worst_lower_bound == depth_)
      result_.fewest_lower_bound = 1;
    // The parts of the first guesses were scanned at the start, so this second look is mostly quick.
    space_.take_last_look([&] {
      if (result_.fewest_lower_bound)
        result_.fewest_lower_bound =
            std::max<Cost>(1, Solver(space_, *space_.all_late).lower_bound(root(depth_)));
      if (result_.stopped && depth_is_settled_) raise_lower_bound();
    });
    if (proved && counts_fewest()) result_.fewest_lower_bound = engine::summarize(*result_.tree).at_worst();
    if (proved && !counts_fewest()) lower_bound_ = space_.goal().cost_of(*result_.tree, root_);
    assert(!result_.tree || counts_fewest() || !depth_is_settled_ ||
           lower_bound_ <= space_.goal().cost_of(*result_.tree, root_));
    result_.cost_lower_bound = lower_bound_ - space_.offset;
    result_.lower_bound = space_.game.costs_are_totals() ? lower_bound_.load() : least_total_by_counting();
  }

  std::string describe_progress() {
    const std::int64_t nodes = space_.nodes;
    const engine::Column column = space_.opener;
    std::string opener =
        column == SearchSpace::kNoOpener ? "" : ", opener " + space_.game.text(space_.table.guess_at(column));
    if (const std::int64_t waiting = space_.openers_waiting; waiting > 0)
      opener += fmt::format(" and up to {} more", waiting);
    if (!depth_is_settled_) {
      return wanted_guesses_ == 0 ? "looking for a first tree"
                                  : fmt::format("looking for a tree within {} guesses, {} nodes{}",
                                                wanted_guesses_.load(), nodes, opener);
    }
    if (counts_fewest())
      return fmt::format("best: {} secrets need {} guesses, {} nodes{}", best_.load(), depth_, nodes, opener);
    if (const double now = space_.control.elapsed_seconds(); now >= next_bound_seconds_) {
      raise_lower_bound();
      next_bound_seconds_ = now + 1 + 100 * (space_.control.elapsed_seconds() - now);
    }
    return fmt::format("best {} {}, lower bound {}, {} nodes{}",
                       space_.game.costs_are_totals() ? "total" : "cost", space_.cost_text(best_),
                       space_.cost_text(lower_bound_), nodes, opener);
  }

  Supervisor& supervisor_;
  const SearchOptions& options_;
  SearchSpace& space_;
  std::optional<Checkpoint>& checkpoint_;
  Solver exact_;
  const Cost below_;
  AllowedGuesses allowed_;
  Node root_;
  int depth_;
  Cost first_lower_bound_ = 0;
  SearchResult result_;

  // For progress.
  std::atomic<bool> depth_is_settled_{false};
  std::atomic<int> wanted_guesses_{0};
  std::atomic<Cost> best_{kImpossible};
  std::atomic<Cost> lower_bound_{0};
  double next_bound_seconds_ = 0.9;
};

}  // namespace

std::pair<int, std::int64_t> standing(const engine::StrategyTree& tree, Objective objective,
                                      const engine::Costs& costs) {
  const engine::TreeSummary summary = engine::summarize(tree);
  return {settles_worst_case(objective) ? summary.worst() : 0,
          objective == Objective::fewest_worst ? summary.at_worst() : engine::cost_of(tree, costs)};
}

const std::vector<std::string>& objective_names() {
  static const std::vector<std::string> names = {"total", "worst", "fewest-worst", "duel"};
  return names;
}

engine::ResponseTable table_for_search(const engine::Game& game, const RunControl& control) {
  try {
    return {game, control};
  } catch (const Stopped&) {
    return {game, 0, control};
  }
}

SearchResult search(const engine::ResponseTable& table, const SearchOptions& options,
                    const RunControl& control) {
  if (options.shard && (options.checkpoint.empty() || options.width)) {
    throw InputError(
        "--shard divides an exact search through files; add --checkpoint FILE, and leave out --width");
  }
  if (options.below && (options.shard || options.objective == Objective::fewest_worst))
    throw InputError(
        "--below limits the total of a whole search; leave out --shard and --objective fewest-worst");
  if (options.objective == Objective::fewest_worst && !table.game().costs_are_totals()) {
    throw InputError(
        "--objective fewest-worst counts secrets, without --weights or --cost; for the weight that needs K "
        "guesses, "
        "give --max-guesses K --cost \"k >= K\"");
  }
  if (options.shard && options.team != nullptr)
    throw InputError(
        "the ranks share one whole search; leave out --shard, or run shards with bullpen itself");
  SearchResult result;
  Supervisor::run(table, options, control,
                  [&](Supervisor& supervisor) { result = Run(supervisor, options).run(); });
  return result;
}

}  // namespace bullpen::strategies
