#pragma once

#include "piles/nim/block_solver.hpp"
#include "piles/nim/heap_game.hpp"
#include "piles/nim/octal_code.hpp"

namespace bullpen::piles::nim {

// An octal game, or Grundy's game.
class OctalGame : public HeapGame {
 public:
  explicit OctalGame(const OctalCode& code) : code_(code), solver_(code) {}

  void extend(Nimbers& values, std::size_t count, const RunControl& control) override;
  std::optional<PeriodTheorem> theorem() const override;
  void list_moves(Heap heap, std::vector<Parts>& moves) const override;
  bool splits() const override { return !code_.leaving_two.empty(); }
  std::vector<Parts> moves_to(Heap heap, Nimber target, const NimValues& known,
                              std::size_t most) const override;

 private:
  // `offer(first, second)` says whether it took the move. Past the preperiod of `patience`, the splits end
  // after a whole period that it did not take.
  template <class Offer>
  void offer_moves(Heap heap, Period patience, Offer offer) const;

  OctalCode code_;
  BlockSolver solver_;
};

}  // namespace bullpen::piles::nim
