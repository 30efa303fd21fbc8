#include "piles/solver/table_solver.hpp"

#include <sys/mman.h>

#include "io/strings.hpp"
#include "piles/memory_stop.hpp"
#include "piles/solver/table_cells.hpp"
#include "piles/solver/table_filler.hpp"

namespace bullpen::piles {
namespace {

template <class Kind>
std::unique_ptr<typename Kind::Cell[]> filled_table(const Rules& rules, const TableLayout& layout,
                                                    const RunControl& control) {
  auto cells = std::make_unique_for_overwrite<typename Kind::Cell[]>(layout.cells());
#ifdef MADV_HUGEPAGE
  // With small pages, the faults of a large table cost about as much as filling it.
  constexpr std::size_t kHugePage = 2 << 20;
  void* start = cells.get();
  std::size_t bytes = layout.cells() * sizeof(typename Kind::Cell);
  if (std::align(kHugePage, kHugePage, start, bytes) != nullptr)
    madvise(start, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
#endif
  TableFiller<Kind>(rules, layout, cells.get(), control).fill();
  return cells;
}

template <class Integer>
class TableSolution final : public Solution {
 public:
  TableSolution(const PileGame& game, TableLayout layout, const RunControl& control)
      : Solution(game),
        rules_(game.rules()),
        layout_(std::move(layout)),
        scores_(filled_table<Kind>(rules_, layout_, control)) {}

  std::uint64_t size() const override { return layout_.cells(); }

  void outcomes(std::span<const expression::Strip> position, std::int64_t first_lane,
                std::span<Outcome> results) const override {
    const std::int64_t first = layout_.find(position, first_lane);
    if (!layout_.is_straight(position) || first == TableLayout::kOutside ||
        layout_.find(position, first_lane + std::ssize(results) - 1) == TableLayout::kOutside) {
      return Solution::outcomes(position, first_lane, results);
    }
    const std::int64_t stride = layout_.stride(position);
    for (std::int64_t index = 0; index < std::ssize(results); ++index)
      results[index] = Kind::outcome(scores_[first + index * stride]);
  }

 private:
  using Kind = Scores<Integer>;

  std::int64_t cell_of(PositionView position) const {
    return layout_.find([&](std::size_t index) { return position[index]; });
  }

  Outcome live_outcome(PositionView position) const override {
    const std::int64_t cell = cell_of(position);
    return cell == TableLayout::kOutside ? Outcome{} : Kind::outcome(scores_[cell]);
  }

  std::optional<bool> live_has_play(PositionView position, std::int64_t plies,
                                    const RunControl& control) const override {
    const std::int64_t cell = cell_of(position);
    if (cell == TableLayout::kOutside || plies > kLongestTablePlay) return std::nullopt;
    if (!play_lengths_) {
      if (const std::size_t bytes = size() * (sizeof(Integer) + sizeof(PlayLengths::Cell));
          bytes > control.memory_bytes()) {
        throw memory_stop(
            control, "the tables for this question need {1}, over the memory limit of {0}; raise --memory",
            io::describe_bytes(bytes));
      }
      // These are the moves that filled the scores, so none can fail.
      play_lengths_ = filled_table<PlayLengths>(rules_, layout_, control);
    }
    return (play_lengths_[cell] >> plies & 1) != 0;
  }

  const Rules& rules_;
  TableLayout layout_;
  std::unique_ptr<Integer[]> scores_;
  mutable std::unique_ptr<PlayLengths::Cell[]> play_lengths_;
};

template <class Integer>
TableAttempt attempt(const PileGame& game, const std::vector<Axis>& box, const RunControl& control) {
  try {
    std::optional<TableLayout> layout = TableLayout::make(game.rules(), box, sizeof(Integer), control);
    if (!layout) return {.too_large = true};
    return {std::make_unique<TableSolution<Integer>>(game, std::move(*layout), control)};
  } catch (const TableMisfit&) {
    return {};
  } catch (const expression::ArithmeticError&) {
    return {};  // perhaps in a position that never arises: the graph solver will tell
  }
}

}  // namespace

TableAttempt solve_in_table(const PileGame& game, const std::vector<Axis>& box, const RunControl& control) {
  // Each ply moves a pile along its axis, so no game is longer than the axes together.
  std::int64_t longest = 0;
  for (const Axis& axis : box) longest += axis.extent;
  return longest < Scores<std::int16_t>::kTop - 1 ? attempt<std::int16_t>(game, box, control)
                                                  : attempt<std::int32_t>(game, box, control);
}

}  // namespace bullpen::piles
