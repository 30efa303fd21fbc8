#pragma once

#include <atomic>
#include <deque>
#include <vector>

#include "strategies/optimal/recursion/cached_scanner.hpp"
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
    cached_.list_candidates(node, 0, limit, candidates);
  }
  CachedScanner& cached() { return cached_; }

  // Adds the nodes and techniques counted since the last call to those of the run.
  void report_counts();
  // False if its buffers are so large that memory matters more than making them again.
  bool is_worth_keeping() const { return space_.table.columns() <= tuning::kMostGuessesKept; }

 private:
  // The buffers of one level of the recursion.
  struct Frame {
    Split split;
    std::vector<Candidate> candidates;
    std::vector<SievedGuess> sieved;
    std::vector<Part*> by_priority;
    std::vector<Prospect> prospects;
  };
  class Level;
  class Trial;

  static bool take_from_sieve(const Node& node, engine::Column guess, Trial& trial, std::span<Part> open);
  void ask_quotas(Trial& trial, Frame& frame, std::span<Part> open);
  void ask_in_waves(Trial& trial, Frame& frame);
  bool solves_side_by_side(const Node& node) const;
  Cost solve_side_by_side(const Node& node, engine::Column guess, std::span<const Part> parts, Cost missing);
  Bound search(Node node, Part& known, Cost limit);
  // `later` is how many more guesses will follow these, for the progress line.
  void try_all(const Node& node, std::span<const Candidate> candidates, Cost floor, std::atomic<Cost>& limit,
               std::size_t later = 0);
  void sieve_and_try(Node node, Frame& frame, Cost floor, std::atomic<Cost>& limit);
  Cost steps_cost(const Node& node, std::size_t count) const;
  void spend(std::size_t secrets);

  Solver& solver_;
  SearchSpace& space_;
  const Measure& measure_;
  CachedScanner cached_;
  Scanner& scanner_;
  std::deque<Frame> frames_;
  std::size_t level_ = 0;
  std::int64_t nodes_ = 0;
  std::size_t work_ = 0;
};

}  // namespace bullpen::strategies::optimal
