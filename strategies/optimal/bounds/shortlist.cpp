#include "strategies/optimal/bounds/shortlist.hpp"

#include <bit>
#include <cassert>

namespace bullpen::strategies::optimal {

using engine::Column;
using engine::kTileWidth;

Shortlist::Shortlist(const SearchSpace& space, const Pruning& pruning, PoolReader& pool, Counters& counters)
    : space_(space), pruning_(pruning), pool_(pool), counters_(counters), relabeller_(space.game, [&space] {
        space.heartbeat();
      }) {}

void Shortlist::start(const Node& node, const std::vector<Candidate>& listed) {
  node_ = &node;
  listed_ = &listed;
  state_ = pruning_.symmetry && relabeller_.enabled() ? Symmetry::unknown : Symmetry::none;
  pool_.select(node);
  columns_.assign((pool_.columns() + kTileWidth - 1) / kTileWidth + 1, 0);
}

void Shortlist::add(Column first, Column end) {
  assert(end <= pool_.columns());
  for (; first < end; first = (first / kTileWidth + 1) * kTileWidth) {
    const std::uint64_t lanes =
        ~std::uint64_t{0} >> (kTileWidth - std::min<std::size_t>(kTileWidth, end - first));
    columns_[first / kTileWidth] |= lanes << first % kTileWidth;
  }
}

void Shortlist::add_whole_pool() {
  add(0, pool_.columns());
  if (node_->allowed == nullptr) return;
  for (std::size_t tile = 0; tile + 1 < columns_.size(); ++tile)
    columns_[tile] &= node_->allowed->tiles[tile];
}

void Shortlist::keep_within(int guesses) {
  if (pruning_.families && pruning_.size_bounds && space_.families && pool_.own_guesses() == nullptr)
    space_.families->rule_out(node_->secrets, guesses, columns_);
}

// The last word never has a bit set, so the search ends there.
Column Shortlist::next_tile(Column from) const {
  std::size_t word = from / kTileWidth;
  while (word + 1 < columns_.size() && columns_[word] == 0) ++word;
  return word * kTileWidth;
}

// A tile that starts on a cache line is read quicker, so it starts later only to hold the whole of a group.
std::pair<Column, std::uint64_t> Shortlist::take_tile(Column from) {
  const std::size_t word = next_tile(from) / kTileWidth;
  const std::uint64_t lanes = std::exchange(columns_[word], 0);
  const int skip = lanes >> (kTileWidth - 1) != 0 ? std::countr_zero(lanes) : 0;
  if (skip == 0) return {word * kTileWidth, lanes};
  const std::uint64_t later = columns_[word + 1] << (kTileWidth - skip);
  columns_[word + 1] &= ~std::uint64_t{0} << skip;
  return {word * kTileWidth + skip, lanes >> skip | later};
}

bool Shortlist::has_symmetry() {
  if (state_ == Symmetry::unknown && (node_->size() >= tuning::kLeastSecretsForSymmetry ||
                                      listed_->size() >= tuning::kLeastGuessesForSymmetry)) {
    relabeller_.find_symmetry(node_->secrets, symmetry_);
    state_ = symmetry_.trivial() ? Symmetry::none : Symmetry::found_late;
  }
  return state_ > Symmetry::none;
}

bool Shortlist::has_earlier_alike(Column guess) {
  return has_symmetry() &&
         counters_.note(Technique::symmetry,
                        !symmetry_.keeps(space_.game.codes()[space_.table.guess_at(guess)]));
}

}  // namespace bullpen::strategies::optimal
