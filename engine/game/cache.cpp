#include "engine/game/cache.hpp"

#include <algorithm>
#include <numeric>

namespace bullpen::engine {

std::shared_ptr<void> Cache::find(std::type_index type) const {
  const std::lock_guard lock(mutex_);
  const auto entry = std::ranges::find(entries_, type, &Entry::type);
  return entry != entries_.end() ? entry->object : nullptr;
}

void Cache::keep(Entry entry) {
  const std::lock_guard lock(mutex_);
  std::erase_if(entries_, [&](const Entry& old) { return old.type == entry.type; });
  entries_.push_back(std::move(entry));
}

std::size_t Cache::trim(std::size_t max_bytes, std::initializer_list<const void*> in_use) {
  const auto idle_bytes = [&](const Entry& entry) {
    return std::ranges::count(in_use, entry.object.get()) > 0 ? 0 : entry.bytes();
  };
  const std::lock_guard lock(mutex_);
  while (true) {
    const std::size_t bytes =
        std::transform_reduce(entries_.begin(), entries_.end(), std::size_t{0}, std::plus<>(), idle_bytes);
    if (bytes <= max_bytes) return bytes;
    entries_.erase(std::ranges::max_element(entries_, {}, idle_bytes));
  }
}

}  // namespace bullpen::engine
