#include "strategies/optimal/resume/shards.hpp"

#include <cmath>
#include <deque>

#include "runtime/errors.hpp"
#include "strategies/optimal/recursion/tasks.hpp"
#include "strategies/optimal/recursion/worker.hpp"

namespace bullpen::strategies::optimal {
namespace {

struct Target {
  std::vector<engine::CodeId> secrets;
  AllowedGuesses allowed;
  Node node;
  Key key;
  Cost limit = 0;
  const engine::StrategyTree* tree = nullptr;  // the narrow tree from here, if it passes this way
  bool divided = false;                        // one of its guesses is left to the targets of its parts

  std::vector<Candidate> guesses;
};

// Nothing here reads the exact search's memo, so every shard draws up the same plan, resumed or not.
class Plan {
 public:
  Plan(Solver& solver, const Node& root, const engine::StrategyTree& tree, int shards)
      : solver_(solver), space_(solver.space()), greedy_(space_, solver.measure(), 1), worker_(solver) {
    const Cost reached = solver.measure().cost_of(tree, root);
    std::vector<Candidate> guesses = {{0, root.forced.value_or(0), 0}};
    if (!root.forced && root.size() > 2) worker_->list_guesses(root, reached + 1, guesses);
    const int many = std::max(tuning::kLeastRootGuessesForEachShard * shards, tuning::kLeastRootGuesses);
    if (!root.forced && (root.size() <= 2 || std::ssize(guesses) >= many)) {
      Target& whole = targets.emplace_back();
      whole.node = root;
      settle(whole, reached + 1);
      return;
    }
    const engine::Column own = space_.table.column_of(tree.guess);
    add_parts(root, own, &tree, reached);
    for (const Candidate& guess : guesses) {
      if (guess.guess != own) add_parts(root, guess.guess, nullptr, reached);
    }
    if (shards <= tuning::kMostShardsWithoutDividing) return;
    for (std::size_t i = 0, count = targets.size(); i < count; ++i) {
      if (targets[i].tree != nullptr && !targets[i].guesses.empty() &&
          targets[i].node.size() * tuning::kDividedOneIn >= root.size())
        divide(targets[i]);
    }
  }

  std::deque<Target> targets;

 private:
  // The tree's own parts are wanted exactly. Another guess only has to be refuted, so its parts' bounds need
  // add up to no more than the tree's cost. What their greedy costs exceed that by is a surplus, and each
  // part gets some of it as a discount: its limit is that much lower, and so cheaper to prove.
  void add_parts(const Node& root, engine::Column guess, const engine::StrategyTree* tree, Cost reached) {
    const engine::CodeId code = space_.table.guess_at(guess);
    const std::size_t first = targets.size();
    Cost surplus = solver_.measure().charge(root) - reached;
    double squares = 0;
    const auto square = [](const Target& target) {
      return static_cast<double>(target.node.size() * target.node.size());
    };
    for (engine::Part& part : space_.game.split(root.secrets, code)) {
      if (part.reply == engine::kWin) continue;
      Target& target = targets.emplace_back();
      target.tree = tree != nullptr ? tree->branch(part.reply) : nullptr;
      target.secrets = std::move(part.secrets);
      target.node = space_.child_of(root, {code, part.reply}, target.secrets, target.allowed);
      target.limit = tree != nullptr ? solver_.measure().cost_of(*tree->branch(part.reply), target.node)
                                     : std::min(kImpossible - 1, greedy_.solve(target.node, kImpossible));
      surplus += target.limit;
      squares += square(target);
    }
    // A greedy cost may be above the true one, and a limit above that cannot be proved. So the first of the
    // surplus goes to all parts alike, and only the rest favours the large ones, which are the dearest.
    const double spare = tree != nullptr ? 0 : static_cast<double>(std::max<Cost>(surplus, 0));
    const double even = std::min(spare, static_cast<double>(reached) / tuning::kGreedyErrorOneIn);
    const auto greedy_sum = static_cast<double>(std::max<Cost>(1, reached + surplus));
    for (std::size_t i = first; i < targets.size(); ++i) {
      Target& target = targets[i];
      const double discount =
          even * static_cast<double>(target.limit) / greedy_sum + (spare - even) * square(target) / squares;
      settle(target, target.limit + 1 - static_cast<Cost>(discount));
    }
  }

  void divide(Target& target) {
    const engine::Column own = space_.table.column_of(target.tree->guess);
    target.divided = true;
    std::erase_if(target.guesses, [&](const Candidate& guess) { return guess.guess == own; });
    add_parts(target.node, own, target.tree, target.limit - 1);
  }

  // Sets that the resumed search solves in no time are left without guesses, and so out of the results.
  void settle(Target& target, Cost limit) {
    target.limit = std::min(limit, solver_.measure().ceiling(target.node) + 1);
    if (target.node.size() <= 2 ||
        solver_.measure().size_bound(target.node.size(), target.node.depth) == kImpossible)
      return;
    target.key = worker_->cached().key_of(target.node);
    const auto covers = [&](const Target& other) {
      return !other.guesses.empty() && other.key == target.key && other.limit >= target.limit;
    };
    if (std::any_of(targets.begin(), targets.end(), covers)) return;
    worker_->list_guesses(target.node, target.limit, target.guesses);
    put_best_first(target.guesses, target.guesses.size());
  }

  Solver& solver_;
  SearchSpace& space_;
  Solver greedy_;
  Solver::Lease worker_;
};

struct Task {
  std::size_t target;
  engine::Column guess;
  double work;  // 0 for one of a set's many light guesses
};

// Work grows with about the cube of a set's size, and halves for every hundredth by which a guess looks worse
// than the best. Only exact arithmetic is used, so that machines of any kind agree.
double work_of(const Target& target, const Candidate& guess) {
  if (target.guesses.size() > tuning::kMostHeavyGuesses) return 0;
  const std::int64_t best = std::max<std::int64_t>(1, target.guesses.front().estimate);
  const std::int64_t tenths =
      std::min<std::int64_t>((std::int64_t{guess.estimate} - best) * 1000 / best, 200);
  const auto size = static_cast<double>(target.node.size());
  return std::ldexp(size * size * size * static_cast<double>(20 - tenths % 10),
                    -static_cast<int>(tenths / 10));
}

// The heaviest tasks first, each to the shard with the least so far; then the light ones, round and round.
std::vector<Task> deal_tasks(const std::deque<Target>& targets, ShardReport& report) {
  std::vector<Task> all;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    for (const Candidate& guess : targets[i].guesses)
      all.push_back({i, guess.guess, work_of(targets[i], guess)});
  }
  std::stable_sort(all.begin(), all.end(), [](const Task& a, const Task& b) { return a.work > b.work; });
  std::vector<double> loads(report.shard.count);
  std::vector<Task> own;
  std::int64_t dealt = 0;
  for (const Task& task : all) {
    const std::int64_t owner = task.work > 0 ? std::min_element(loads.begin(), loads.end()) - loads.begin()
                                             : dealt++ % report.shard.count;
    loads[owner] += task.work;
    report.plan = engine::mix(engine::mix(engine::mix(report.plan ^ task.target) ^ task.guess) ^ owner);
    if (owner == report.shard.index) own.push_back(task);
  }
  return own;
}

}  // namespace

ShardReport search_shard(Solver& solver, const Node& root, const engine::StrategyTree& tree, Shard shard) {
  const Plan plan(solver, root, tree, shard.count);
  ShardReport report{.shard = shard};
  const std::vector<Task> tasks = deal_tasks(plan.targets, report);
  std::vector<std::atomic<Cost>> limits(plan.targets.size());
  for (std::size_t i = 0; i < limits.size(); ++i) limits[i] = plan.targets[i].limit;
  run_tasks(solver, tasks.size(), [&](Worker& worker, std::size_t i) {
    std::atomic<Cost>& limit = limits[tasks[i].target];
    lower_to(limit, worker.try_guess(plan.targets[tasks[i].target].node, tasks[i].guess, limit));
  });

  for (std::size_t i = 0; i < limits.size(); ++i) {
    const Target& target = plan.targets[i];
    if (target.guesses.empty() || target.divided) continue;
    report.results.push_back({target.key, target.limit, limits[i],
                              static_cast<std::uint16_t>(std::min<std::size_t>(target.node.size(), 65535))});
  }
  return report;
}

std::vector<Memo::Entry> combine_reports(const std::vector<ShardReport>& reports) {
  std::vector<SetResult> least = reports.front().results;
  for (const ShardReport& report : reports) {
    const auto same_target = [](const SetResult& a, const SetResult& b) {
      return a.key == b.key && a.limit == b.limit;
    };
    if (report.plan != reports.front().plan ||
        !std::equal(least.begin(), least.end(), report.results.begin(), report.results.end(), same_target)) {
      throw InputError(
          "the shards divided the search in different ways; run them all with one build of bullpen");
    }
    for (std::size_t i = 0; i < least.size(); ++i)
      least[i].cost = std::min(least[i].cost, report.results[i].cost);
  }
  std::vector<Memo::Entry> entries;
  for (const SetResult& result : least) {
    entries.push_back({result.key, result.cost, result.secrets,
                       result.cost < result.limit ? Stage::exact : Stage::searched});
  }
  return entries;
}

}  // namespace bullpen::strategies::optimal
