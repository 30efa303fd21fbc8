#include "strategies/optimal/memo/memo.hpp"

#include <oneapi/tbb/spin_mutex.h>

#include <cassert>
#include <mutex>
#include <utility>

namespace bullpen::strategies::optimal {
namespace {

constexpr std::size_t kSegments = 256;  // many locks, and growth in small steps
constexpr std::size_t kWindow = 12;     // slots that a key may take, from its home on
constexpr std::size_t kFirstSlots = 32;
// A third is left over for the allocator, which does not hand back at once what growing has freed.
constexpr std::size_t kBytesEachSlot = sizeof(Memo::Entry) * 3 / 2;

}  // namespace

struct alignas(64) Memo::Segment {
  tbb::spin_mutex mutex;
  std::vector<Entry> slots;
  std::size_t used = 0;

  // The key's own slot, else a free one, else that of the smallest set.
  Entry& slot_for(Key key) {
    Entry* const home = &slots[(key.low >> 32) * (slots.size() - kWindow + 1) >> 32];
    Entry* smallest = home;
    for (Entry* slot = home; slot != home + kWindow; ++slot) {
      if (slot->secrets == 0 || slot->key == key) return *slot;
      if (slot->secrets < smallest->secrets) smallest = slot;
    }
    return *smallest;
  }

  void put(const Entry& entry) {
    Entry& slot = slot_for(entry.key);
    used += slot.secrets == 0 ? 1 : 0;
    const bool known = slot.secrets != 0 && slot.key == entry.key;
    slot = known ? Entry{entry.key, std::max(slot.cost, entry.cost), entry.secrets,
                         std::max(slot.stage, entry.stage)}
                 : entry;
  }

  void grow(std::size_t size) {
    const std::vector<Entry> old = std::exchange(slots, std::vector<Entry>(size));
    used = 0;
    for (const Entry& entry : old) {
      if (entry.secrets != 0) put(entry);
    }
  }
};

Memo::Memo(std::size_t max_bytes) : segments_(std::make_unique<Segment[]>(kSegments)) {
  set_limit(max_bytes);
}

Memo::~Memo() = default;

void Memo::set_limit(std::size_t max_bytes) {
  max_slots_ = std::max(kFirstSlots, max_bytes / kSegments / kBytesEachSlot);
}

std::size_t Memo::bytes() const { return slots_ * kBytesEachSlot; }

void Memo::grow(Segment& segment, std::size_t wanted_slots) {
  const std::size_t size = std::clamp<std::size_t>(wanted_slots, kFirstSlots, max_slots_);
  if (size <= segment.slots.size()) return;
  slots_ += size - segment.slots.size();
  segment.grow(size);
}

Memo::Segment& Memo::segment_of(Key key) const { return segments_[key.high % kSegments]; }

std::optional<Bound> Memo::find(Key key) const {
  Segment& segment = segment_of(key);
  const std::lock_guard lock(segment.mutex);
  if (segment.slots.empty()) return std::nullopt;
  const Entry& slot = segment.slot_for(key);
  if (slot.secrets == 0 || slot.key != key) return std::nullopt;
  return Bound{slot.cost, slot.stage};
}

void Memo::store(const Entry& entry) {
  assert(entry.cost >= 0 && entry.secrets > 0);
  Segment& segment = segment_of(entry.key);
  const std::lock_guard lock(segment.mutex);
  const std::size_t size = segment.slots.size();
  if (segment.used * 2 >= size) grow(segment, size * 2);
  segment.put(entry);
}

void Memo::store_all(const std::vector<Entry>& entries) {
  const std::size_t for_each_segment = entries.size() / kSegments;
  for (std::size_t i = 0; for_each_segment > 0 && i < kSegments; ++i) {
    Segment& segment = segments_[i];
    const std::lock_guard lock(segment.mutex);
    const std::size_t needed = segment.used + for_each_segment;
    if (needed * 2 > segment.slots.size()) grow(segment, needed * 3);
  }
  for (const Entry& entry : entries) store(entry);
}

void Memo::for_each(const std::function<void(const Entry&)>& visit) const {
  for (std::size_t i = 0; i < kSegments; ++i) {
    const std::lock_guard lock(segments_[i].mutex);
    for (const Entry& entry : segments_[i].slots) {
      if (entry.secrets != 0) visit(entry);
    }
  }
}

}  // namespace bullpen::strategies::optimal
