#include "piles/solver/table_layout.hpp"

#include <cmath>

namespace bullpen::piles {

void TableLayout::place_row(std::int64_t row, expression::Strip* piles) const {
  for (std::size_t index = box_.size() - 1; index-- > 0; row /= box_[index].extent)
    piles[index] = {box_[index].value(row % box_[index].extent)};
}

std::int64_t TableLayout::most_cells_in(PositionView step) const {
  double distance = 0;
  for (std::size_t index = 0; index < box_.size(); ++index)
    distance =
        distance * static_cast<double>(box_[index].extent) + std::abs(static_cast<double>(step[index]));
  return static_cast<std::int64_t>(std::min(distance, static_cast<double>(cells())));
}

std::optional<TableLayout> TableLayout::make(const Rules& rules, std::vector<Axis> box,
                                             std::size_t cell_bytes, const RunControl& control) {
  TableLayout layout;
  layout.box_ = std::move(box);
  const Axis& axis = layout.row_axis();
  double rows = 1;
  for (std::size_t index = 0; index + 1 < layout.box_.size(); ++index)
    rows *= static_cast<double>(layout.box_[index].extent);
  const double room = (static_cast<double>(control.memory_bytes()) - rows * sizeof(std::int64_t)) /
                      static_cast<double>(cell_bytes);
  if (static_cast<double>(axis.extent) > room) return std::nullopt;

  expression::StripEvaluator strips(1024);
  std::vector<expression::Strip> piles(layout.box_.size());
  layout.row_starts_ = {0};
  std::uint64_t turn = 0;
  for (std::int64_t row = 0; row < static_cast<std::int64_t>(rows); ++row) {
    layout.place_row(row, piles.data());
    // Backwards from the far end, to the first position that goes on.
    std::int64_t length = axis.extent;
    while (length > 0) {
      if (++turn % 1024 == 0) control.throw_if_stopped();
      strips.begin(length);
      piles.back() = {axis.value(length - 1), -axis.direction};
      const expression::Strip ended = strips.evaluate(rules.end, piles);
      std::int64_t skipped = ended.is_constant() && ended.first != 0 ? strips.length() : 0;
      while (skipped < strips.length() && ended.at(skipped) != 0) ++skipped;
      length -= skipped;
      if (skipped < strips.length()) break;
    }
    layout.row_starts_.push_back(layout.cells() + length);
    if (static_cast<double>(layout.cells()) > room) return std::nullopt;
  }
  return layout;
}

}  // namespace bullpen::piles
