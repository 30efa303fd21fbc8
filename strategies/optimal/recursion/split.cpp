#include "strategies/optimal/recursion/split.hpp"

#include <algorithm>
#include <cassert>

namespace bullpen::strategies::optimal {

namespace {

// For the usual dozen parts, counting ranks beats a sort whose branches cannot be predicted.
// The keys all differ.
void sort_descending(std::uint64_t* keys, std::size_t count) {
  constexpr std::size_t kFew = 32;
  if (count > kFew || std::any_of(keys, keys + count, [](std::uint64_t key) { return key >> 31 != 0; })) {
    return std::sort(keys, keys + count, std::greater<>());
  }
  std::int32_t few[kFew] = {};
  std::copy_n(keys, count, few);
  const std::size_t padded = count <= kFew / 2 ? kFew / 2 : kFew;
  for (std::size_t i = 0; i < count; ++i) {
    int rank = 0;
    for (std::size_t j = 0; j < kFew / 2; ++j) rank += few[j] > few[i] ? 1 : 0;
    for (std::size_t j = kFew / 2; j < padded; ++j) rank += few[j] > few[i] ? 1 : 0;
    keys[rank] = few[i];
  }
}

}  // namespace

Split::Split(const SearchSpace& space) : space_(space), counts_(space.game.feedback().reply_count()) {}

void Split::assign(const Node& node, engine::Column guess) {
  parent_ = &node;
  guess_ = guess;
  const std::size_t size = node.size();
  if (secrets_.size() < size) {
    secrets_.resize(size);
    places_.resize(size);
    order_.resize(std::min(size, counts_.size()) + 1);
    parts_.resize(order_.size());
  }
  const engine::ResponseTable& table = space_.table;
  const engine::CodeId* const secrets = node.secrets.data();
  Place* const places = places_.data();
  std::uint32_t* const counts = counts_.data();
  std::uint64_t* const order = order_.data();
  if (table.stored_in_bytes()) {
    for (std::size_t i = 0; i < size; ++i) places[i].reply = table.row(secrets[i])[guess];
  } else {
    for (std::size_t i = 0; i < size; ++i) places[i].reply = table.reply(secrets[i], guess);
  }
  std::size_t found = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const std::uint32_t reply = places[i].reply;
    const std::uint32_t index = counts[reply]++;
    places[i].index = index;
    order[found] = reply;
    found += index == 0 ? 1 : 0;
  }
  const bool wins = counts[engine::kWin] != 0;

  // Each reply goes beside its count, so that plain integers sort the parts.
  for (std::size_t i = 0; i < found; ++i)
    order[i] |= order[i] == engine::kWin ? 0 : std::uint64_t{counts[order[i]]} << 16;
  sort_descending(order, found);
  part_count_ = found - (wins ? 1 : 0);
  std::uint32_t start = 0;
  for (std::size_t i = 0; i < found; ++i) {
    Part& part = parts_[i];
    part.reply = static_cast<engine::Reply>(order[i]);
    part.first = secrets_.data() + start;
    part.size = std::exchange(counts[part.reply], start);
    part.has_key = false;
    start += part.size;
  }
  assert(start == size && counts_.size() >= found);
  engine::CodeId* const sorted = secrets_.data();
  for (std::size_t i = 0; i < size; ++i) sorted[counts[places[i].reply] + places[i].index] = secrets[i];
  for (std::size_t i = 0; i < found; ++i) counts[parts_[i].reply] = 0;
}

}  // namespace bullpen::strategies::optimal
