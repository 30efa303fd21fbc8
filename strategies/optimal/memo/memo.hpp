#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "strategies/optimal/node.hpp"

// The bounds found so far, for all threads. Each entry is a true fact about a set, whichever search found it,
// so any search may use it. The memo grows up to its limit and then forgets small sets first. Forgetting is
// always safe, for a missing bound is just worked out again.
namespace bullpen::strategies::optimal {

class Memo {
 public:
  struct Entry {
    Key key;
    Cost cost = 0;
    std::uint16_t secrets = 0;  // saturates; 0 marks a free slot
    Stage stage = Stage::rough;

    static Entry of(Key key, Bound bound, std::size_t secrets) {
      return {key, std::min(bound.cost, kImpossible),
              static_cast<std::uint16_t>(std::min<std::size_t>(secrets, 65535)), bound.stage};
    }
  };

  explicit Memo(std::size_t max_bytes);
  ~Memo();

  // For its further growth: it never shrinks.
  void set_limit(std::size_t max_bytes);
  std::size_t bytes() const;

  std::optional<Bound> find(Key key) const;
  // Keeps the better of this and what is known.
  void store(const Entry& entry);
  void store(Key key, Bound bound, std::size_t secrets) { store(Entry::of(key, bound, secrets)); }
  // Makes room first. The order of for_each() is that of the slots, so entries that come from it would
  // otherwise crowd into the first few of a small memo, and push each other out.
  void store_all(const std::vector<Entry>& entries);
  // Safe while others store: each entry that it sees is whole.
  void for_each(const std::function<void(const Entry&)>& visit) const;

 private:
  struct Segment;
  Segment& segment_of(Key key) const;

  void grow(Segment& segment, std::size_t wanted_slots);

  std::atomic<std::size_t> max_slots_;  // of one segment
  std::atomic<std::size_t> slots_{0};   // of all
  std::unique_ptr<Segment[]> segments_;
};

}  // namespace bullpen::strategies::optimal
