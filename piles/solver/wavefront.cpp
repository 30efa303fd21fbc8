#include "piles/solver/wavefront.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <thread>

#include "runtime/machine.hpp"

namespace bullpen::piles {

Wavefront::Wavefront(const TableLayout& layout, std::int64_t block_cells)
    : layout_(layout), slab_cells_(block_cells) {
  std::int64_t slabs = (layout.cells() + block_cells - 1) / block_cells;
  std::int64_t useful_threads = 2;
  if (!has_one_row()) {
    const std::int64_t rows = layout.rows() / layout.box()[0].extent;
    const std::int64_t cells = rows * layout.row_axis().extent;
    slab_rows_ = rows * ((block_cells + cells - 1) / cells);
    slab_cells_ = slab_rows_ * layout.row_axis().extent;
    slabs = (layout.rows() + slab_rows_ - 1) / slab_rows_;
    // Each thread stays about a block behind the one before it.
    useful_threads = std::max<std::int64_t>(cells / block_cells, 1);
  }
  constexpr std::int64_t kFewestCellsToShare = 1 << 19;
  progress_ = std::vector<Progress>(
      layout.cells() < kFewestCellsToShare ? 1 : std::min<std::int64_t>(useful_threads, current_threads()));
  untaken_ = unfinished_ = slabs;
}

// Only a slab that a running thread has taken is ever waited for, so no wait lasts.
std::int64_t Wavefront::wait_until_at_most(const std::atomic<std::int64_t>& number, std::int64_t most) const {
  constexpr int kTriesBeforeYielding = 4000;
  for (int tries = 0;; tries += tries < kTriesBeforeYielding ? 1 : 0) {
    if (const std::int64_t now = number.load(std::memory_order_acquire); now <= most) return now;
    if (is_abandoned_.load(std::memory_order_relaxed)) throw Abandoned();
    if (tries == kTriesBeforeYielding) std::this_thread::yield();
  }
}

void Wavefront::run(const std::function<void(Slab&)>& work) {
  const auto take_part = [&](std::int64_t /*thread*/) {
    try {
      Slab slab(*this);
      work(slab);
    } catch (const Abandoned&) {
      return;  // the thread that failed has the cause
    } catch (...) {
      is_abandoned_ = true;
      throw;
    }
  };
  threads() == 1 ? take_part(0) : tbb::parallel_for(std::int64_t{0}, threads(), take_part);
}

bool Wavefront::Slab::take_next() {
  if (index_ >= 0) {
    front_.wait_until_at_most(front_.unfinished_, index_ + 1);
    front_.unfinished_.store(index_, std::memory_order_release);
  }
  index_ = --front_.untaken_;
  if (index_ < 0) return false;
  // That has ended already, and seeing so makes its cells visible to this thread.
  front_.wait_until_at_most(front_.unfinished_, index_ + front_.threads());
  end_cell_ = front_.first_cell(index_ + 1);
  finished_from_ = front_.first_cell(index_ + front_.threads());
  return true;
}

void Wavefront::Slab::wait_for_other(std::int64_t cell) {
  if (cell >= seen_from_ && cell < seen_end_) return;
  std::int64_t other = index_ + 1;
  while (front_.first_cell(other + 1) <= cell) ++other;
  seen_from_ = std::max(front_.wait_until_at_most(front_.progress_of(other), cell), front_.first_cell(other));
  seen_end_ = front_.first_cell(other + 1);
}

}  // namespace bullpen::piles
