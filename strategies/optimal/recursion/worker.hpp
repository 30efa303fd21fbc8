#pragma once

#include <atomic>
#include <deque>
#include <vector>

#include "strategies/optimal/bounds/scanner.hpp"
#include "strategies/optimal/recursion/quotas.hpp"
#include "strategies/optimal/recursion/solver.hpp"
#include "strategies/optimal/recursion/split.hpp"

// The branch and bound at the heart of the search. worker.cpp explains it.
namespace bullpen::strategies::optimal {

inline void lower_to(std::atomic<Cost>& limit, Cost cost) {
  for (Cost seen = limit.load(); cost < seen && !limit.compare_exchange_weak(seen, cost);) {
  }
}

// Throws InputError for a node that no tree may reach. That also bounds the stack that the recursion needs.
void check_not_too_deep(const Node& node);

// The secrets' part of a key in the memo. Where the relabeller can, it gives sets that differ only in their
// labels the same key, most of the time.
Key key_of_secrets(const Node& node, engine::Relabeller* relabeller);

// The recursion of the search, with the scratch space that one task needs for it.
class Worker {
 public:
  explicit Worker(Solver& solver);

  // As Solver::solve.
  Cost solve(const Node& node, Cost limit);
  // The least cost of a node for which a tree that costs `reached` is known. For the exact search only.
  Cost improve_on(const Node& node, Cost reached);
  // As solve(), with the guess fixed. Other threads may lower the limit meanwhile: the result is the cost if
  // it is below the limit as it stands afterwards.
  Cost try_guess(const Node& node, engine::Column guess, const std::atomic<Cost>& limit);
  // Lowers the limit to the guess's cost, unless the limit has met `floor`, which no guess can beat.
  void try_candidate(const Node& node, const Candidate& candidate, Cost floor, std::atomic<Cost>& limit);

  // The guesses that this solver tries at a node, if their bounds are below `limit`.
  void list_guesses(const Node& node, Cost limit, std::vector<Candidate>& candidates);
  void list_all_guesses(const Node& node, Cost limit, std::vector<Candidate>& candidates) {
    scanner_->list_candidates(node, 0, limit, candidates);
  }
  // What a scan tells of a node, and the memo if it `recalls`.
  Bound quick_bound(const Node& node, bool recalls = true);
  // The node's key in the memo.
  Key key_of(const Node& node);

  // Adds the nodes and techniques counted since the last call to those of the run.
  void report_counts();

 private:
  // The buffers of one level of the recursion.
  struct Frame {
    Split split;
    std::vector<Candidate> candidates;
    std::vector<Part*> by_priority;
    std::vector<Prospect> prospects;
  };
  class Level;
  class Trial;

  void ask_quotas(Trial& trial, Frame& frame, std::span<Part> open);
  bool varies_guesses(const Node& node) const;
  bool solves_side_by_side(const Node& node) const;
  Cost solve_side_by_side(const Node& node, engine::Column guess, std::span<const Part> parts, Cost missing);
  Bound scan(const Node& node, Part& part, Cost enough);
  Bound recall(const Node& node, Part& part);
  void remember(const Memo::Entry& entry);
  Bound search(Node node, Part& known, Cost limit);
  // `later` is how many more guesses will follow these, for the progress line.
  void try_all(const Node& node, std::span<const Candidate> candidates, Cost floor, std::atomic<Cost>& limit,
               std::size_t later = 0);
  void sieve_and_try(const Node& node, std::vector<Candidate>& candidates, Cost floor,
                     std::atomic<Cost>& limit);
  Cost steps_cost(const Node& node, std::size_t count) const;
  void spend(std::size_t secrets);

  Solver& solver_;
  SearchSpace& space_;
  const Measure& measure_;
  const std::unique_ptr<Scanner> scanner_;
  engine::Relabeller relabeller_;
  std::deque<Frame> frames_;
  std::size_t level_ = 0;
  std::int64_t nodes_ = 0;
  std::size_t work_ = 0;
};

}  // namespace bullpen::strategies::optimal
