#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "piles/nim/nim_checkpoint.hpp"

// Games on one heap: their nim values, or else their outcome classes or scores, and the periods of those.
namespace bullpen::piles::nim {

using Heap = std::int64_t;

struct Period {
  Heap preperiod = 0;  // the least e with G(n + length) = G(n) for all n >= e
  Heap length = 0;
  bool operator==(const Period&) const = default;
};

// A period p from heap e holds for ever once it holds among the first
// factor * (max(e, least_preperiod) + p) + reach heaps.
struct PeriodTheorem {
  Heap factor = 1;
  Heap least_preperiod = 0;
  Heap reach = 0;

  Heap heaps_needed(Period period) const;
};

// The least period that `theorem` proves from the first `count` values, if any.
std::optional<Period> find_period(const Nimbers& values, Heap count, const PeriodTheorem& theorem);

enum class ValueKind { nim_value, outcome_class, score };

struct NimValues {
  Nimbers values;                // of the heaps 0, 1, 2...; with a period, just those that its proof needs
  std::optional<Period> period;  // only if proved
  std::optional<Stopped> stop;   // the limit or signal that ended the work early, if one did
  ValueKind kind = ValueKind::nim_value;
  std::optional<Period> outcome_period;  // of who wins, only if proved

  bool knows(Heap heap) const { return period || heap < static_cast<Heap>(values.size()); }
  Nimber at(Heap heap) const;
};

// What a move leaves of a heap.
struct Parts {
  Heap first = 0;
  Heap second = 0;  // 0 unless the heap was split
  std::vector<Heap> more;

  template <class Visit>
  void for_each(Visit visit) const {
    visit(first);
    if (second != 0) visit(second);
    for (const Heap heap : more) visit(heap);
  }
};

// A game keeps what it has learned between calls, so one object serves one computation.
class HeapSequence {
 public:
  virtual ~HeapSequence() = default;

  virtual ValueKind kind() const { return ValueKind::nim_value; }
  // Appends values until there are `count` or a few more, the run is stopped, or its memory is full.
  virtual void extend(Nimbers& values, std::size_t count, const RunControl& control) = 0;
  // Nothing where no finite number of values proves a period.
  virtual std::optional<PeriodTheorem> theorem() const = 0;
  virtual bool splits() const { return false; }
};

// An impartial game, whose heaps can be played together.
class HeapGame : public HeapSequence {
 public:
  virtual void list_moves(Heap heap, std::vector<Parts>& moves) const = 0;
  // At most `most` of the moves from `heap`, which `known` knows, that leave the nim value `target`.
  virtual std::vector<Parts> moves_to(Heap heap, Nimber target, const NimValues& known,
                                      std::size_t most) const;

 protected:
  // Of a heap that a move from a known one leaves.
  virtual Nimber value_of_part(Heap heap, const NimValues& known) const { return known.at(heap); }
};

inline constexpr Heap kMaxLastHeap = 2'000'000'000;

// The values of the heaps up to `last_heap`, or fewer if a period is proved first.
NimValues compute_values(HeapSequence& game, Heap last_heap, const RunControl& control,
                         NimCheckpoint* checkpoint = nullptr);

}  // namespace bullpen::piles::nim
