#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <memory>
#include <mutex>
#include <typeindex>
#include <vector>

namespace bullpen::engine {

// What a game keeps between calls, such as its table and the search's memo: at most one object of each type.
// Any of them can be made again, so forgetting is safe, and whoever is using one keeps it alive. Its members
// may be called from many threads. Nothing is made under its lock, so two threads may make the same thing.
class Cache {
 public:
  // Null if there is none.
  template <class T>
  std::shared_ptr<T> find() const {
    return std::static_pointer_cast<T>(find(typeid(T)));
  }

  // Puts it in the place of any other of its type, unless it is null. T has a member bytes().
  template <class T>
  std::shared_ptr<T> keep(std::shared_ptr<T> object) {
    if (object) keep({typeid(T), object, [own = object.get()] { return own->bytes(); }});
    return object;
  }

  // Forgets objects, the largest first, until those that are not `in_use` take at most `max_bytes`. Returns
  // what those take then.
  std::size_t trim(std::size_t max_bytes, std::initializer_list<const void*> in_use);

 private:
  struct Entry {
    std::type_index type;
    std::shared_ptr<void> object;
    std::function<std::size_t()> bytes;
  };
  std::shared_ptr<void> find(std::type_index type) const;
  void keep(Entry entry);

  mutable std::mutex mutex_;
  std::vector<Entry> entries_;
};

}  // namespace bullpen::engine
