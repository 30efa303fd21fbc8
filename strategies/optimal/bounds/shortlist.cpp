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
  next_ = next_for_symmetry_ = next_column_ = end_column_ = 0;
  left_.assign(engine::in_whole_tiles(space_.groups ? space_.groups->count() : pool_.columns()) / kTileWidth,
               0);
}

void Shortlist::add_whole_pool() {
  if (space_.groups) return add_groups([](std::size_t /*group*/) { return false; });
  for (std::size_t tile = 0; tile < left_.size(); ++tile) {
    left_[tile] = engine::first_lanes(pool_.columns() - tile * kTileWidth);
    if (node_->allowed != nullptr) left_[tile] &= node_->allowed->tiles[tile];
  }
}

void Shortlist::add_groups_up_to(int penalty) {
  mark_at_most(pool_.group_penalties().data(), penalty, left_);
  finish_groups();
}

// Copies of the last group fill its tile.
void Shortlist::finish_groups() {
  const std::size_t count = space_.groups->count();
  left_.back() &= engine::first_lanes(count - (left_.size() - 1) * kTileWidth);
  if (!counters_.on()) return;
  std::size_t ruled_out = count;
  for (const std::uint64_t word : left_) ruled_out -= std::popcount(word);
  counters_.add(Technique::groups, count, ruled_out);
}

void Shortlist::keep_within(int guesses) {
  if (pruning_.families && pruning_.size_bounds && space_.families && pool_.own_guesses() == nullptr)
    space_.families->rule_out(node_->secrets, guesses, left_);
}

engine::TileLanes Shortlist::take_tile() {
  while (next_column_ >= end_column_) {
    while (next_ < left_.size() && left_[next_] == 0) ++next_;
    if (next_ == left_.size()) return {};
    std::uint64_t& word = left_[next_];
    if (!space_.groups) return {static_cast<Column>(next_++ * kTileWidth), word};
    if (next_ >= next_for_symmetry_ && has_symmetry()) {
      word &= ~symmetry_.drops_all_anagrams(space_.table.groups()->holders(next_));
      next_for_symmetry_ = next_ + 1;
      continue;
    }
    const std::size_t group = next_ * kTileWidth + std::countr_zero(word);
    word &= word - 1;
    next_column_ = space_.groups->start(group);
    end_column_ = space_.groups->start(group + 1);
  }
  const Column first = std::exchange(next_column_, next_column_ + kTileWidth);
  return {first, engine::first_lanes(end_column_ - first)};
}

std::size_t Shortlist::distance_to_next() const {
  std::size_t tile = next_;
  while (tile < left_.size() && left_[tile] == 0) ++tile;
  return tile < left_.size() ? (tile + 1 - next_) * kTileWidth : 0;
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
