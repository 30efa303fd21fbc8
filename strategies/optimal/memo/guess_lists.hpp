#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "strategies/optimal/bounds/candidate.hpp"
#include "strategies/optimal/node.hpp"

// The whole lists of guesses of the largest sets, for all threads. Each narrow search asks for them, and then
// the tree, the lower bound and the exact search do, and making one takes longer than anything else at such a
// set.
namespace bullpen::strategies::optimal {

class GuessLists {
 public:
  explicit GuessLists(std::size_t max_bytes) : bytes_left_(max_bytes) {}

  // Null if there is none. A list never changes or moves.
  const std::vector<Candidate>* find(Key key) const {
    const std::lock_guard lock(mutex_);
    const auto entry = lists_.find(key);
    return entry == lists_.end() ? nullptr : &entry->second;
  }

  // The first lists are those nearest to the root, so once it is full it keeps what it has.
  void store(Key key, const std::vector<Candidate>& list) {
    const std::size_t bytes = (list.size() + 8) * sizeof(Candidate);
    const std::lock_guard lock(mutex_);
    if (bytes <= bytes_left_ && lists_.try_emplace(key, list).second) bytes_left_ -= bytes;
  }

 private:
  mutable std::mutex mutex_;
  std::map<Key, const std::vector<Candidate>> lists_;
  std::size_t bytes_left_;
};

}  // namespace bullpen::strategies::optimal
