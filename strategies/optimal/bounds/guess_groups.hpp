#pragma once

#include <bit>
#include <memory>
#include <vector>

#include "engine/table/anagram_groups.hpp"
#include "engine/table/large_buffer.hpp"
#include "engine/table/response_table.hpp"

// The class of every secret for every group of engine::AnagramGroups, as a table for the kernels.
namespace bullpen::strategies::optimal {

class GuessGroups {
 public:
  // Null where groups would not help, or do not fit `max_bytes`, or if the run is stopped meanwhile.
  static std::unique_ptr<GuessGroups> make(const engine::ResponseTable& table, std::size_t max_bytes,
                                           const RunControl& control);

  // For any history.
  static bool serves(const engine::Game& /*game*/) { return true; }

  std::size_t count() const { return anagrams_->count(); }
  // In whole tiles; copies of the last group fill them.
  std::size_t width() const { return width_; }
  int length() const { return anagrams_->length(); }
  std::size_t bytes() const { return sums_.size(); }

  engine::Column start(std::size_t group) const { return anagrams_->start(group); }
  std::size_t group_of(engine::CodeId guess) const { return group_of_[guess]; }
  // t - 1 for each group, so that t = 0 falls outside the kernels' counters. Secrets that are anagrams share
  // a row, which keeps the table in the cache.
  const std::uint8_t* row(engine::CodeId secret) const { return sums_.data() + group_of_[secret] * width_; }

  // As ResponseTable::reply, without its cache miss.
  engine::Reply reply(engine::CodeId secret, engine::CodeId guess) const {
    constexpr std::uint64_t kOnes = 0x0101010101010101;
    constexpr std::uint64_t kLow = 127 * kOnes;
    const std::uint64_t differences = first_symbols(secret) ^ first_symbols(guess);
    // The top bit of each byte that is not 0, and then their sum.
    const int misses =
        static_cast<int>(((((differences & kLow) + kLow) | differences) >> 7 & kOnes) * kOnes >> 56);
    const int common = static_cast<std::uint8_t>(row(secret)[group_of_[guess]] + 1);
    return engine::first_reply_with_misses(misses) + common - (length() - misses);
  }

 private:
  explicit GuessGroups(const engine::ResponseTable& table)
      : anagrams_(table.groups()), codes_(table.game().codes().data()), width_(anagrams_->scorer().width()) {}
  std::uint64_t first_symbols(engine::CodeId id) const {
    return std::bit_cast<std::array<std::uint64_t, 2>>(codes_[id])[0];
  }

  const std::shared_ptr<const engine::AnagramGroups> anagrams_;
  const engine::Code* codes_;
  std::size_t width_;
  std::vector<std::uint32_t> group_of_;
  engine::LargeBuffer sums_;
};

}  // namespace bullpen::strategies::optimal
