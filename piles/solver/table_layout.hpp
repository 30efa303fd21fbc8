#pragma once

#include <optional>

#include "piles/solver/survey.hpp"

namespace bullpen::piles {

// Numbers the positions of a box row by row, a row being all values of the last pile. Each row stops at its
// last position that has not ended, so a game that ends at a sum stores a triangle.
class TableLayout {
 public:
  static constexpr std::int64_t kOutside = -1;

  // Nothing if the rows, and the cells at `cell_bytes` each, would pass the memory limit.
  // Throws ArithmeticError if `end` fails somewhere in the box.
  static std::optional<TableLayout> make(const Rules& rules, std::vector<Axis> box, std::size_t cell_bytes,
                                         const RunControl& control);

  const std::vector<Axis>& box() const { return box_; }
  const Axis& row_axis() const { return box_.back(); }
  std::int64_t rows() const { return std::ssize(row_starts_) - 1; }
  std::int64_t cells() const { return row_starts_.back(); }
  std::int64_t row_start(std::int64_t row) const { return row_starts_[row]; }
  // Sets all piles but the last.
  void place_row(std::int64_t row, expression::Strip* piles) const;

  // The row of the position whose piles are pile(0), pile(1)..., or kOutside.
  template <class Pile>
  std::int64_t find_row(Pile pile) const {
    std::uint64_t row = 0;
    for (std::size_t index = 0; index + 1 < box_.size(); ++index) {
      const std::uint64_t place = box_[index].place(pile(index));
      if (place >= static_cast<std::uint64_t>(box_[index].extent)) return kOutside;
      row = row * box_[index].extent + place;
    }
    return static_cast<std::int64_t>(row);
  }

  // Its cell, or kOutside.
  template <class Pile>
  std::int64_t find(Pile pile) const {
    const std::int64_t row = find_row(pile);
    if (row == kOutside) return kOutside;
    const std::uint64_t place = row_axis().place(pile(box_.size() - 1));
    const auto length = static_cast<std::uint64_t>(row_starts_[row + 1] - row_starts_[row]);
    return place < length ? row_starts_[row] + static_cast<std::int64_t>(place) : kOutside;
  }

  std::int64_t find(std::span<const expression::Strip> position, std::int64_t lane) const {
    return find([&](std::size_t index) { return position[index].at(lane); });
  }

  // Whether the lanes lie in one row at even distances.
  bool is_straight(std::span<const expression::Strip> position) const {
    return position[box_.size() - 1].listed == nullptr &&
           std::all_of(position.begin(), position.begin() + std::ssize(box_) - 1,
                       [](const auto& pile) { return pile.is_constant(); });
  }
  // That distance, in cells.
  std::int64_t stride(std::span<const expression::Strip> position) const {
    return position[box_.size() - 1].step * row_axis().direction;
  }
  // No two cells whose positions differ by `step` lie further apart.
  std::int64_t most_cells_in(PositionView step) const;

 private:
  std::vector<Axis> box_;
  std::vector<std::int64_t> row_starts_;
};

}  // namespace bullpen::piles
