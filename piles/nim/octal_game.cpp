#include "piles/nim/octal_game.hpp"

#include <algorithm>

namespace bullpen::piles::nim {

void OctalGame::extend(Nimbers& values, std::size_t count, const RunControl& control) {
  while (values.size() < count && (values.size() == 0 || !control.stop_requested()))
    solver_.advance(values, count);
}

// Guy and Smith: past heap 2e + 2p + t, the larger part of every move is at least e + p, so the options of
// the heaps n and n - p have the same values. Parts may not be empty, hence e >= 1. In Grundy's game a lost
// equal split spoils this argument.
std::optional<PeriodTheorem> OctalGame::theorem() const {
  if (code_.unequal_parts) return std::nullopt;
  return PeriodTheorem{.factor = 2, .least_preperiod = 1, .reach = code_.most_taken() + 1};
}

template <class Offer>
void OctalGame::offer_moves(Heap heap, Period patience, Offer offer) const {
  for (const int taken : code_.leaving_none) {
    if (taken == heap) offer(0, 0);
  }
  for (const int taken : code_.leaving_one) {
    if (taken < heap) offer(heap - taken, 0);
  }
  for (const int taken : code_.leaving_two) {
    const Heap left = heap - taken;
    const Heap largest = (left - (code_.unequal_parts ? 1 : 0)) / 2;
    for (Heap part = 1, last_found = patience.preperiod;
         part <= std::min(largest, last_found + patience.length); ++part) {
      if (offer(part, left - part)) last_found = std::max(last_found, part);
    }
  }
}

void OctalGame::list_moves(Heap heap, std::vector<Parts>& moves) const {
  offer_moves(heap, {0, heap}, [&](Heap first, Heap second) {
    moves.push_back({first, second});
    return true;
  });
}

// Past the preperiod the splits repeat, so a whole period without a move ends the search in a huge heap.
std::vector<Parts> OctalGame::moves_to(Heap heap, Nimber target, const NimValues& known,
                                       std::size_t most) const {
  std::vector<Parts> moves;
  offer_moves(heap, known.period.value_or(Period{0, heap}), [&](Heap first, Heap second) {
    const bool wanted = moves.size() < most && (known.at(first) ^ known.at(second)) == target;
    if (wanted) moves.push_back({first, second});
    return wanted;
  });
  return moves;
}

}  // namespace bullpen::piles::nim
