#include "strategies/optimal/bounds/shortlist.hpp"
#include <utility>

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
  next_ = next_column_ = end_column_ = 0;
  end_ = space_.groups ? 0 : engine::in_whole_tiles(pool_.columns()) / kTileWidth;
  columns_.assign(end_, 0);
}

void Shortlist::add_whole_pool() {
  if (space_.groups) return add_groups([](std::size_t /*group*/) { return false; });
  for (std::size_t tile = 0; tile < columns_.size(); ++tile) {
    columns_[tile] = engine::first_lanes(pool_.columns() - tile * kTileWidth);
    if (node_->allowed != nullptr) columns_[tile] &= node_->allowed->tiles[tile];
  }
}

void Shortlist::keep_within(int guesses) {
  if (pruning_.families && pruning_.size_bounds && space_.families && pool_.own_guesses() == nullptr)
    space_.families->rule_out(node_->secrets, guesses, columns_);
}

engine::TileLanes Shortlist::take_tile() {
  if (!space_.groups) {
    while (next_ < end_ && columns_[next_] == 0) ++next_;
    if (next_ == end_) return {};
    const std::size_t tile = next_++;
    return {static_cast<Column>(tile * kTileWidth), columns_[tile]};
  }
  while (next_column_ >= end_column_) {
    if (next_ == end_) return {};
    const std::size_t group = groups_[next_++];
    next_column_ = space_.groups->start(group);
    const bool is_kept = !has_symmetry() ||
                         symmetry_.keeps_an_anagram(space_.game.codes()[space_.table.guess_at(next_column_)]);
    end_column_ = is_kept ? space_.groups->start(group + 1) : 0;
  }
  const Column first = std::exchange(next_column_, next_column_ + kTileWidth);
  return {first, engine::first_lanes(end_column_ - first)};
}

std::size_t Shortlist::distance_to_next() const {
  std::size_t tile = next_;
  while (tile < columns_.size() && columns_[tile] == 0) ++tile;
  return tile < columns_.size() ? (tile + 1 - next_) * kTileWidth : 0;
}

bool Shortlist::has_symmetry() {
  if (state_ == Symmetry::unknown && (node_->size() >= tuning::kLeastSecretsForSymmetry ||
                                      listed_->size() >= tuning::kLeastGuessesForSymmetry)) {
    relabeller_.find_symmetry(node_->secrets, symmetry_);
    state_ = symmetry_.trivial() ? Symmetry::none : Symmetry::some;
  }
  return state_ == Symmetry::some;
}

bool Shortlist::has_earlier_alike(Column guess) {
  return has_symmetry() &&
         counters_.note(Technique::symmetry,
                        !symmetry_.keeps(space_.game.codes()[space_.table.guess_at(guess)]));
}

}  // namespace bullpen::strategies::optimal
