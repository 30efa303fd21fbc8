#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <tuple>
#include <vector>

namespace bullpen::piles::nim {

using Nimber = std::uint32_t;
using SmallNimber = std::uint16_t;

// A value may also stand for a lead in points, which can be negative.
inline std::int32_t number_of(Nimber value) { return static_cast<std::int32_t>(value); }

// The nim values of the heaps 0, 1, 2…, at two bytes each unless one needs more. It grows by realloc, which
// moves a large block without ever holding it twice.
class Nimbers {
 public:
  std::size_t size() const { return size_; }
  std::size_t bytes_each() const { return high_.empty() ? 2 : 8; }
  Nimber operator[](std::size_t heap) const {
    return low_[heap] | (high_.empty() ? 0 : Nimber{high_[heap]} << 16);
  }

  void push_back(Nimber value) {
    if (size_ == capacity_) grow(size_ + 1);
    low_[size_++] = static_cast<SmallNimber>(value);
    if (value >> 16 == 0 && high_.empty()) return;
    high_.resize(size_);
    high_.back() = static_cast<SmallNimber>(value >> 16);
  }
  // The caller sets the low bits of new values.
  void resize(std::size_t size) {
    if (size > capacity_) grow(size);
    size_ = size;
    if (!high_.empty()) high_.resize(size);
  }

  // The low 16 bits of each, and the high ones, which are none while all are 0.
  std::span<SmallNimber> low() { return {low_.get(), size_}; }
  std::span<const SmallNimber> low() const { return {low_.get(), size_}; }
  std::span<const SmallNimber> high() const { return high_; }

 private:
  struct Free {
    void operator()(SmallNimber* block) const { std::free(block); }
  };

  void grow(std::size_t size) {
    const std::size_t capacity = size + size / 8 + 256;
    void* const block = std::realloc(low_.get(), capacity * sizeof(SmallNimber));
    if (block == nullptr) throw std::bad_alloc();
    std::ignore = low_.release();
    low_.reset(static_cast<SmallNimber*>(block));
    capacity_ = capacity;
  }

  std::unique_ptr<SmallNimber[], Free> low_;
  std::vector<SmallNimber> high_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace bullpen::piles::nim
