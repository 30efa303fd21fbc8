// One search from start to end, in four phases. It holds a best tree so far from the first phase on, and only
// ever states bounds that it has proved, so it can be stopped at any time.
#include "strategies/optimal/search.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/task_arena.h>

#include "runtime/errors.hpp"
#include "strategies/optimal/recursion/exact_search.hpp"
#include "strategies/optimal/resume/checkpoint.hpp"
#include "strategies/optimal/resume/shards.hpp"
#include "strategies/optimal/tuning.hpp"

namespace bullpen::strategies {
namespace {

using namespace optimal;

class Run {
 public:
  Run(const engine::ResponseTable& table, const SearchOptions& options, const RunControl& control)
      : options_(options),
        // A proof, which is written afterwards, needs the other half.
        space_(table, options.pruning, control, spare_bytes(table, control) / (options.afterwards ? 2 : 1)),
        totals_(space_, *space_.total),
        depth_(options.max_guesses.value_or(kUnlimited)) {
    root_ = space_.node_after({}, space_.game.secrets(), kUnlimited, allowed_);
    while (space_.total->size_bound(root_.size(), result_.worst_lower_bound) == kImpossible)
      ++result_.worst_lower_bound;
    lower_bound_ = space_.total->size_bound(root_.size(), kUnlimited);
    space_.counts_techniques = options.count_techniques;
    if (!options.checkpoint.empty()) checkpoint_.emplace(options, space_);
    space_.heartbeat = [this] { beat(); };
  }

  SearchResult run() {
    try {
      result_.status = solve();
    } catch (const Stopped&) {
      result_.stopped = true;
      result_.status = result_.tree ? SearchStatus::upper_bound : SearchStatus::unknown;
    }
    // A shard that found the game infeasible has nothing left to do, and the merge must not wait for it.
    if (options_.shard && !result_.stopped && !checkpoint_->has_report(*options_.shard))
      checkpoint_->add_report({*options_.shard});
    if (checkpoint_) checkpoint_->save();
    set_bounds();
    result_.nodes = space_.nodes;
    result_.techniques = space_.techniques;
    if (options_.afterwards) options_.afterwards(space_, result_);
    return std::move(result_);
  }

 private:
  Node root(int depth) const { return {root_.secrets, depth, root_.allowed, root_.forced}; }
  int worst() const { return engine::summarize(*result_.tree).worst(); }

  SearchStatus solve() {
    // 1. A first tree, at once.
    try_narrow(*space_.total, 1, kUnlimited);

    // 2. Settle the number of guesses.
    if (result_.tree && worst() > depth_) result_.tree.reset();
    if (!result_.tree && !find_tree_within(depth_)) {
      return result_.worst_lower_bound > depth_ ? SearchStatus::infeasible : SearchStatus::unknown;
    }
    if (options_.objective != Objective::total) {
      while (find_tree_within(worst() - 1)) {
      }
      depth_ = worst();
    }
    raise_lower_bound();
    depth_is_settled_ = true;

    // 3. A near-optimal tree from a narrow search, which is the answer if a width is given.
    const Measure& measure = options_.objective == Objective::fewest_worst ? *space_.late : *space_.total;
    if (depth_ != kUnlimited) try_narrow(*space_.total, 1, depth_);
    if (options_.width) {
      for (int width = tuning::kWideningFactor; width * 2 < *options_.width; width *= tuning::kWideningFactor)
        try_narrow(measure, width, depth_);
      try_narrow(measure, *options_.width, depth_);
      return SearchStatus::upper_bound;
    }
    try_narrow(measure, tuning::kOpeningWidth, depth_);
    if (options_.shard) {
      Solver solver(space_, measure);
      if (!checkpoint_->has_report(*options_.shard))
        checkpoint_->add_report(search_shard(solver, root(depth_), *result_.tree, *options_.shard));
      return SearchStatus::upper_bound;
    }

    // 4. The exact search.
    Solver solver(space_, measure);
    best_ = measure.cost_of(*result_.tree, depth_);
    if (checkpoint_ && checkpoint_->has_all_reports()) {
      // The shards have settled the large sets, which a search from the leaves up would reach only after
      // redoing the small ones.
      if (const Cost least = solver.solve(root(depth_), best_); least < best_)
        result_.tree = solver.best_tree(root(depth_), least);
      return SearchStatus::optimal;
    }
    search_exactly(solver, root(depth_), *result_.tree, [&](Cost gain) { best_ -= gain; });
    return SearchStatus::optimal;
  }

  void try_narrow(const Measure& measure, int width, int depth) {
    Solver narrow(space_, measure, width);
    const Cost limit = result_.tree ? measure.cost_of(*result_.tree, depth) : kImpossible;
    if (result_.tree) best_ = limit;
    const Cost cost = narrow.solve(root(depth), limit);
    if (cost >= limit) return;
    result_.tree = narrow.best_tree(root(depth), cost);
    best_ = cost;
  }

  // A tree needs `guesses` at most just if, with one more allowed, no secret is late.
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

  // Isolated, or a thread that waits here during its chores could take up a long task and stall all saving.
  void raise_lower_bound() {
    tbb::this_task_arena::isolate(
        [this] { lower_bound_ = std::max<Cost>(lower_bound_, totals_.lower_bound(root(depth_))); });
  }

  void set_bounds() {
    if (result_.status == SearchStatus::infeasible) return;
    const bool proved = result_.status == SearchStatus::optimal;
    const bool counts_fewest = options_.objective == Objective::fewest_worst;
    if (counts_fewest && !proved && depth_is_settled_ && result_.worst_lower_bound == depth_)
      result_.fewest_lower_bound = 1;
    // The parts of the first guesses were scanned at the start, so this second look is mostly quick. After a
    // stop it has to be.
    const RunControl grace({.seconds = tuning::kSecondsForLastBound});
    space_.heartbeat = [&] {
      if (space_.control.stop_requested()) grace.throw_if_stopped();
    };
    try {
      if (result_.fewest_lower_bound)
        result_.fewest_lower_bound =
            std::max<Cost>(1, Solver(space_, *space_.late).lower_bound(root(depth_)));
      if (result_.stopped && depth_is_settled_) raise_lower_bound();
    } catch (const Stopped&) {
      // The earlier bounds stand.
    }
    space_.heartbeat = [] {};
    result_.lower_bound = lower_bound_;
    if (!proved) return;
    const engine::TreeSummary summary = engine::summarize(*result_.tree);
    if (counts_fewest) {
      result_.fewest_lower_bound = summary.distribution.back();
    } else {
      result_.lower_bound = summary.total();
    }
  }

  void beat() {
    space_.control.throw_if_stopped();
    // One thread at a time does the chores; the bound's own heartbeats come back here and pass by.
    if (busy_.exchange(true)) return;
    const std::unique_ptr<std::atomic<bool>, void (*)(std::atomic<bool>*)> release(
        &busy_, [](auto* flag) { *flag = false; });
    if (checkpoint_) checkpoint_->save_if_due();
    space_.control.report_progress([this] { return describe_progress(); });
  }

  std::string describe_progress() {
    const std::int64_t nodes = space_.nodes;
    if (!depth_is_settled_) {
      return wanted_guesses_ == 0 ? "looking for a first tree"
                                  : fmt::format("looking for a tree within {} guesses, {} nodes",
                                                wanted_guesses_.load(), nodes);
    }
    if (options_.objective == Objective::fewest_worst) {
      return fmt::format("best: {} secrets need {} guesses, {} nodes", best_.load(), depth_, nodes);
    }
    if (const double now = space_.control.elapsed_seconds(); now >= next_bound_seconds_) {
      raise_lower_bound();
      next_bound_seconds_ = now + 1 + 100 * (space_.control.elapsed_seconds() - now);
    }
    return fmt::format("best total {}, lower bound {}, {} nodes", best_.load(), lower_bound_.load(), nodes);
  }

  const SearchOptions& options_;
  SearchSpace space_;
  Solver totals_;
  AllowedGuesses allowed_;
  Node root_;
  int depth_;
  std::optional<Checkpoint> checkpoint_;
  SearchResult result_;

  // For progress.
  std::atomic<bool> busy_{false};
  std::atomic<bool> depth_is_settled_{false};
  std::atomic<int> wanted_guesses_{0};
  std::atomic<Cost> best_{kImpossible};
  std::atomic<Cost> lower_bound_{0};
  double next_bound_seconds_ = 0.9;
};

}  // namespace

const std::vector<std::string>& objective_names() {
  static const std::vector<std::string> names = {"total", "worst", "fewest-worst"};
  return names;
}

SearchResult search(const engine::ResponseTable& table, const SearchOptions& options,
                    const RunControl& control) {
  if (options.shard && (options.checkpoint.empty() || options.width)) {
    throw InputError(
        "--shard divides an exact search through files; add --checkpoint FILE, and leave out --width");
  }
  SearchResult result;
  search_within_memory(table, control, [&] { result = Run(table, options, control).run(); });
  return result;
}

}  // namespace bullpen::strategies
