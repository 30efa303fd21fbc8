#pragma once

#include <string_view>

#include "piles/nim/heap_game.hpp"

namespace bullpen::piles::nim {

inline constexpr Heap kMaxSubtraction = 100'000'000;

// A move takes any one of a set of amounts from the heap.
class SubtractionGame : public HeapGame {
 public:
  // At least one amount, each from 1 to kMaxSubtraction, in any order.
  explicit SubtractionGame(std::vector<Heap> amounts);
  // "2,5,7" or "1..10,15", or "squares", "fibonacci" or "primes". Throws InputError.
  static SubtractionGame parse(std::string_view text);

  // As parse() reads it, with the amounts ascending.
  std::string name() const;
  // Ascending; of an endless set, up to one that is larger than `heap`.
  std::span<const Heap> amounts_past(Heap heap) const;

  void extend(Nimbers& values, std::size_t count, const RunControl& control) override;
  std::optional<PeriodTheorem> theorem() const override;
  void list_moves(Heap heap, std::vector<Parts>& moves) const override;

 private:
  struct Family;  // an endless set
  explicit SubtractionGame(const Family* family) : family_(family) {}

  mutable std::vector<Heap> amounts_;  // ascending; of an endless set, those needed so far
  const Family* family_ = nullptr;
};

}  // namespace bullpen::piles::nim
