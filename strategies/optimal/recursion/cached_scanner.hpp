#pragma once

#include <vector>

#include "strategies/optimal/bounds/scanner.hpp"
#include "strategies/optimal/recursion/solver.hpp"

// All that a solver can tell of a set without searching it: what a Scanner finds, and what was found before.
// Three stores spare work. The memo has the bounds of all threads, and GuessLists their largest lists. The
// third is a task's own, for the parts that it has met lately, and needs no lock and no relabelled key. Each
// holds only true facts, so forgetting is safe.
namespace bullpen::strategies::optimal {

// The secrets' part of a key in the memo. Where the relabeller can, it gives sets that differ only in their
// labels the same key, most of the time.
Key key_of_secrets(const Node& node, engine::Relabeller* relabeller);

// One for each task.
class CachedScanner {
 public:
  explicit CachedScanner(const Solver& solver);

  Scanner& scanner() const { return *scanner_; }
  // The node's key in the memo.
  Key key_of(const Node& node);
  // Whether a narrow search prefers guesses that split the node in different ways.
  bool varies_guesses(const Node& node) const;

  // As the Scanner's. `part` is what is known of the node, and gets its key if the memo is asked.
  Bound glance(const Node& node, Cost enough);
  Bound scan(const Node& node, Part& part, Cost enough);
  void list_candidates(const Node& node, Cost low, Cost high, std::vector<Candidate>& candidates);

  Bound recall(const Node& node, Part& part);
  // For the result of a search, which other processes hear of too.
  void remember(const Memo::Entry& entry);
  // What counting tells of a node, the memo if it `recalls`, and a scan if it `scans`.
  Bound quick_bound(const Node& node, bool recalls = true, bool scans = true);

 private:
  struct Recent {
    Key key;
    Bound bound;
  };
  // The node's own slot, which is at the stage `rough` and negative if it is new. Null if such nodes are not
  // kept.
  Bound* recent(const Node& node);

  SearchSpace& space_;
  const Measure& measure_;
  const std::optional<int> width_;
  const Pruning pruning_;
  const std::unique_ptr<Scanner> scanner_;
  engine::Relabeller relabeller_;
  const bool has_many_groups_;
  std::vector<Recent> recent_;
};

}  // namespace bullpen::strategies::optimal
