#include "piles/nim/witnesses.hpp"

#include <algorithm>
#include <numeric>

namespace bullpen::piles::nim {
namespace {

constexpr std::size_t kLatestHeaps = 32'768;
constexpr std::size_t kLargestChosenPart = 32'768;
constexpr std::size_t kMostChosen = 2048;
constexpr std::size_t kMostInAll = 4096;

std::vector<SmallNimber> most_frequent_first(std::span<const SmallNimber> values, std::size_t width) {
  std::vector<std::size_t> frequency(width);
  for (const SmallNimber value : values) ++frequency[value];
  std::vector<SmallNimber> order(width);
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](SmallNimber value) { return frequency[value] == 0; });
  std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return frequency[a] > frequency[b]; });
  return order;
}

}  // namespace

void Witnesses::renew(std::span<const SmallNimber> values, std::size_t width, int taken) {
  moves_.resize(width);
  bitmaps_.resize(width * kBitmapBits / 64);
  const auto partners = most_frequent_first(values.last(std::min(values.size() / 2, kLatestHeaps)), width);
  std::vector<std::vector<std::size_t>> distances(width);  // by the value of the part
  for (std::size_t part = kBlock; part < std::min((values.size() - taken) / 2, kLargestChosenPart); ++part)
    distances[values[part]].push_back(part + taken);
  for (std::size_t target = 0; target < width; ++target) {
    std::vector<std::int64_t>& list = moves_[target];
    if (list.empty()) continue;
    list.clear();
    for (const SmallNimber partner : partners) {
      for (const std::size_t distance : distances[target ^ partner]) {
        if (list.size() < kMostChosen) list.push_back(bit_offset(distance, partner));
      }
    }
  }
}

void Witnesses::catch_up(std::span<const SmallNimber> values) {
  if (values.size() > first_heap_ + 2 * kWindow) {
    std::fill(bitmaps_.begin(), bitmaps_.end(), 0);
    next_heap_ = first_heap_ = values.size() - kWindow;
  }
  for (; next_heap_ < values.size(); ++next_heap_) {
    const std::size_t bit = values[next_heap_] * kBitmapBits + next_heap_ - first_heap_;
    bitmaps_[bit / 64] |= std::uint64_t{1} << bit % 64;
  }
}

void Witnesses::learn(SmallNimber target, std::size_t distance, SmallNimber partner) {
  std::vector<std::int64_t>& list = moves_[target];
  if (distance < kBlock || distance > kWindow || list.size() >= kMostInAll) return;
  // The heaps of one block often find the same few moves.
  const auto newest = list.end() - std::min<std::ptrdiff_t>(std::ssize(list), 16);
  const std::int64_t move = bit_offset(distance, partner);
  if (std::find(newest, list.end(), move) == list.end()) list.push_back(move);
}

BlockBits Witnesses::misses(std::size_t target, BlockBits heaps) const {
  return clear_where_any(heaps, bitmaps_.data(), static_cast<std::int64_t>(next_heap_ - first_heap_),
                         moves_[target]);
}

}  // namespace bullpen::piles::nim
