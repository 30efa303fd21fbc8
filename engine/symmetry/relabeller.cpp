#include "engine/symmetry/relabeller.hpp"

#include <algorithm>
#include <numeric>
#include <span>

#include "engine/feedback/rule.hpp"

namespace bullpen::engine {
namespace {

// These two decide which image a set gets, and so its key. Other values would leave old checkpoints true, but
// of less use.
constexpr int kMostOrders = 720;                // of tied positions; long codes have too many to try
constexpr std::size_t kLeastForAllOrders = 40;  // smaller sets are solved sooner than matched

constexpr std::uint32_t scramble(std::uint32_t count) {
  const std::uint32_t spread = count * 0x9E3779B1U;
  return (spread ^ spread >> 15) * 0x85EBCA6BU;
}

constexpr Code kInOrder = [] {
  Code order{};
  std::iota(order.begin(), order.end(), 0);
  return order;
}();

std::uint64_t pack(const Code& order, int length) {
  std::uint64_t packed = 0;
  for (int i = 0; i < length; ++i) packed = packed << 4 | order[i];
  return packed;
}

// What a secret adds to the counts of its symbols: 1, and a hash of its weight in bits that no count reaches.
constexpr std::uint32_t count_of(std::int64_t weight) {
  return 1 + static_cast<std::uint32_t>(mix(weight)) * 2 * static_cast<std::uint32_t>(kMaxCodes);
}

template <int Length>
Key sum_images(const Code* codes, const std::int64_t* weights, Secrets secrets, int length, int symbols,
               const Relabelling& map) {
  Key key;
  for (const CodeId secret : secrets) {
    std::uint64_t image = 0;
    for (int i = 0; i < (Length > 0 ? Length : length); ++i)
      image = image * symbols + map.symbol[codes[secret][map.source[i]]];
    key += weights == nullptr ? Key::of(image) : Key::of_weighted(image, weights[secret]);
  }
  return key;
}

}  // namespace

Relabeller::Relabeller(const Game& game, std::function<void()> heartbeat)
    : heartbeat_(std::move(heartbeat)),
      codes_(game.codes().data()),
      weights_(game.weights_ignore_labels() ? nullptr : game.costs().weights.data()),
      length_(game.source().codes().length),
      symbols_(static_cast<int>(game.source().codes().alphabet.size())),
      group_(game.symmetry_group()),
      counts_(enabled() ? static_cast<std::size_t>(length_) * symbols_ : 0) {
  if (!enabled()) return;
  // A numeric game's class 0 has one member at most, so its other marks can keep all their bits.
  const bool has_tags = group_->is_found;
  for (int i = 0; i < length_; ++i) {
    const std::uint64_t own = group_->position_class[i];
    position_masks_[i] = has_tags ? ~std::uint64_t{0} >> 4 : own * ~std::uint64_t{0};
    position_tags_[i] = has_tags ? own << 60 : 0;
  }
  for (int s = 0; s < symbols_; ++s) {
    const std::uint32_t own = group_->symbol_class[s];
    symbol_masks_[s] = has_tags ? 0x00FFFF00 : own * 0xFFFFFF00;
    symbol_tags_[s] = (has_tags ? own << 24 : 0) | s;
  }
  // An image is a number, and so is an id. A word list's checkpoint may hold keys of ids, which must not
  // match.
  if (has_tags) key_of_group_ = Key::of(Key::Tag::found_symmetry, 0);
}

// Marks that do not depend on the present labels put the positions in order.
void Relabeller::order_positions(Secrets secrets) {
  const int length = length_;
  const int symbols = symbols_;
  std::uint32_t* const counts = counts_.data();
  std::fill(counts_.begin(), counts_.end(), 0);
  for (const CodeId secret : secrets) {
    const Code code = codes_[secret];
    const std::uint32_t count = weights_ == nullptr ? 1 : count_of(weights_[secret]);
    for (int i = 0; i < length; ++i) counts[i * symbols + code[i]] += count;
  }
  for (std::uint32_t& count : counts_) count = scramble(count);
  std::fill_n(symbol_marks_.begin(), symbols, 1);
  for (int i = 0; i < length; ++i) {
    for (int s = 0; s < symbols; ++s) symbol_marks_[s] += counts[i * symbols + s];
  }
  for (int i = 0; i < length; ++i) {
    std::uint64_t mark = 0;
    for (int s = 0; s < symbols; ++s) mark += std::uint64_t{counts[i * symbols + s]} * symbol_marks_[s];
    position_marks_[i] = ((mark | 1) & position_masks_[i]) | position_tags_[i];
  }
  for (int i = 0; i < length; ++i) {
    int place = 0;
    for (int j = 0; j < length; ++j)
      place += j < i ? position_marks_[j] <= position_marks_[i] : position_marks_[j] < position_marks_[i];
    map_.source[place] = static_cast<std::uint8_t>(i);
  }
}

// Steps through the orders of positions with equal marks; false once they are back at the first.
bool Relabeller::next_order_of_ties() {
  for (int first = 0, end = 1; first < length_; first = end++) {
    while (end < length_ && position_marks_[map_.source[end]] == position_marks_[map_.source[first]]) ++end;
    if (std::next_permutation(map_.source.begin() + first, map_.source.begin() + end)) return true;
  }
  return false;
}

std::uint32_t Relabeller::mark_of(int symbol) const {
  std::uint32_t mark = 0;
  for (int i = 0; i < length_; ++i) mark = mark * 0x2C1B3C6DU + counts_[map_.source[i] * symbols_ + symbol];
  return mark;
}

// A mark's low byte is the symbol itself, so that marks differ and their places in order are a permutation.
void Relabeller::order_symbols() {
  const int symbols = symbols_;
  for (int s = 0; s < symbols; ++s)
    symbol_marks_[s] = ((mark_of(s) | 0x100) & symbol_masks_[s]) | symbol_tags_[s];
  for (int s = 0; s < symbols; ++s) {
    int place = 0;
    for (int other = 0; other < symbols; ++other) place += symbol_marks_[other] < symbol_marks_[s] ? 1 : 0;
    map_.symbol[s] = static_cast<std::uint8_t>(place);
  }
}

Key Relabeller::image_key(Secrets secrets, const Map& map) const {
  constexpr std::array kByLength = {sum_images<0>, sum_images<1>, sum_images<2>, sum_images<3>,
                                    sum_images<4>, sum_images<5>, sum_images<6>};
  constexpr std::size_t kLeastForHeartbeat = 1 << 16;
  if (secrets.size() >= kLeastForHeartbeat && heartbeat_) heartbeat_();
  const auto sum = kByLength[length_ < std::ssize(kByLength) ? length_ : 0];
  return sum(codes_, weights_, secrets, length_, symbols_, map);
}

// The orders of tied positions whose counts have the least signature. That does not depend on the labels
// either, and is far cheaper than an image.
void Relabeller::list_best_orders() {
  std::uint64_t least = ~std::uint64_t{0};
  orders_.clear();
  int tried = 0;
  do {
    std::uint64_t signature = 0;
    for (int s = 0; s < symbols_; ++s) signature += scramble(mark_of(s));
    if (signature < least) orders_.clear();
    least = std::min(least, signature);
    if (signature == least) orders_.push_back(map_.source);
  } while (++tried < kMostOrders && next_order_of_ties());
}

// Adds a relabelling that maps the set onto itself, and all that can then be composed.
void Relabeller::add_symmetry(const Map& map) {
  generators_.push_back(map);
  const auto add = [&](const Map& first, const Map& second) {
    Code source{};
    for (int i = 0; i < length_; ++i) source[i] = first.source[second.source[i]];
    if (is_known(source)) return;
    Map both{source};
    for (int s = 0; s < symbols_; ++s) both.symbol[s] = second.symbol[first.symbol[s]];
    known_orders_.push_back(pack(source, length_));
    maps_.push_back(both);
  };
  known_orders_.push_back(pack(map.source, length_));
  maps_.push_back(map);
  for (std::size_t i = 0; i < maps_.size() && maps_.size() < kMostOrders; ++i) {
    for (const Map& generator : generators_) add(maps_[i], generator);
  }
}

bool Relabeller::is_known(const Code& source) const {
  const std::uint64_t order = pack(source, length_);
  return order == pack(kInOrder, length_) ||
         std::find(known_orders_.begin(), known_orders_.end(), order) != known_orders_.end();
}

// Leaves the relabelling with the least image in map_, and the symmetries that it met in maps_.
Key Relabeller::try_best_orders(Secrets secrets) {
  list_best_orders();
  maps_.clear();
  generators_.clear();
  known_orders_.clear();
  map_.source = orders_.front();
  order_symbols();
  Key least = image_key(secrets, map_);
  if (orders_.size() == 1) return least;

  const Map first = map_;
  const Key own = least;
  Map best = first;
  std::array<std::uint8_t, kMaxSymbols> back;
  for (int s = 0; s < symbols_; ++s) back[first.symbol[s]] = static_cast<std::uint8_t>(s);
  for (const Code& order : std::span(orders_).subspan(1)) {
    // Where another order gives the same image, going there and back by the first maps the set onto itself.
    Map round_trip{};
    for (int i = 0; i < length_; ++i) round_trip.source[first.source[i]] = order[i];
    if (is_known(round_trip.source)) continue;
    map_.source = order;
    order_symbols();
    const Key image = image_key(secrets, map_);
    if (image < least) best = map_;
    least = std::min(least, image);
    if (image != own) continue;
    for (int s = 0; s < symbols_; ++s) round_trip.symbol[s] = back[map_.symbol[s]];
    add_symmetry(round_trip);
  }
  map_.source = best.source;
  order_symbols();
  return least;
}

Key Relabeller::key(Secrets secrets, Relabelling* chosen) {
  order_positions(secrets);
  const bool thorough = secrets.size() >= kLeastForAllOrders;
  if (!thorough) order_symbols();
  const Key key = thorough ? try_best_orders(secrets) : image_key(secrets, map_);
  if (chosen != nullptr) *chosen = map_;
  return key + key_of_group_;
}

// Two symbols are alike if swapping them leaves the set as it is.
void Relabeller::find_alike_symbols(Secrets secrets, Key own, Symmetry& symmetry) {
  const auto absent = [&](int symbol) {
    for (int i = 0; i < length_; ++i) {
      if (counts_[i * symbols_ + symbol] != scramble(0)) return false;
    }
    return true;
  };
  const auto swappable = [&](int a, int b) {
    if (symbol_marks_[a] >> 8 != symbol_marks_[b] >> 8) return false;
    if (absent(a) && absent(b)) return true;
    Map swapped = map_;
    std::swap(swapped.symbol[a], swapped.symbol[b]);
    return image_key(secrets, swapped) == own;
  };
  symmetry.has_alike_symbols_ = false;
  for (int s = 0; s < symbols_; ++s) {
    symmetry.first_alike_[s] = symmetry.next_alike_[s] = symmetry.previous_alike_[s] =
        static_cast<std::uint8_t>(s);
    for (int earlier = s - 1; earlier >= 0; --earlier) {
      if (!swappable(earlier, s)) continue;
      symmetry.has_alike_symbols_ = true;
      symmetry.first_alike_[s] = symmetry.first_alike_[earlier];
      symmetry.previous_alike_[s] = static_cast<std::uint8_t>(earlier);
      // Symbols that no secret holds all score nothing, so with repeats the first of them can stand for all.
      if (!(group_->merges_absent_symbols && absent(s)))
        symmetry.next_alike_[earlier] = static_cast<std::uint8_t>(s);
      break;
    }
  }
}

void Relabeller::find_symmetry(Secrets secrets, Symmetry& symmetry) {
  order_positions(secrets);
  const Key own = try_best_orders(secrets);
  symmetry.length_ = length_;
  symmetry.maps_ = maps_;
  find_alike_symbols(secrets, own, symmetry);
}

}  // namespace bullpen::engine
