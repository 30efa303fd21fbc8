#pragma once

#include <atomic>
#include <functional>
#include <vector>

#include "piles/solver/table_layout.hpp"

namespace bullpen::piles {

// Lets several threads fill one table. It is cut into slabs: the cells with one value of the first pile, or
// with a few if they are small. Threads take slabs from the last to the first and fill each backwards, so a
// thread follows closely behind the one whose cells it needs. A cell's value does not depend on who fills it.
class Wavefront {
 public:
  // The slab that one thread is filling.
  class Slab {
   public:
    explicit Slab(Wavefront& front) : front_(front) {}

    // Ends the present one, and takes another. False if none is left.
    bool take_next();
    std::int64_t first_row() const { return front_.first_row(index_); }
    std::int64_t end_row() const { return std::max(front_.first_row(index_ + 1), first_row() + 1); }
    std::int64_t first_cell() const { return front_.first_cell(index_); }
    std::int64_t end_cell() const { return end_cell_; }
    // From here on, no thread is at work.
    std::int64_t finished_from() const { return finished_from_; }

    // Returns once that cell and the later ones of its slab are filled; at once, if that is this slab.
    void wait_for(std::int64_t cell) {
      if (cell < finished_from_ && cell >= end_cell_) wait_for_other(cell);
    }
    void note_filled_from(std::int64_t cell) {
      front_.progress_of(index_).store(cell, std::memory_order_release);
    }

   private:
    void wait_for_other(std::int64_t cell);

    Wavefront& front_;
    std::int64_t index_ = -1;
    std::int64_t end_cell_ = 0;
    std::int64_t finished_from_ = 0;
    std::int64_t seen_from_ = 0;  // the cells that the last wait found filled
    std::int64_t seen_end_ = 0;
  };

  // It uses as many of the present threads as the table can keep busy.
  Wavefront(const TableLayout& layout, std::int64_t block_cells);

  // With one pile a slab is a single block, so a thread can only prepare its block while others finish
  // theirs.
  bool has_one_row() const { return layout_.box().size() == 1; }
  std::int64_t threads() const { return std::ssize(progress_); }
  // No two cells that are being filled at once lie further apart.
  std::int64_t width() const { return threads() * slab_cells_; }

  // Calls `work` on each thread. An exception of one ends the others too.
  void run(const std::function<void(Slab&)>& work);

 private:
  struct Abandoned {};
  struct alignas(128) Progress {
    std::atomic<std::int64_t> filled_from{INT64_MAX};
  };

  std::int64_t first_row(std::int64_t slab) const { return std::min(slab * slab_rows_, layout_.rows()); }
  std::int64_t first_cell(std::int64_t slab) const {
    return has_one_row() ? std::min(slab * slab_cells_, layout_.cells()) : layout_.row_start(first_row(slab));
  }
  // Slabs end in their order, so those that are being filled are neighbours and have different places here.
  // A place's number only falls, so an earlier user's promises nothing and a later user's is true.
  std::atomic<std::int64_t>& progress_of(std::int64_t slab) {
    return progress_[slab % threads()].filled_from;
  }
  std::int64_t wait_until_at_most(const std::atomic<std::int64_t>& number, std::int64_t most) const;

  const TableLayout& layout_;
  std::int64_t slab_rows_ = 0;
  std::int64_t slab_cells_;  // at most
  std::vector<Progress> progress_;
  std::atomic<bool> is_abandoned_{false};
  alignas(128) std::atomic<std::int64_t> untaken_;
  std::atomic<std::int64_t> unfinished_;
};

}  // namespace bullpen::piles
