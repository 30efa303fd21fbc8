#pragma once

#include <vector>

#include "piles/nim/kernels.hpp"
#include "piles/nim/octal_code.hpp"
#include "piles/nim/sparse_space.hpp"
#include "piles/nim/witnesses.hpp"

namespace bullpen::piles::nim {

// A move that leaves of every heap n the heap n - distance, and beside it a part of this value.
struct Reach {
  std::uint32_t distance;
  std::uint32_t value;
};

// The nim values of a splitting game, a block of heaps at a time. See block_solver.cpp for the method.
class BlockSolver {
 public:
  explicit BlockSolver(OctalCode code) : code_(std::move(code)) {}

  // Adds at least one value and at most a block of them; it may pass `wanted`, the count that the caller
  // needs. Throws Stopped if a value does not fit 16 bits.
  void advance(Nimbers& values, std::size_t wanted);

 private:
  static constexpr std::size_t kStrip = 32;  // the heaps of a block that one task prepares
  // Smaller heaps are solved by trying every move. A block's moves then never run out of heap.
  static constexpr std::size_t kFirstBlock = 1024;
  static_assert(kBlock % kStrip == 0 && kFirstBlock > 3 * (kBlock + kMaxOctalDigits));

  std::size_t width() const { return histogram_.size(); }  // a power of two above every value so far
  std::size_t row_bytes() const { return width() + 64; }
  std::uint8_t* row(std::size_t lane) { return &rows_[lane * row_bytes()]; }

  std::size_t value_by_all_moves(std::size_t heap);
  void count(std::size_t value, std::size_t heap);
  void append(std::size_t value);
  void retune();
  void list_part(std::size_t part);
  void sort_listed_moves();
  void prepare_strip(std::size_t first_lane);
  void try_witnesses(std::size_t value);
  void start_rows(std::size_t first_lane);
  void search_ahead(std::size_t lane);
  std::size_t finish_heap(std::size_t lane);
  bool search_and_learn(std::size_t heap, SmallNimber target);
  bool search_unlisted(std::size_t heap, SmallNimber target) const;
  std::size_t largest_part(std::size_t total) const { return (total - (code_.unequal_parts ? 1 : 0)) / 2; }

  // A splitting move whose part is `part`, which not every heap of the block can make.
  struct EdgeMove {
    Reach reach;
    std::size_t part;
  };

  OctalCode code_;
  Nimbers* list_ = nullptr;
  std::span<const SmallNimber> values_;  // those of the list that the histogram has counted
  Histogram histogram_{1};
  std::size_t next_retune_ = 0;

  bool sparse_ = false;
  SparseSpace space_;
  std::size_t listed_up_to_ = 0;  // without a sparse space, all parts up to this one are listed

  std::size_t start_ = 0;               // the block's first heap
  std::vector<Reach> far_;              // listed moves that land before the block
  std::vector<Reach> near_;             // those that may land inside it
  std::vector<EdgeMove> edge_;          // those that are too new to be either
  Witnesses witnesses_;                 // far moves, for the rare values
  std::vector<BlockBits> unwitnessed_;  // for each value, the heaps of the block to which no witness gives it
  std::vector<std::uint8_t> rows_;      // for each heap of the block, 1 for each value known to be an option
  std::vector<std::size_t> absent_;     // for each heap, a value that no unlisted move gives
};

}  // namespace bullpen::piles::nim
