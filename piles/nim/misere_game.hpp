#pragma once

#include <array>
#include <memory>
#include <random>
#include <unordered_map>

#include "piles/nim/heap_sum.hpp"
#include "piles/solver/position_set.hpp"

// Misère play, in which whoever cannot move wins. A position without a move has the value 1, and any other
// the least value that is no option's, so the player to move loses just at 0. The values of heaps do not tell
// that of their sum, so every sum that can arise is searched and kept.
namespace bullpen::piles::nim {

class MisereGame : public HeapGame {
 public:
  // It uses only that game's moves.
  explicit MisereGame(std::unique_ptr<HeapGame> normal) : normal_(std::move(normal)) {}

  void extend(Nimbers& values, std::size_t count, const RunControl& control) override;
  std::optional<PeriodTheorem> theorem() const override;
  void list_moves(Heap heap, std::vector<Parts>& moves) const override { normal_->list_moves(heap, moves); }
  bool splits() const override { return normal_->splits(); }

  // Nothing if the run is stopped, or its memory is full.
  std::optional<SumSolution> solve_sum(const std::vector<Heap>& heaps, const RunControl& control);

 private:
  // A sum is known by the sum of 128 random bits for each heap, so two sums are confused with odds of about
  // 2^-120. A heap without a move changes no game, and has no bits.
  using Key = std::array<std::int64_t, 2>;
  struct Frame;

  const Key& key_of(Heap heap);
  void add(Key& key, Heap heap, int times);
  Frame enter(std::vector<Heap> heaps, const Key& key);
  std::optional<Nimber> value_of(std::vector<Heap> heaps, const RunControl& control);

  std::unique_ptr<HeapGame> normal_;
  std::mt19937_64 random_{1};
  std::unordered_map<Heap, Key> keys_;
  PositionSet sums_{2};
  std::vector<Nimber> values_;  // by the sums' numbers
  std::vector<Parts> moves_;
};

}  // namespace bullpen::piles::nim
