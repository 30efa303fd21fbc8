#pragma once

#include "piles/questions/question.hpp"

namespace bullpen::piles {

// Gathers a question's values into its numbers, keeping no more of them than the answer needs.
class Collector {
 public:
  Collector(const Question& question, const RunControl& control) : question_(question), control_(control) {}

  void add(std::int64_t value);
  std::int64_t count() const { return count_; }
  // Throws InputError if a sum or a product overflows.
  std::vector<std::int64_t> finish();

 private:
  void keep_wanted();

  const Question& question_;
  const RunControl& control_;
  std::int64_t count_ = 0;
  std::int64_t least_ = INT64_MAX;
  std::int64_t most_ = INT64_MIN;
  __int128_t total_ = 0;  // the sum or the product
  std::vector<std::int64_t> kept_;
};

}  // namespace bullpen::piles
