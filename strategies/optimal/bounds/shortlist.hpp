#pragma once

#include <vector>

#include "engine/symmetry/relabeller.hpp"
#include "strategies/optimal/bounds/candidate.hpp"
#include "strategies/optimal/bounds/pool_reader.hpp"

// The guesses at one node that are worth measuring, as a bit for each column of the pool. It is the first
// step of listing them, for any measure. A guess is left out only if its group's bound reaches the limit, if
// a family of its secrets needs more guesses than are left, or if symmetry shows that an earlier guess is
// just as good.
namespace bullpen::strategies::optimal {

class Shortlist {
 public:
  Shortlist(const SearchSpace& space, const Pruning& pruning, PoolReader& pool, Counters& counters);

  // Empties it, and selects the node in the pool. `listed` is where the caller will put the guesses.
  void start(const Node& node, const std::vector<Candidate>& listed);
  void add(engine::Column first, engine::Column end);
  void add_whole_pool();
  // For a space with groups.
  template <class IsRuledOut>
  void add_groups(IsRuledOut is_ruled_out, bool counts = true);
  // Leaves only the guesses that may find all families within so many guesses.
  void keep_within(int guesses);

  std::uint64_t lanes_at(engine::Column first) const { return columns_[first / engine::kTileWidth]; }
  // Removes the next tile from this column on, and returns its first column and its lanes, or no lanes at the
  // end.
  std::pair<engine::Column, std::uint64_t> take_tile(engine::Column from);
  // About where the next tile starts.
  engine::Column next_tile(engine::Column from) const;

  // False if symmetry shows that an earlier guess is just as good.
  bool is_distinct(engine::Column guess) { return state_ == Symmetry::none || !has_earlier_alike(guess); }
  // A small set's symmetry is looked for only once many guesses are listed. If it has been found since the
  // last call, this leaves out the groups after the tile at `first` that it rules out.
  template <class IsRuledOut>
  void use_late_symmetry(engine::Column first, IsRuledOut is_ruled_out);

 private:
  enum class Symmetry { unknown, none, found_late, some };
  bool has_symmetry();
  bool has_earlier_alike(engine::Column guess);

  const SearchSpace& space_;
  const Pruning& pruning_;
  PoolReader& pool_;
  Counters& counters_;
  engine::Relabeller relabeller_;
  const Node* node_ = nullptr;
  const std::vector<Candidate>* listed_ = nullptr;
  std::vector<std::uint64_t> columns_;  // with a word to spare
  engine::Symmetry symmetry_;
  Symmetry state_ = Symmetry::unknown;
};

template <class IsRuledOut>
void Shortlist::add_groups(IsRuledOut is_ruled_out, bool counts) {
  const GuessGroups& groups = *space_.groups;
  for (std::size_t group = 0, count = groups.count(); group < count; ++group) {
    if (counts ? counters_.note(Technique::groups, is_ruled_out(group)) : is_ruled_out(group)) continue;
    const engine::Column first = groups.start(group);
    if (!has_symmetry() || symmetry_.keeps_an_anagram(space_.game.codes()[space_.table.guess_at(first)]))
      add(first, groups.start(group + 1));
  }
  if (state_ == Symmetry::found_late) state_ = Symmetry::some;
}

template <class IsRuledOut>
void Shortlist::use_late_symmetry(engine::Column first, IsRuledOut is_ruled_out) {
  if (state_ != Symmetry::found_late || !space_.groups) return;
  std::ranges::fill(columns_, 0);
  add_groups(is_ruled_out, false);
  columns_[first / engine::kTileWidth] = 0;
  columns_[first / engine::kTileWidth + 1] &= ~std::uint64_t{0} << first % engine::kTileWidth;
}

}  // namespace bullpen::strategies::optimal
