#pragma once

#include <string_view>
#include <type_traits>
#include <vector>

#include "runtime/team.hpp"

// Plain values and vectors of them, as the bytes that they are in memory. All processes run one build.
namespace bullpen::strategies::optimal {

template <class T>
concept Plain = std::is_trivially_copyable_v<T>;

template <Plain T>
void append(std::string& bytes, const T& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

template <Plain T>
void append(std::string& bytes, const std::vector<T>& values) {
  append(bytes, values.size());
  bytes.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
}

template <Plain T>
void extract(std::string_view& bytes, T& value) {
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&value), sizeof value));
}

template <Plain T>
void extract(std::string_view& bytes, std::vector<T>& values) {
  std::size_t count = 0;
  extract(bytes, count);
  values.resize(count);
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(values.data()), count * sizeof(T)));
}

Team::Bytes pack(const auto&... values) {
  std::string bytes;
  (append(bytes, values), ...);
  return std::make_shared<const std::string>(std::move(bytes));
}

void unpack(std::string_view bytes, auto&... values) { (extract(bytes, values), ...); }

}  // namespace bullpen::strategies::optimal
