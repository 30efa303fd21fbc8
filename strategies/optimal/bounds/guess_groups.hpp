#pragma once

#include <memory>
#include <vector>

#include "engine/table/large_buffer.hpp"
#include "engine/table/response_table.hpp"

// Anagrams of one guess differ in their bulls, but not in bulls plus cows. So that sum, t, sorts the secrets
// into the same classes for the whole group, and each guess can only split class t further, into at most t +
// 1 parts. Spreading every class evenly gives a bound for all the group's guesses at once. It is nearly
// tight: typically it leaves one or two groups in a hundred whose guesses have to be looked at.
namespace bullpen::strategies::optimal {

class GuessGroups {
 public:
  // Null where groups would not help, or do not fit `max_bytes`, or if the run is stopped meanwhile.
  static std::unique_ptr<GuessGroups> make(const engine::ResponseTable& table, std::size_t max_bytes,
                                           const RunControl& control);

  std::size_t count() const { return starts_.size() - 1; }
  // In whole tiles; copies of the last group fill them.
  std::size_t width() const { return width_; }
  int length() const { return length_; }
  std::size_t bytes() const { return sums_.size(); }

  // A group's guesses are the columns from start(group) up to start(group + 1).
  engine::Column start(std::size_t group) const { return starts_[group]; }
  std::size_t group_of(engine::CodeId guess) const { return group_of_[guess]; }
  // t - 1 for each group, so that t = 0 falls outside the kernels' counters. Secrets that are anagrams share
  // a row, which keeps the table in the cache.
  const std::uint8_t* row(engine::CodeId secret) const { return sums_.data() + group_of_[secret] * width_; }

  // For sets that are too large for the kernels' bytes: writes how many secrets each group has in each class,
  // as sizes[group * (length() + 1) + t].
  void count_classes(engine::Secrets secrets, std::vector<std::uint32_t>& sizes) const;

 private:
  GuessGroups() = default;

  int length_ = 0;
  std::size_t width_ = 0;
  std::vector<engine::Column> starts_;
  std::vector<std::uint32_t> group_of_;
  engine::LargeBuffer sums_;
};

}  // namespace bullpen::strategies::optimal
