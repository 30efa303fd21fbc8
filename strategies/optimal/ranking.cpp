// Each guess is tried as in the exact search, but against the K-th best total so far instead of the best.
// That limit always comes from K trees that exist, and a guess is dropped only if it is strictly worse. So a
// dropped guess belongs in no row, and ties with none.
#include "strategies/optimal/ranking.hpp"

#include <fmt/format.h>

#include <cassert>
#include <set>

#include "engine/symmetry/relabeller.hpp"
#include "runtime/errors.hpp"
#include "strategies/optimal/recursion/tasks.hpp"
#include "strategies/optimal/recursion/worker.hpp"
#include "strategies/optimal/supervisor.hpp"

namespace bullpen::strategies {
namespace {

using namespace optimal;
using engine::CodeId;

// Guesses that are alike by symmetry.
struct Class {
  CodeId first;
  std::int64_t size = 0;
  std::int64_t estimate = std::numeric_limits<std::int64_t>::max();  // as a Candidate's
  Cost lower = 0;
  Cost upper = kImpossible;
  bool is_asked = false;    // it gets a row, whatever its total
  bool is_settled = false;  // its total is known, or is above the limit

  bool is_exact() const { return lower >= upper; }
};

class Ranker {
 public:
  Ranker(Supervisor& supervisor, const RankOptions& options)
      : supervisor_(supervisor),
        options_(options),
        space_(supervisor.space),
        exact_(space_, space_.goal()),
        root_(space_.root(options.search.max_guesses.value_or(kUnlimited), allowed_)),
        top_(options.guesses.empty() ? options.top : 1) {
    supervisor.describe_progress = [this] { return describe_progress(); };
  }

  Ranking run() {
    bool stopped = false;
    try {
      find_classes();
      list_work();
      find_first_trees();
      share_questions(
          exact_, root_, work_.size(), [this](std::size_t i) { return pose(*work_[i]); },
          [this](const Question& tried) { take_answer(*work_[tried.task], tried); });
    } catch (const Stopped&) {
      if (work_.empty()) throw;
      stopped = true;
    }
    const std::vector<std::int64_t> nodes_by_process = supervisor_.finish();
    Ranking ranking = result(stopped);
    ranking.nodes_by_process = nodes_by_process;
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
    class_of_.assign(game.guess_count(), kNotAllowed);
    for (CodeId guess = 0; guess < class_of_.size(); ++guess) {
      if (guess % 1024 == 0) space_.heartbeat();
      if (!game.objection(guess, {}).empty()) continue;
      // A table's columns need not be in the order of their codes, so the way may lead through later guesses.
      CodeId known = guess;
      while (class_of_[known] == kNotAllowed && !symmetry.trivial()) {
        const std::optional<engine::Code> alike = symmetry.earlier_alike(game.codes()[known]);
        if (!alike) break;
        known = game.source().codes().find(*alike).value();
      }
      if (class_of_[known] == kNotAllowed) {
        class_of_[known] = classes_.size();
        classes_.push_back({.first = guess, .lower = floor});
      }
      class_of_[guess] = class_of_[known];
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
      own.estimate = candidate.estimate;
      own.lower = std::max<Cost>(own.lower, candidate.bound);
    }
    const bool wants_all = options_.guesses.empty() || options_.wants_best || is_quick_to_solve(space_.game);
    for (Class& own : classes_) {
      if (wants_all || own.is_asked) work_.push_back(&own);
    }
    sort_work();
  }

  void sort_work() {
    std::ranges::sort(work_, {}, [](const Class* own) {
      return std::tuple(!own->is_asked, own->upper, own->estimate, own->first);
    });
  }

  void find_first_trees() {
    const std::size_t rows = std::min(work_.size(), options_.guesses.size() + std::min(top_, work_.size()));
    const std::size_t count = std::min(
        {work_.size(), tuning::kGuessesRankedNarrowly + 2 * rows, tuning::kMostGuessesRankedNarrowly});
    Solver narrow(space_, space_.goal(), tuning::kOpeningWidth);
    share_questions(
        narrow, root_, count, [&](std::size_t i) { return question_about(*work_[i], kImpossible); },
        [&](const Question& tried) { note_tree(*work_[tried.task], tried.answer); });
    sort_work();
  }

  Node opened_with(const Class& own) const {
    return {root_.secrets, root_.depth, root_.allowed, space_.table.column_of(own.first)};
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

  Question question_about(const Class& own, Cost limit) const {
    return {space_.table.column_of(own.first), std::nullopt, limit};
  }

  // If a tree is known for the guess, its total is the limit: showing that nothing is less is quicker than
  // finding that total again. Otherwise the limit is the K-th best total, which falls as other guesses are
  // settled.
  std::optional<Question> pose(Class& own) {
    const Cost kth_best = own.is_asked ? kImpossible : limit_.load();
    Question question = question_about(own, std::min(own.upper, kth_best));
    if (!own.is_asked && own.upper >= kth_best) question.falling_limit = &limit_;
    if (own.lower < question.limit || question.limit == kImpossible) return question;
    note_settled(own);
    return std::nullopt;
  }

  void take_answer(Class& own, const Question& tried) {
    if (tried.answer < tried.limit) note_tree(own, tried.answer);
    own.lower = std::min(kImpossible, std::max(own.lower, tried.answer));
    assert(own.lower <= own.upper);
    if (tried.limit == kImpossible && own.lower == kImpossible && !tried.is_infeasible)
      engine::refuse_large_cost();
    note_settled(own);
  }

  void note_settled(Class& own) {
    own.is_settled = true;
    ++settled_;
  }

  std::string describe_progress() {
    const std::lock_guard lock(mutex_);
    return fmt::format("{} of {} guesses settled, {}{} nodes", settled_.load(), work_.size(),
                       best_.empty()
                           ? ""
                           : fmt::format("best {} {}, ", space_.game.costs_are_totals() ? "total" : "cost",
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
      return std::tuple(own.upper, own.lower == kImpossible, is_untried ? own.estimate : 0, row.second);
    });
    rows.resize(std::min(rows.size(), options_.top));
    return rows;
  }

  // A cost does not tell the total, so each row's tree is built. After a stop, some stay unknown.
  void add_totals(Ranking& ranking) {
    space_.set_periodic_work([] {});
    try {
      run_tasks(ranking.rows.size(), [&](std::size_t i) {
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
      return cost < kImpossible ? std::optional(cost - space_.offset) : std::nullopt;
    };
    Ranking ranking{.stopped = stopped, .nodes = space_.nodes};
    for (const auto& [own, guess] : rows) {
      const SearchStatus status = own->lower >= kImpossible  ? SearchStatus::infeasible
                                  : own->is_exact()          ? SearchStatus::optimal
                                  : own->upper < kImpossible ? SearchStatus::upper_bound
                                                             : SearchStatus::unknown;
      ranking.rows.push_back(
          {guess, own->size, status, unless_impossible(own->lower), unless_impossible(own->upper)});
      if (space_.game.costs_are_totals() && status == SearchStatus::optimal)
        ranking.rows.back().total = own->upper;
    }
    if (!space_.game.costs_are_totals() && !stopped) add_totals(ranking);
    for (const Class* own : work_) ranking.unsettled += own->is_settled || own->is_exact() ? 0 : own->size;

    const Cost best = best_.empty() ? kImpossible : best_.begin()->first;
    const Cost floor = std::ranges::min(classes_, {}, &Class::lower).lower;
    ranking.best_lower_bound = unless_impossible(floor);
    ranking.best_upper_bound = unless_impossible(best);
    if (floor < best) return ranking;
    ranking.best = unless_impossible(best);
    std::int64_t count = 0;
    for (const Class& own : classes_) {
      if (own.lower == best && !own.is_exact()) return ranking;
      count += ranking.best && own.upper == best ? own.size : 0;
    }
    ranking.best_count = count;
    return ranking;
  }

  Supervisor& supervisor_;
  const RankOptions& options_;
  SearchSpace& space_;
  Solver exact_;
  AllowedGuesses allowed_;
  const Node root_;
  const std::size_t top_;  // so many of the best totals set the limit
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
  if (table.game().is_known(table.game().secrets()))
    throw InputError("the secret is known already, so there is no guess to rank");
  Ranking ranking;
  Supervisor::run(table, options.search, control,
                  [&](Supervisor& supervisor) { ranking = Ranker(supervisor, options).run(); });
  return ranking;
}

}  // namespace bullpen::strategies
