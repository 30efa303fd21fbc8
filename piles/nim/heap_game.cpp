#include "piles/nim/heap_game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>

#include "piles/memory_stop.hpp"

namespace bullpen::piles::nim {
namespace {

// Between these a checkpoint may be saved.
constexpr std::size_t kHeapsAtOnce = 4096;

// Looking for a period costs a pass over the values, so the looks are spaced in proportion to their number.
std::size_t next_look(std::size_t heaps) {
  return heaps < 4096 ? std::max<std::size_t>(2 * heaps, 96) : heaps + heaps / 8;
}

// From a period that holds from heap `start` on. Every period is a multiple of the least one and has its
// preperiod, so dividing out prime factors leads to the least. `repeats` tries a divisor.
template <class Value, class Repeats>
Period least_period(Heap start, Heap length, Value value_at, Repeats repeats) {
  for (Heap rest = length, factor = 2; rest > 1; ++factor) {
    if (factor * factor > rest) factor = rest;
    for (; rest % factor == 0; rest /= factor) {
      if (repeats(length / factor, length)) length /= factor;
    }
  }
  while (start > 0 && value_at(start - 1) == value_at(start - 1 + length)) --start;
  return {start, length};
}

// Who wins follows from a heap's value, so it repeats when the values do. Where no move splits the heap, who
// wins also follows from who wins the heaps before, so the theorem holds for that alone, and often far
// sooner.
std::optional<Period> find_outcome_period(const HeapSequence& game, const NimValues& known,
                                          const RunControl& control) {
  const auto outcome_at = [&](Heap heap) { return std::clamp(number_of(known.values[heap]), -1, 1); };
  if (known.kind == ValueKind::outcome_class) return known.period;
  if (known.period) {
    const Heap start = known.period->preperiod;
    return least_period(start, known.period->length, outcome_at, [&](Heap shorter, Heap length) {
      Heap heap = start + shorter;
      while (heap < start + length && outcome_at(heap) == outcome_at(heap - shorter)) ++heap;
      return heap == start + length;
    });
  }
  const std::optional<PeriodTheorem> theorem = game.theorem();
  if (!theorem || game.splits() || known.kind != ValueKind::nim_value || control.stop_requested())
    return std::nullopt;
  Nimbers outcomes;
  outcomes.resize(std::min(known.values.size(), control.memory_bytes() / 8 / sizeof(SmallNimber)));
  for (Heap heap = 0; heap < std::ssize(outcomes); ++heap) outcomes.low()[heap] = outcome_at(heap);
  return find_period(outcomes, std::ssize(outcomes), *theorem);
}

}  // namespace

Heap PeriodTheorem::heaps_needed(Period period) const {
  return factor * (std::max(period.preperiod, least_preperiod) + period.length) + reach;
}

// The theorem accepts p just if the values from a certain heap on also stand p places earlier, so a search
// for that tail finds a period, in no memory.
std::optional<Period> find_period(const Nimbers& values, Heap count, const PeriodTheorem& theorem) {
  const Heap tail = (count - theorem.reach) / theorem.factor;
  if (tail <= theorem.least_preperiod) return std::nullopt;
  const std::size_t tail_bytes = (count - tail) * sizeof(SmallNimber);
  const auto repeats = [&](Heap length) {
    return std::ranges::all_of(
        std::array{values.low(), values.high()}, [&](std::span<const SmallNimber> half) {
          return half.empty() || std::memcmp(&half[tail - length], &half[tail], tail_bytes) == 0;
        });
  };
  const auto* const bytes = reinterpret_cast<const char*>(values.low().data());
  Heap length = 0;
  for (Heap from = theorem.least_preperiod; length == 0;) {
    const void* const found =
        memmem(bytes + 2 * from, 2 * (count - 1 - from), &values.low()[tail], tail_bytes);
    if (found == nullptr) return std::nullopt;
    const std::ptrdiff_t offset = static_cast<const char*>(found) - bytes;
    if (offset % 2 == 0 && (values.high().empty() || repeats(tail - offset / 2))) length = tail - offset / 2;
    from = offset / 2 + 1;
  }
  return least_period(
      tail - length, length, [&](Heap heap) { return values[heap]; },
      [&](Heap shorter, Heap /*length*/) { return repeats(shorter); });
}

std::vector<Parts> HeapGame::moves_to(Heap heap, Nimber target, const NimValues& known,
                                      std::size_t most) const {
  std::vector<Parts> moves;
  list_moves(heap, moves);
  std::erase_if(moves, [&](const Parts& parts) {
    Nimber value = 0;
    parts.for_each([&](Heap part) { value ^= value_of_part(part, known); });
    return value != target;
  });
  moves.resize(std::min(moves.size(), most));
  return moves;
}

Nimber NimValues::at(Heap heap) const {
  if (period && heap >= static_cast<Heap>(values.size()))
    heap = period->preperiod + (heap - period->preperiod) % period->length;
  if (static_cast<std::uint64_t>(heap) >= values.size())
    throw std::out_of_range("no nim value is known for this heap");
  return values[heap];
}

NimValues compute_values(HeapSequence& game, Heap last_heap, const RunControl& control,
                         NimCheckpoint* checkpoint) {
  const auto wanted = static_cast<std::size_t>(last_heap) + 1;
  const std::optional<PeriodTheorem> theorem = game.theorem();
  NimValues result{checkpoint != nullptr ? checkpoint->load(control) : Nimbers()};
  Nimbers& values = result.values;
  std::size_t known = std::min(values.size(), wanted);
  for (std::size_t look = known;;) {
    if (known >= std::min(look, wanted)) {
      if (theorem && (result.period = find_period(values, static_cast<Heap>(known), *theorem))) break;
      if (known == wanted) break;
      look = next_look(known);
    }
    const std::size_t room = control.memory_bytes() / values.bytes_each() / 8 * 7;
    const std::size_t count = std::min({look, wanted, room, known + kHeapsAtOnce});
    game.extend(values, count, control);
    known = std::min(values.size(), wanted);
    const bool is_stopped = control.stop_requested();
    if (known < wanted && (is_stopped || known < count || known >= room)) {
      if (theorem && !is_stopped) result.period = find_period(values, static_cast<Heap>(known), *theorem);
      if (!result.period)
        result.stop = is_stopped ? control.stop() : memory_stop(control, "stopped by the memory limit of {}");
      break;
    }
    if (checkpoint != nullptr) checkpoint->save_if_due(values, control);
    control.report_progress([&] { return fmt::format("heap {} of at most {}", known - 1, last_heap); });
  }
  if (checkpoint != nullptr) checkpoint->save(values, control);
  values.resize(result.period ? theorem->heaps_needed(*result.period) : known);
  result.kind = game.kind();
  result.outcome_period = find_outcome_period(game, result, control);
  return result;
}

}  // namespace bullpen::piles::nim
