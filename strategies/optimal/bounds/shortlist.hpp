#pragma once

#include <bit>
#include <vector>

#include "engine/symmetry/relabeller.hpp"
#include "strategies/optimal/bounds/candidate.hpp"
#include "strategies/optimal/bounds/pool_reader.hpp"

// The guesses at one node that are worth measuring. It is the first step of listing them, for any measure. A
// guess is left out only if its group's bound reaches the limit, if a family of its secrets needs more
// guesses than are left, or if symmetry shows that an earlier guess is just as good.
namespace bullpen::strategies::optimal {

class Shortlist {
 public:
  Shortlist(const SearchSpace& space, const Pruning& pruning, PoolReader& pool, Counters& counters);

  // Empties it, and selects the node in the pool. `listed` is where the caller will put the guesses.
  void start(const Node& node, const std::vector<Candidate>& listed);
  void add_whole_pool();
  // For a space without groups.
  void add(engine::Column column) {
    left_[column / engine::kTileWidth] |= std::uint64_t{1} << column % engine::kTileWidth;
  }
  // Leaves only the guesses that may find all families within so many guesses.
  void keep_within(int guesses);
  // For a space with groups.
  template <class IsRuledOut>
  void add_groups(IsRuledOut is_ruled_out);
  // The same, by the penalties that the pool's tally has just found.
  void add_groups_up_to(int penalty);

  // The next guesses, in the order of their columns, or no lanes at the end. With groups, they are of one
  // group.
  engine::TileLanes take_tile();
  // How far on the next tile is.
  std::size_t distance_to_next() const;

  // False if symmetry shows that an earlier guess is just as good.
  bool is_distinct(engine::Column guess) { return state_ == Symmetry::none || !has_earlier_alike(guess); }

 private:
  enum class Symmetry { unknown, none, some };
  // A small set's is looked for only once many guesses are listed.
  bool has_symmetry();
  bool has_earlier_alike(engine::Column guess);
  void finish_groups();

  const SearchSpace& space_;
  const Pruning& pruning_;
  PoolReader& pool_;
  Counters& counters_;
  engine::Relabeller relabeller_;
  const Node* node_ = nullptr;
  const std::vector<Candidate>* listed_ = nullptr;
  std::vector<std::uint64_t> left_;    // a bit for each column, or for each group
  std::size_t next_ = 0;               // of those words
  std::size_t next_for_symmetry_ = 0;  // the first word from which symmetry has not dropped groups yet
  engine::Column next_column_ = 0;     // of the group in hand
  engine::Column end_column_ = 0;
  engine::Symmetry symmetry_;
  Symmetry state_ = Symmetry::unknown;
};

template <class IsRuledOut>
void Shortlist::add_groups(IsRuledOut is_ruled_out) {
  for (std::size_t word = 0; word < left_.size(); ++word) {
    std::uint64_t left = 0;
    for (std::size_t group = std::min(space_.groups->count(), 64 * word + 64); group-- > 64 * word;)
      left = 2 * left + (is_ruled_out(group) ? 0 : 1);
    left_[word] = left;
  }
  finish_groups();
}

}  // namespace bullpen::strategies::optimal
