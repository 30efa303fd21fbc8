// The search's own trial of a guess, against the K-th best total instead of the best. That limit always comes
// from K trees that exist, and a guess is dropped only if it is strictly worse, so it is in no row and ties
// with none.
#include "strategies/optimal/ranking.hpp"

#include <fmt/format.h>

#include <set>

#include "engine/symmetry/relabeller.hpp"
#include "runtime/errors.hpp"
#include "strategies/optimal/recursion/tasks.hpp"
#include "strategies/optimal/recursion/worker.hpp"
#include "strategies/optimal/resume/checkpoint.hpp"
#include "strategies/optimal/team/exchange.hpp"

namespace bullpen::strategies {
namespace {

using namespace optimal;
using engine::CodeId;

// Guesses that are alike by symmetry.
struct Class {
  CodeId first;
  std::int64_t size = 0;
  std::int64_t promise = std::numeric_limits<std::int64_t>::max();  // as a Candidate's rank
  Cost lower = 0;
  Cost upper = kImpossible;
  bool is_asked = false;    // it gets a row, whatever its total
  bool is_settled = false;  // its total is known, or is above the limit

  bool is_exact() const { return lower >= upper; }
};

class Ranker {
 public:
  Ranker(const engine::ResponseTable& table, const RankOptions& options, const RunControl& control)
      : options_(options),
        space_(table, useful_pruning(options.search), control, spare_bytes(table, control)),
        exact_(space_, space_.goal()),
        root_(space_.node_after({}, space_.all_secrets, options.search.max_guesses.value_or(kUnlimited),
                                allowed_)),
        top_(options.guesses.empty() ? options.top : 1) {
    if (!options.search.checkpoint.empty()) checkpoint_.emplace(options.search, space_);
    if (options.search.team != nullptr) exchange_.emplace(options.search, space_);
    space_.set_chores([this] {
      if (checkpoint_) checkpoint_->save_if_due();
      space_.control.report_progress([this] { return describe_progress(); });
    });
  }

  Ranking run() {
    bool stopped = false;
    try {
      find_classes();
      list_work();
      find_first_trees();
      settle_all();
    } catch (const Stopped&) {
      if (work_.empty()) throw;
      stopped = true;
    }
    const auto nodes_by_rank = exchange_ ? exchange_->call_roll() : std::vector<std::int64_t>();
    if (checkpoint_) checkpoint_->save();
    Ranking ranking = result(stopped);
    ranking.nodes_by_rank = nodes_by_rank;
    return ranking;
  }

 private:
  static constexpr std::uint32_t kNotAllowed = ~std::uint32_t{0};

  void find_classes() {
    const engine::Game& game = space_.game;
    engine::Symmetry symmetry;
    engine::Relabeller relabeller(game, space_.heartbeat);
    if (relabeller.enabled() && space_.pruning.symmetry) relabeller.find_symmetry(root_.secrets, symmetry);
    const Cost floor = space_.goal().count(root_).cost;
    class_of_.assign(game.codes().size(), kNotAllowed);
    for (CodeId guess = 0; guess < class_of_.size(); ++guess) {
      if (guess % 1024 == 0) space_.heartbeat();
      if (!game.objection(guess, {}).empty()) continue;
      const auto alike = symmetry.trivial() ? std::nullopt : symmetry.earlier_alike(game.codes()[guess]);
      class_of_[guess] = alike ? class_of_[game.find(*alike).value()] : classes_.size();
      if (!alike) classes_.push_back({.first = guess, .lower = floor});
      ++classes_[class_of_[guess]].size;
    }
    for (const CodeId guess : options_.guesses) classes_.at(class_of_.at(guess)).is_asked = true;
  }

  // A guess that the search does not list tells nothing, or cannot finish in time. It goes last.
  void list_work() {
    std::vector<Candidate> candidates;
    Solver::Lease(exact_)->list_all_guesses(root_, kImpossible, candidates);
    for (const Candidate& candidate : candidates) {
      Class& own = classes_[class_of_[space_.table.guess_at(candidate.guess)]];
      own.promise = candidate.rank;
      own.lower = std::max<Cost>(own.lower, candidate.bound);
    }
    const bool wants_all = options_.guesses.empty() || is_quick_to_solve(space_.game);
    for (Class& own : classes_) {
      if (wants_all || own.is_asked) work_.push_back(&own);
    }
    sort_work();
  }

  void sort_work() {
    std::ranges::sort(work_, {}, [](const Class* own) {
      return std::tuple(!own->is_asked, own->upper, own->promise, own->first);
    });
  }

  void find_first_trees() {
    const std::size_t rows = std::min(work_.size(), options_.guesses.size() + std::min(top_, work_.size()));
    const std::size_t count = std::min(
        {work_.size(), tuning::kGuessesRankedNarrowly + 2 * rows, tuning::kMostGuessesRankedNarrowly});
    Solver narrow(space_, space_.goal(), tuning::kOpeningWidth);
    share_questions(narrow, root_,
                    {count,
                     [&](Worker& worker, std::size_t i) {
                       note_tree(*work_[i], worker.solve(opened_with(*work_[i]), kImpossible));
                     },
                     [&](std::size_t i) { return question_about(*work_[i], kImpossible); },
                     [&](const Question& tried) { note_tree(*work_[tried.task], tried.answer); }});
    sort_work();
  }

  Node opened_with(const Class& own, int spare_guesses = 0) const {
    return {root_.secrets, root_.depth + spare_guesses, root_.allowed, space_.table.column_of(own.first)};
  }

  // Also lowers the limit, to one more than the K-th best total.
  void note_tree(Class& own, Cost total) {
    if (total >= own.upper) return;
    const std::lock_guard lock(mutex_);
    best_.erase({own.upper, own.first});
    own.upper = total;
    best_.insert({total, own.first});
    if (best_.size() > top_) best_.erase(std::prev(best_.end()));
    if (best_.size() == top_) limit_ = best_.rbegin()->first + 1;
  }

  // Without a limit on the total, counting the secrets that are late refutes far sooner.
  bool is_infeasible(const Class& own) {
    return root_.depth != kUnlimited && late_.solve(opened_with(own, 1), 1) > 0;
  }

  Question question_about(const Class& own, Cost limit) const {
    return {space_.table.column_of(own.first), std::nullopt, limit};
  }

  // A total that a tree reaches needs only to be shown the least, which is cheaper than finding it.
  Cost limit_for(const Class& own) const {
    return std::min(own.upper, own.is_asked ? kImpossible : limit_.load());
  }

  void settle(Worker& worker, Class& own) {
    const std::atomic<Cost> own_limit = limit_for(own);
    const std::atomic<Cost>& limit = own.is_asked || own.upper < limit_ ? own_limit : limit_;
    if (limit == kImpossible && is_infeasible(own)) {
      own.lower = kImpossible;
    } else {
      const Cost found =
          own.lower < limit ? worker.try_guess(root_, space_.table.column_of(own.first), limit) : own.lower;
      note_trial(own, found, limit);
    }
    note_settled(own);
  }

  void note_trial(Class& own, Cost found, Cost limit) {
    if (found < limit) note_tree(own, found);
    own.lower = std::min(kImpossible, std::max(own.lower, found));
    if (limit == kImpossible && own.lower == kImpossible) engine::refuse_large_cost();
  }

  void note_settled(Class& own) {
    own.is_settled = true;
    ++settled_;
  }

  void settle_all() {
    const auto pose = [this](std::size_t i) {
      const Cost limit = limit_for(*work_[i]);
      const bool may_be_infeasible = limit == kImpossible && root_.depth != kUnlimited;
      return work_[i]->lower >= limit || may_be_infeasible ? std::nullopt
                                                           : std::optional(question_about(*work_[i], limit));
    };
    share_questions(exact_, root_,
                    {work_.size(), [this](Worker& worker, std::size_t i) { settle(worker, *work_[i]); }, pose,
                     [this](const Question& tried) {
                       note_trial(*work_[tried.task], tried.answer, tried.limit);
                       note_settled(*work_[tried.task]);
                     }});
  }

  std::string describe_progress() {
    const std::lock_guard lock(mutex_);
    return fmt::format("{} of {} guesses settled, {}{} nodes", settled_.load(), work_.size(),
                       best_.empty() ? ""
                                     : fmt::format("best {} {}, ", space_.weighted ? "cost" : "total",
                                                   space_.cost_text(best_.begin()->first)),
                       space_.nodes.load());
  }

  // The rows as they stand, with the guesses that they show.
  std::vector<std::pair<Class*, CodeId>> choose_rows() {
    std::vector<std::pair<Class*, CodeId>> rows;
    for (const CodeId guess : std::set(options_.guesses.begin(), options_.guesses.end()))
      rows.emplace_back(&classes_[class_of_[guess]], guess);
    for (Class* own : work_) {
      const bool is_beaten = !own->is_exact() && own->lower >= limit_;
      if (options_.guesses.empty() && !is_beaten) rows.emplace_back(own, own->first);
    }
    std::ranges::sort(rows, {}, [](const auto& row) {
      const Class& own = *row.first;
      const bool is_untried = own.upper == kImpossible && !own.is_exact();
      return std::tuple(own.upper, own.lower == kImpossible, is_untried ? own.promise : 0, row.second);
    });
    rows.resize(std::min(rows.size(), options_.top));
    return rows;
  }

  // A cost does not tell the total, so each row's tree is built. After a stop, some stay unknown.
  void add_totals(Ranking& ranking) {
    space_.set_chores([] {});
    try {
      run_tasks(exact_, 0, ranking.rows.size(), [&](Worker& /*worker*/, std::size_t i) {
        RankRow& row = ranking.rows[i];
        const Class& own = classes_[class_of_[row.guess]];
        if (row.status == SearchStatus::optimal)
          row.total = engine::summarize(exact_.best_tree(opened_with(own), own.upper)).total();
      });
    } catch (const Stopped&) {
      ranking.stopped = true;
    }
  }

  Ranking result(bool stopped) {
    const auto rows = choose_rows();
    space_.take_last_look([&] {
      for (const auto& [own, guess] : rows) {
        if (!own->is_exact()) own->lower = std::max(own->lower, exact_.lower_bound(opened_with(*own)));
      }
    });
    const auto unless_impossible = [this](Cost cost) {
      return cost < kImpossible ? std::optional(cost - space_.lift) : std::nullopt;
    };
    Ranking ranking{.stopped = stopped, .nodes = space_.nodes};
    for (const auto& [own, guess] : rows) {
      const SearchStatus status = own->lower >= kImpossible  ? SearchStatus::infeasible
                                  : own->is_exact()          ? SearchStatus::optimal
                                  : own->upper < kImpossible ? SearchStatus::upper_bound
                                                             : SearchStatus::unknown;
      ranking.rows.push_back(
          {guess, own->size, status, unless_impossible(own->lower), unless_impossible(own->upper)});
      if (!space_.weighted && status == SearchStatus::optimal) ranking.rows.back().total = own->upper;
    }
    if (space_.weighted && !stopped) add_totals(ranking);
    for (const Class* own : work_) ranking.unsettled += own->is_settled || own->is_exact() ? 0 : own->size;

    const Cost best = best_.empty() ? kImpossible : best_.begin()->first;
    if (std::ranges::any_of(classes_, [&](const Class& own) { return own.lower < best; })) return ranking;
    ranking.best = unless_impossible(best);
    std::int64_t count = 0;
    for (const Class& own : classes_) {
      if (own.lower == best && !own.is_exact()) return ranking;
      count += ranking.best && own.upper == best ? own.size : 0;
    }
    ranking.best_count = count;
    return ranking;
  }

  const RankOptions& options_;
  SearchSpace space_;
  Solver exact_;
  Solver late_{space_, *space_.late};
  AllowedGuesses allowed_;
  const Node root_;
  const std::size_t top_;  // so many of the best totals set the limit
  std::optional<Checkpoint> checkpoint_;
  std::optional<Exchange> exchange_;
  std::vector<Class> classes_;
  std::vector<std::uint32_t> class_of_;  // by guess
  std::vector<Class*> work_;             // in the order of their trials
  std::atomic<std::size_t> settled_{0};
  std::atomic<Cost> limit_{kImpossible};
  std::mutex mutex_;  // for best_
  std::set<std::pair<Cost, CodeId>> best_;
};

}  // namespace

Ranking rank_guesses(const engine::ResponseTable& table, const RankOptions& options,
                     const RunControl& control) {
  if (table.game().first())
    throw InputError("--first leaves no guesses to rank; give it as --guess, or put it in --history");
  help_unless_leading(table, options.search, control);
  Ranking ranking;
  search_within_memory(table, control, [&] { ranking = Ranker(table, options, control).run(); });
  return ranking;
}

}  // namespace bullpen::strategies
