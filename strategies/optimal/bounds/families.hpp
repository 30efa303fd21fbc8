#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <span>
#include <unordered_map>
#include <vector>

#include "engine/table/response_table.hpp"

// Worst cases in word games are decided by families: words that differ in one position only, such as bills,
// fills, hills. In a table they are rows that differ in few columns. A guess tells few of them apart, however
// well it splits the rest.
//
// A strategy for a set also finds each of its subsets, in no more guesses. So a guess is of no use if it
// leaves members of one family together that the guesses after it cannot all find. That is decided by a
// search of the family alone, which is tiny. It may play any guess of the table, so its "no" holds for every
// pool.
namespace bullpen::strategies::optimal {

// For all threads.
class Families {
 public:
  Families(const engine::ResponseTable& table, std::size_t max_bytes);

  // What they may grow to.
  std::size_t bytes() const { return families_.size() * bytes_each(); }

  // Clears the bits of those columns that begin no strategy for these secrets within so many guesses.
  void rule_out(engine::Secrets secrets, int guesses, std::span<std::uint64_t> columns) const;

 private:
  using Members = std::uint64_t;       // a bit for each
  using Parts = std::vector<Members>;  // without the winner

  struct Family {
    std::vector<engine::CodeId> secrets;
    // The rest is filled on first use, under the lock.
    std::mutex mutex;
    std::vector<Parts> splits;            // each only once
    std::vector<std::uint32_t> split_of;  // by column
    struct Known {
      int too_few = 1;
      int enough = engine::kMaxGuesses;
    };
    std::unordered_map<Members, Known> known;
    std::size_t steps_left = 0;

    void list_splits(const engine::ResponseTable& table);
    bool may_fit(Members members, int guesses);
    bool may_fit_after(const Parts& parts, Members members, int guesses);
  };
  struct Place {
    std::uint32_t family;
    std::uint32_t member;
  };

  std::size_t bytes_each() const;

  const engine::ResponseTable& table_;
  mutable std::deque<Family> families_;     // the largest first
  std::vector<std::vector<Place>> places_;  // by code
};

}  // namespace bullpen::strategies::optimal
