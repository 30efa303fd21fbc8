#include "piles/nim/subtraction_variants.hpp"

#include <algorithm>

#include "piles/solution.hpp"
#include "runtime/errors.hpp"

namespace bullpen::piles::nim {

void PartizanSubtraction::extend(Nimbers& values, std::size_t count, const RunControl& control) {
  const std::span<const Heap> left = left_.amounts_past(static_cast<Heap>(count));
  const std::span<const Heap> right = right_.amounts_past(static_cast<Heap>(count));
  for (Heap heap = std::ssize(values); values.size() < count; ++heap) {
    if (heap % 256 == 255 && control.stop_requested()) return;
    // The class of a player has the bit that says whether he wins by starting.
    const auto bit_for = [&](OutcomeClass mover, std::span<const Heap> amounts, OutcomeClass opponent) {
      bool wins = is_misere_ && amounts.front() > heap;
      for (auto amount = amounts.begin(); !wins && amount != amounts.end() && *amount <= heap; ++amount)
        wins = (values[heap - *amount] & static_cast<Nimber>(opponent)) == 0;
      return wins ? static_cast<Nimber>(mover) : 0;
    };
    values.push_back(bit_for(OutcomeClass::left, left, OutcomeClass::right) |
                     bit_for(OutcomeClass::right, right, OutcomeClass::left));
  }
}

std::optional<PeriodTheorem> PartizanSubtraction::theorem() const {
  const auto left = left_.theorem();
  const auto right = right_.theorem();
  if (!left || !right) return std::nullopt;
  return left->reach > right->reach ? left : right;
}

void ScoringSubtraction::extend(Nimbers& values, std::size_t count, const RunControl& control) {
  const std::span<const Heap> amounts = moves_.amounts_past(static_cast<Heap>(count));
  const std::span<const std::int64_t> scores = scores_.empty() ? amounts : scores_;
  for (Heap heap = std::ssize(values); values.size() < count; ++heap) {
    if (heap % 256 == 255 && control.stop_requested()) return;
    __int128_t best = 0;
    for (std::size_t i = 0; i < amounts.size() && amounts[i] <= heap; ++i) {
      const __int128_t lead = __int128_t{scores[i]} - number_of(values[heap - amounts[i]]);
      best = i == 0 ? lead : std::max(best, lead);
    }
    values.push_back(stored_lead(best, heap));
  }
}

Nimber stored_lead(__int128_t lead, Heap heap) {
  if (lead < INT32_MIN || lead > INT32_MAX)
    throw InputError(
        "the lead at heap {} does not fit in 32 bits; scale the scores down, or use 'pile solve'", heap);
  return static_cast<Nimber>(lead);
}

}  // namespace bullpen::piles::nim
