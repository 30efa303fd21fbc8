#pragma once

#include <cstdint>

#include "engine/table/response_table.hpp"

namespace bullpen::strategies::optimal {

// A guess that may be tried at a node.
struct Candidate {
  std::int32_t rank;  // the estimated cost, the lower the more promising
  engine::Column guess;
  std::int64_t bound;  // from the sizes of its parts, or from the sieve

  bool operator<(const Candidate& other) const {
    return rank != other.rank ? rank < other.rank : guess < other.guess;
  }
};

}  // namespace bullpen::strategies::optimal
