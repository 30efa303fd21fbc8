#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "piles/solver/strip_moves.hpp"

namespace bullpen::piles {

// Merges the moves of a block: up to kLanes neighbouring cells of a table, which are filled together. Moves
// to cells that are done are merged at once, in loops that vectorise. The others, such as those within the
// block, are noted, and followed in one backward pass. `Kind` is one of table_cells.hpp.
template <class Kind>
class MoveMerger {
 public:
  using Cell = typename Kind::Cell;
  static constexpr int kLanes = StripMoves::kMostLanes;

  explicit MoveMerger(bool is_misere) : stuck_(Kind::ended(!is_misere)) {}

  // Moves lead to `cells`, which count from the block's first and are done from `done_from` on.
  void begin(const Cell* cells, int lanes, int done_from) {
    cells_ = cells;
    lanes_ = lanes;
    done_from_ = done_from;
    std::fill_n(best_.begin(), lanes, Kind::kNoMove);
    next_lane_ = {};
    runs_.clear();
    links_.clear();
    tangled_lanes_ = 0;
  }

  // The lanes from `from` up to `to` can end the game.
  void add_end(int from, int to, bool last_mover_wins) {
    const Cell cell = Kind::ended(last_mover_wins);
    for (int lane = from; lane < to; ++lane) best_[lane] = Kind::merge(best_[lane], cell);
  }

  // They can move to the cells target, target + stride..., counted from the block's first. Each of those
  // lies after its lane, and the stride is not negative.
  void add_run(int from, int to, std::int64_t target, std::int64_t stride) {
    int inside = 0;
    if (target < done_from_) {
      inside = static_cast<int>(
          stride == 0 ? to - from
                      : std::min<std::int64_t>(to - from, (done_from_ - 1 - target) / stride + 1));
      const Run run{from, from + inside, target - from * stride, stride};
      if (run.base == 1 && stride == 1 && next_lane_.to == 0) {
        next_lane_ = run;
      } else {
        runs_.push_back(run);
        tangled_lanes_ = std::max(tangled_lanes_, run.to);
      }
    }
    if (inside == to - from) return;
    Cell* __restrict best = best_.data() + from + inside;
    const Cell* __restrict source = cells_ + target + inside * stride;
    const auto merge_all = [&](auto step) {
      for (std::int64_t index = 0; index < to - from - inside; ++index)
        best[index] = Kind::merge(best[index], source[index * step]);
    };
    if (stride == 1) return merge_all(std::integral_constant<int, 1>());
    if (stride == 2) return merge_all(std::integral_constant<int, 2>());
    merge_all(stride);
  }

  // One lane can move to the cell `target`, which is its own or lies after it.
  void add_move(int lane, std::int64_t target) {
    if (target >= done_from_) {
      best_[lane] = Kind::merge(best_[lane], cells_[target]);
      return;
    }
    if (links_.empty()) std::fill_n(last_link_.begin(), lanes_, -1);
    links_.push_back({static_cast<int>(target), last_link_[lane]});
    last_link_[lane] = static_cast<int>(links_.size()) - 1;
    tangled_lanes_ = std::max(tangled_lanes_, lane + 1);
  }

  // All of a lane's moves, once the cells after it are filled.
  [[gnu::always_inline]] Cell merged(int lane) const {
    Cell best = best_[lane];
    if (next_lane_.holds(lane)) best = Kind::merge(best, cells_[lane + 1]);
    if (lane >= tangled_lanes_) return best;
    for (const Run& run : runs_) {
      if (run.holds(lane)) best = Kind::merge(best, cells_[run.base + lane * run.stride]);
    }
    bool stands_still = false;
    for (int link = links_.empty() ? -1 : last_link_[lane]; link >= 0; link = links_[link].earlier) {
      if (links_[link].target == lane) {
        stands_still = true;
      } else {
        best = Kind::merge(best, cells_[links_[link].target]);
      }
    }
    return stands_still ? Kind::with_standstill(best) : best;
  }

  Cell own_cell(Cell best) const { return best == Kind::kNoMove ? stuck_ : Kind::step_back(best); }

  // The backward pass, where these are all the moves and `own` are the cells that they lead to.
  void fill(Cell* own) const {
    const int free_from = std::max(tangled_lanes_, next_lane_.to);
    for (int lane = free_from, end = lanes_; lane < end; ++lane) own[lane] = own_cell(best_[lane]);
    int lane = free_from - 1;
    // The commonest case by far, a move by one stone, keeps the chain of results in a register.
    if (const int chain_from = std::max(tangled_lanes_, next_lane_.from); lane >= chain_from) {
      for (Cell after = own[lane + 1]; lane >= chain_from; --lane)
        own[lane] = after = Kind::step_back(Kind::merge(best_[lane], after));
    }
    for (; lane >= 0; --lane) own[lane] = own_cell(merged(lane));
  }

 private:
  struct Run {
    int from = 0;
    int to = 0;
    std::int64_t base = 0;  // a lane's target is base + lane * stride
    std::int64_t stride = 0;

    bool holds(int lane) const { return lane >= from && lane < to; }
  };
  struct Link {
    int target;
    int earlier;  // the same lane's link before this one, or -1
  };

  const Cell stuck_;
  const Cell* cells_ = nullptr;
  int lanes_ = 0;
  int done_from_ = 0;
  std::array<Cell, kLanes> best_;
  Run next_lane_;  // lanes that can move to the next one
  std::vector<Run> runs_;
  std::vector<Link> links_;
  std::array<int, kLanes> last_link_;
  int tangled_lanes_ = 0;  // no lane from here on is in runs_ or links_
};

}  // namespace bullpen::piles
