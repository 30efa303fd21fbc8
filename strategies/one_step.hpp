#pragma once

#include <cstdint>
#include <span>

#include "engine/strategy.hpp"

namespace bullpen::strategies {

// A strategy that looks one guess ahead and plays the guess of the pool whose parts rank lowest.
// Ties go to a guess that is a possible secret, then to the first in order.
class OneStepStrategy : public engine::Strategy {
 public:
  engine::CodeId choose(const engine::Position& position) const final;

 protected:
  // Ranks a split by the sizes of its parts: the winning one first, then the others and perhaps zeros, in no
  // set order. The rank must not rise when a secret moves to a smaller part or to a new one, since guesses
  // with too few parts are skipped unranked.
  virtual std::int64_t rank(std::span<const std::uint32_t> sizes) const = 0;
  // If so, then in a game with weights rank() gets the parts' weights instead, scaled to a sum of 2^20 at
  // most.
  virtual bool weighs_parts() const { return false; }
};

}  // namespace bullpen::strategies
