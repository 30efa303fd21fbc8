#include "piles/nim/subtraction.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstring>

#include "expression/arithmetic.hpp"
#include "expression/range.hpp"
#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::piles::nim {

struct SubtractionGame::Family {
  std::string_view name;
  Heap (*next)(const std::vector<Heap>& earlier);
};

namespace {

constexpr Heap kSmallAmount = 63;
constexpr Heap kMostInRanges = 1'000'000;

Heap next_square(const std::vector<Heap>& earlier) {
  return (std::ssize(earlier) + 1) * (std::ssize(earlier) + 1);
}

Heap next_fibonacci(const std::vector<Heap>& earlier) {
  return earlier.size() < 2 ? std::ssize(earlier) + 1 : earlier.back() + earlier[earlier.size() - 2];
}

Heap next_prime(const std::vector<Heap>& earlier) {
  Heap number = earlier.empty() ? 2 : earlier.back() + 1;
  while (!expression::is_prime(number)) ++number;
  return number;
}

// With fewer than 64 moves no value reaches 64, so the options of a heap fit one word.
void extend_by_words(Nimbers& list, std::size_t count, std::span<const Heap> amounts) {
  const std::size_t first = list.size();
  list.resize(count);
  const std::span<SmallNimber> values = list.low();
  std::size_t legal = 0;
  for (std::size_t heap = first; heap < count; ++heap) {
    while (legal < amounts.size() && static_cast<std::size_t>(amounts[legal]) <= heap) ++legal;
    std::uint64_t options = 0;
    for (const Heap amount : amounts.first(legal)) options |= std::uint64_t{1} << values[heap - amount];
    values[heap] = std::countr_one(options);
  }
}

// Sweeps over millions of small sets spend most of their time here. Each value is kept as a bit, in a buffer
// whose zeros before heap 0 stand for the moves that are not legal,
// and the moves are padded to a multiple of four.
void extend_small_set(Nimbers& list, std::size_t count, std::span<const Heap> amounts) {
  constexpr std::size_t kStretch = 256;
  std::array<std::uint64_t, kSmallAmount + kStretch> bits;
  std::array<Heap, kSmallAmount + 4> padded;
  std::fill_n(std::copy(amounts.begin(), amounts.end(), padded.begin()), 3, amounts.back());
  std::size_t heap = list.size();
  list.resize(count);
  const std::span<SmallNimber> values = list.low();
  while (heap < count) {
    std::uint64_t* bit = &bits[kSmallAmount];
    for (std::size_t back = amounts.back(); back > 0; --back)
      *(bit - back) = back <= heap ? std::uint64_t{1} << values[heap - back] : 0;
    for (const std::size_t end = std::min(count, heap + kStretch); heap < end; ++heap, ++bit) {
      std::uint64_t options = 0;
      for (const Heap* move = padded.data(); move < padded.data() + amounts.size(); move += 4)
        options |= (bit[-move[0]] | bit[-move[1]]) | (bit[-move[2]] | bit[-move[3]]);
      *bit = ~options & (options + 1);
      values[heap] = std::countr_one(options);
    }
  }
}

void extend_by_marks(Nimbers& values, std::size_t count, std::span<const Heap> amounts,
                     const RunControl& control) {
  std::vector<std::uint8_t> is_option(amounts.size() + 1);  // no value exceeds the number of moves
  for (std::size_t heap = values.size(); heap < count; ++heap) {
    if (heap % 256 == 255 && control.stop_requested()) return;
    const auto legal =
        std::upper_bound(amounts.begin(), amounts.end(), static_cast<Heap>(heap)) - amounts.begin();
    std::uint8_t* const marks = is_option.data();
    if (values.high().empty()) {
      const SmallNimber* const end = values.low().data() + heap;
      for (const Heap amount : amounts.first(legal)) marks[end[-amount]] = 1;
    } else {
      for (const Heap amount : amounts.first(legal)) marks[values[heap - amount]] = 1;
    }
    values.push_back(static_cast<Nimber>(std::find(marks, marks + legal, 0) - marks));
    std::memset(marks, 0, legal + 1);
  }
}

// False if the word is no range such as 1..10 or 2..20:2.
bool add_range(std::string_view word, std::vector<Heap>& amounts) {
  const auto range = expression::split_range(word);
  if (!range) return false;
  const auto number = [](std::string_view text) { return io::parse_integer(io::trim(text)).value_or(0); };
  const Heap first = number(range->first);
  const Heap last = number(range->last);
  const Heap step = range->step ? number(*range->step) : 1;
  if (first < 1 || last < first || last > kMaxSubtraction || step < 1 || step > kMaxSubtraction) return false;
  if (std::ssize(amounts) + (last - first) / step >= kMostInRanges)
    throw InputError("{} gives the subtraction set more than {} amounts", io::in_quotes(word), kMostInRanges);
  for (Heap amount = first; amount <= last; amount += step) amounts.push_back(amount);
  return true;
}

}  // namespace

SubtractionGame::SubtractionGame(std::vector<Heap> amounts) : amounts_(std::move(amounts)) {
  std::sort(amounts_.begin(), amounts_.end());
  amounts_.erase(std::unique(amounts_.begin(), amounts_.end()), amounts_.end());
  if (amounts_.empty() || amounts_.front() < 1 || amounts_.back() > kMaxSubtraction)
    throw InputError("a subtraction game needs amounts from 1 to {}", kMaxSubtraction);
}

SubtractionGame SubtractionGame::parse(std::string_view text) {
  static constexpr std::array<Family, 3> kFamilies = {
      {{"squares", next_square}, {"fibonacci", next_fibonacci}, {"primes", next_prime}}};
  text = io::without_braces(text);
  for (const Family& family : kFamilies) {
    if (text == family.name) return SubtractionGame(&family);
  }
  std::vector<Heap> amounts;
  amounts.reserve(text.size() / 2 + 1);
  for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
    end = std::find(text.begin() + start, text.end(), ',') - text.begin();
    const std::string_view word = text.substr(start, end - start);
    auto amount = io::parse_integer(word);
    if (!amount && add_range(word, amounts)) continue;
    if (!amount) amount = io::parse_integer(io::trim(word));
    if (!amount || *amount < 1 || *amount > kMaxSubtraction) {
      throw InputError(
          "{} in the subtraction set {} is no whole number from 1 to {}; write a list such as "
          "2,5,7 or 1..10, or "
          "squares, fibonacci or primes",
          io::in_quotes(word), io::in_quotes(text), kMaxSubtraction);
    }
    amounts.push_back(*amount);
  }
  return SubtractionGame(std::move(amounts));
}

std::string SubtractionGame::name() const {
  if (family_ != nullptr) return std::string(family_->name);
  std::string text(10 * amounts_.size(), ',');
  char* end = text.data();
  for (const Heap amount : amounts_) end = std::to_chars(end, end + 9, amount).ptr + 1;
  text.resize(end - text.data() - 1);
  return text;
}

std::span<const Heap> SubtractionGame::amounts_past(Heap heap) const {
  while (family_ != nullptr && (amounts_.empty() || amounts_.back() <= heap))
    amounts_.push_back(family_->next(amounts_));
  return amounts_;
}

void SubtractionGame::extend(Nimbers& values, std::size_t count, const RunControl& control) {
  if (values.size() >= count) return;
  const std::span<const Heap> amounts = amounts_past(static_cast<Heap>(count));
  if (amounts.back() <= kSmallAmount) return extend_small_set(values, count, amounts);
  if (amounts.size() < 64) return extend_by_words(values, count, amounts);
  extend_by_marks(values, count, amounts, control);
}

// A window of values as long as the largest move decides the next value, and so all that follow.
std::optional<PeriodTheorem> SubtractionGame::theorem() const {
  if (family_ != nullptr) return std::nullopt;
  return PeriodTheorem{.factor = 1, .least_preperiod = 0, .reach = amounts_.back()};
}

void SubtractionGame::list_moves(Heap heap, std::vector<Parts>& moves) const {
  const std::span<const Heap> amounts = amounts_past(heap);
  for (auto amount = amounts.begin(); amount != amounts.end() && *amount <= heap; ++amount)
    moves.push_back({heap - *amount});
}

}  // namespace bullpen::piles::nim
