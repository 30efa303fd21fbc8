// G(n) is the least value that is no option. Showing that a value is an option takes one move; showing that
// it is none takes all n/2 splits. So each value is settled in the cheapest way that is exact for it:
//
// 1. Listed moves are tried for every heap. With a sparse space they are the splits that have a rare part,
//    which give all common options: a common value that they miss is no option. Without one they are the
//    splits with a small part, which give most options.
// 2. A rare value is nearly always an option, and a move that gave it for one heap has a fair chance for any
//    other. The likeliest such witnesses are tried on the whole block, with a few vector operations each.
// 3. What is left is settled by a vector search over all splits, whose finds become witnesses.
//
// Moves that land before the block need none of its values, so threads share that work.
#include "piles/nim/block_solver.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>

#include "runtime/errors.hpp"
#include "runtime/machine.hpp"

namespace bullpen::piles::nim {
namespace {

constexpr std::size_t kMovesWorthThreads = 200;
constexpr BlockBits kAllHeaps = {~0ULL, ~0ULL, ~0ULL, ~0ULL};

// Every row ends in a 0, at the value `width`.
std::size_t next_unmarked(const std::uint8_t* row, std::size_t from, std::size_t width) {
  return static_cast<const std::uint8_t*>(std::memchr(row + from, 0, width + 1 - from)) - row;
}

template <class Work>
void for_each_index(bool in_parallel, std::size_t count, std::size_t grain, Work work) {
  const auto run = [&](const tbb::blocked_range<std::size_t>& range) {
    for (std::size_t i = range.begin(); i < range.end(); ++i) work(i);
  };
  if (in_parallel) return tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, grain), run);
  run({0, count});
}

// Marks the options of `Heaps` heaps in a row. Several at once share the reading of each move. Inlined, it
// would run short of registers.
template <std::size_t Heaps>
[[gnu::noinline]] void mark_options(const SmallNimber* heap, std::span<const Reach> moves, std::uint8_t* row,
                                    std::size_t row_bytes) {
  std::array<std::uint8_t*, Heaps> rows;
  for (std::size_t i = 0; i < Heaps; ++i) rows[i] = row + i * row_bytes;
  for (const Reach move : moves) {
    const SmallNimber* const rest = heap - move.distance;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < Heaps; ++i) rows[i][std::uint32_t{rest[i]} ^ move.value] = 1;
  }
}

}  // namespace

void BlockSolver::advance(Nimbers& values, std::size_t wanted) {
  // A resumed run brings values of its own.
  for (std::size_t heap = values_.size(); heap < values.size(); ++heap) count(values[heap], heap);
  list_ = &values;
  values_ = values.low();
  if (values_.size() < kFirstBlock) {
    do {
      append(value_by_all_moves(values_.size()));
    } while (values_.size() < std::min(wanted, kFirstBlock));
    return;
  }
  start_ = values_.size();
  if (start_ >= next_retune_) retune();
  sort_listed_moves();

  const bool in_parallel = far_.size() >= kMovesWorthThreads && current_threads() > 1;
  if (sparse_) {
    witnesses_.catch_up(values_);
    for_each_index(in_parallel, width(), 16, [this](std::size_t value) { try_witnesses(value); });
  }
  for_each_index(in_parallel, kBlock / kStrip, 1,
                 [this](std::size_t strip) { prepare_strip(strip * kStrip); });
  // A value that needs another bit ends the block, whose rows are then too short.
  for (std::size_t lane = 0; lane < kBlock && next_retune_ != 0; ++lane) {
    append(finish_heap(lane));
    if (sparse_ && space_.is_rare(values_.back(), start_ + lane)) list_part(start_ + lane);
  }
}

std::size_t BlockSolver::value_by_all_moves(std::size_t heap) {
  rows_.assign(row_bytes(), 0);
  std::uint8_t* const marks = row(0);
  const SmallNimber* const values = values_.data();
  for (const std::size_t taken : code_.leaving_none) {
    if (taken == heap) marks[0] = 1;
  }
  for (const std::size_t taken : code_.leaving_one) {
    if (taken < heap) marks[values[heap - taken]] = 1;
  }
  for (const std::size_t taken : code_.leaving_two) {
    if (taken >= heap) break;
    for (std::size_t part = largest_part(heap - taken); part > 0; --part)
      marks[values[part] ^ values[heap - taken - part]] = 1;
  }
  return next_unmarked(marks, 0, width());
}

void BlockSolver::count(std::size_t value, std::size_t heap) {
  if (value >= width()) {
    histogram_.resize(std::bit_ceil(value + 1));
    next_retune_ = 0;
  }
  ++histogram_[value][heap % 2];
}

void BlockSolver::append(std::size_t value) {
  if (value > std::numeric_limits<SmallNimber>::max()) {
    throw Stopped(
        fmt::format("heap {} has a nim value of more than 16 bits; ask for fewer heaps", values_.size()));
  }
  count(value, values_.size());
  list_->push_back(static_cast<Nimber>(value));
  values_ = list_->low();
}

void BlockSolver::retune() {
  next_retune_ = start_ + start_ / 4;
  const SparseChoice choice = choose_sparse_space(histogram_, code_.leaving_two);
  // About what a heap costs without a sparse space: its listed moves and a few long searches.
  sparse_ = !code_.leaving_two.empty() && choice.rare_heaps < std::min(8 * width(), start_ / 4) + start_ / 32;
  space_ = sparse_ ? choice.space : SparseSpace{};
  listed_up_to_ = sparse_ ? 0 : std::max(kBlock, std::min(16 * width(), start_ / 2));

  far_.clear();
  near_.clear();
  edge_.clear();
  for (const std::uint32_t taken : code_.leaving_one) near_.push_back({taken, 0});
  for (std::size_t part = 1; part < (sparse_ ? start_ : listed_up_to_ + 1); ++part) {
    if (space_.is_rare(values_[part], part)) list_part(part);
  }
  if (sparse_) witnesses_.renew(values_, width(), code_.leaving_two.front());
  unwitnessed_.assign(width(), kAllHeaps);
  rows_.assign(kBlock * row_bytes(), 0);
  absent_.assign(kBlock, width());
}

void BlockSolver::list_part(std::size_t part) {
  for (const int taken : code_.leaving_two)
    edge_.push_back({{static_cast<std::uint32_t>(part + taken), values_[part]}, part});
}

// A move leaves the edge once every heap from here on can make it. With unequal parts, heap 2 * part cannot.
void BlockSolver::sort_listed_moves() {
  std::erase_if(edge_, [this](const EdgeMove& move) {
    if (move.reach.distance >= start_ || (code_.unequal_parts && 2 * move.part >= start_)) return false;
    (move.reach.distance < kBlock ? near_ : far_).push_back(move.reach);
    return true;
  });
}

void BlockSolver::prepare_strip(std::size_t first_lane) {
  start_rows(first_lane);
  constexpr std::size_t kAtOnce = 8;
  for (std::size_t lane = first_lane; lane < first_lane + kStrip; lane += kAtOnce)
    mark_options<kAtOnce>(values_.data() + start_ + lane, far_, row(lane), row_bytes());
  for (std::size_t lane = first_lane; !sparse_ && lane < first_lane + kStrip; ++lane) search_ahead(lane);
}

// Witnesses are not tried on heaps for which the value is common: the listed moves settle those.
void BlockSolver::try_witnesses(std::size_t value) {
  if (!witnesses_.has_any(value)) return;
  constexpr std::uint64_t kEvenLanes = 0x5555'5555'5555'5555;
  const std::uint64_t rare = (space_.is_rare(value, start_) ? kEvenLanes : 0) |
                             (space_.is_rare(value, start_ + 1) ? ~kEvenLanes : 0);
  unwitnessed_[value] = witnesses_.misses(value, {rare, rare, rare, rare});
  for (std::uint64_t& word : unwitnessed_[value]) word |= ~rare;
}

// Most values are witnessed for nearly all heaps of one parity or for none. So the strip's first two rows are
// filled, copied to the rest, and corrected.
void BlockSolver::start_rows(std::size_t first_lane) {
  std::vector<std::pair<std::size_t, std::uint32_t>> corrections;
  for (std::size_t value = 0; value < width(); ++value) {
    const auto witnessed =
        static_cast<std::uint32_t>(~unwitnessed_[value][first_lane / 64] >> first_lane % 64);
    row(first_lane)[value] = witnessed & 1;
    row(first_lane + 1)[value] = witnessed >> 1 & 1;
    const std::uint32_t different = witnessed ^ (witnessed & 3) * 0x5555'5555;
    if (different != 0) corrections.emplace_back(value, different);
  }
  for (std::size_t lane = first_lane + 2; lane < first_lane + kStrip; ++lane)
    std::memcpy(row(lane), row(lane - 2), width());
  for (auto [value, lanes] : corrections) {
    for (; lanes != 0; lanes &= lanes - 1) row(first_lane + std::countr_zero(lanes))[value] ^= 1;
  }
}

// Without a sparse space the long searches are most of the work,
// so they are made while threads can share them.
void BlockSolver::search_ahead(std::size_t lane) {
  std::size_t value = next_unmarked(row(lane), 0, width());
  while (value < width() && search_unlisted(start_ + lane, static_cast<SmallNimber>(value))) {
    row(lane)[value] = 1;
    value = next_unmarked(row(lane), value, width());
  }
  absent_[lane] = value;
}

std::size_t BlockSolver::finish_heap(std::size_t lane) {
  const std::size_t heap = start_ + lane;
  std::uint8_t* const marks = row(lane);
  mark_options<1>(values_.data() + heap, near_, marks, 0);
  for (const auto& [reach, part] : edge_) {
    if (reach.distance >= heap || (code_.unequal_parts && heap - reach.distance == part)) continue;
    marks[values_[heap - reach.distance] ^ reach.value] = 1;
  }
  for (std::size_t value = 0;; ++value) {
    value = next_unmarked(marks, value, width());
    if (value == width() || value == absent_[lane] || !space_.is_rare(value, heap)) return value;
    const auto target = static_cast<SmallNimber>(value);
    if (!(sparse_ ? search_and_learn(heap, target) : search_unlisted(heap, target))) return value;
  }
}

// Splits that could serve as witnesses come first, then those with a very small part, then the rest.
bool BlockSolver::search_and_learn(std::size_t heap, SmallNimber target) {
  constexpr std::size_t kEarly = kBlock + 1023;
  constexpr std::array<std::array<std::size_t, 2>, 3> kLegs = {
      {{kBlock, kEarly}, {1, kBlock - 1}, {kEarly + 1, std::numeric_limits<std::size_t>::max()}}};
  for (const auto& [first, last] : kLegs) {
    for (const std::size_t taken : code_.leaving_two) {
      const std::size_t total = heap - taken;
      const std::size_t part =
          find_split(values_.data(), total, first, std::min(last, largest_part(total)), target);
      if (part == 0) continue;
      // The part is the smaller one here, so no later heap splits into two of it.
      witnesses_.learn(target, part + taken, values_[total - part]);
      return true;
    }
  }
  return false;
}

// Both parts of these splits lie before the block, since the smaller is more than a block long.
bool BlockSolver::search_unlisted(std::size_t heap, SmallNimber target) const {
  return std::any_of(code_.leaving_two.begin(), code_.leaving_two.end(), [&](std::size_t taken) {
    return find_split(values_.data(), heap - taken, listed_up_to_ + 1, largest_part(heap - taken), target) !=
           0;
  });
}

}  // namespace bullpen::piles::nim
