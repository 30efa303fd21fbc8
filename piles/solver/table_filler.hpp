#pragma once

#include <fmt/format.h>

#include <list>

#include "piles/solver/line_moves.hpp"
#include "piles/solver/move_merger.hpp"
#include "piles/solver/wavefront.hpp"

namespace bullpen::piles {

// The game is not what its survey took it for.
struct TableMisfit {};

// What a LineMove offers one player from each cell. A ring holds that for as long as other cells need it.
template <class Cell>
struct LineValues {
  const LineMove& move;
  bool is_of_second_player;
  std::vector<Cell> ring;  // its size is a power of two

  Cell& operator[](std::int64_t cell) { return ring[static_cast<std::size_t>(cell) & (ring.size() - 1)]; }
};

// One thread's part in filling a table from its last cell to its first. That is sound if every move ends the
// game, stands still or leads to a later cell. Each move is checked for this, and the first that fails throws
// TableMisfit. If the players have different moves, a second plane of cells has the second player to move.
template <class Kind>
class TableFiller {
 public:
  using Cell = typename Kind::Cell;

  TableFiller(const Rules& rules, const TableLayout& layout, Cell* cells, std::span<LineValues<Cell>> lines,
              const Wavefront& front, Wavefront::Slab& slab, const RunControl& control)
      : rules_(rules),
        layout_(layout),
        front_(front),
        slab_(slab),
        control_(control),
        moves_(rules, control) {
    const std::int64_t other_plane = rules.is_partizan() ? layout.cells() : 0;
    sides_.reserve(rules.is_partizan() ? 2 : 1);
    sides_.emplace_back(cells, cells + other_plane, rules.is_misere);
    if (rules.is_partizan()) sides_.emplace_back(cells + other_plane, cells, rules.is_misere);
    for (LineValues<Cell>& line : lines)
      sides_[line.is_of_second_player].lines.emplace_back(line, rules.is_misere);
    for (Side& side : sides_) list_plain_moves(side);
  }

  void fill() {
    while (slab_.take_next()) {
      for (std::int64_t row = slab_.end_row(); row-- > slab_.first_row();) {
        row_start_ = layout_.row_start(row);
        const std::int64_t first = std::max(row_start_, slab_.first_cell());
        std::int64_t end = std::min(layout_.row_start(row + 1), slab_.end_cell());
        if (first < end) layout_.place_row(row, moves_.piles());
        for (; end > first; end = first_cell_) {
          first_cell_ = std::max(first, end - kLanes);
          lanes_ = static_cast<int>(end - first_cell_);
          fill_block();
        }
      }
    }
  }

 private:
  using Merger = MoveMerger<Kind>;
  static constexpr int kLanes = Merger::kLanes;

  struct Line {
    Line(LineValues<Cell>& all, bool is_misere) : values(all), merger(is_misere) {}

    LineValues<Cell>& values;
    Merger merger;
    // The first so many lanes have a cell one step on, `distance` after their own.
    int continued = 0;
    std::int64_t distance = 0;
    std::array<bool, kLanes> is_allowed{};
  };

  // The positions in which one player is to move.
  struct Side {
    Side(Cell* cells, const Cell* targets, bool is_misere)
        : own(cells), after_move(targets), merger(is_misere) {}

    Cell* own;
    const Cell* after_move;
    Merger merger;
    std::list<Line> lines;
    std::vector<std::pair<const MoveRule*, std::size_t>> plain_moves;  // each with its pile
  };

  void list_plain_moves(Side& side) const {
    for (std::size_t kind = 0; kind < rules_.moves.size(); ++kind) {
      const MoveRule& rule = rules_.moves[kind];
      for (std::size_t pile = 0; pile < rules_.places_of(rule); ++pile) {
        const auto is_this = [&](const Line& line) {
          return line.values.move.kind == kind && line.values.move.pile == pile;
        };
        if (rule.is_for(&side != sides_.data()) && std::ranges::none_of(side.lines, is_this))
          side.plain_moves.emplace_back(&rule, pile);
      }
    }
  }

  void fill_block() {
    if (++blocks_ % 16 == 0) {
      control_.report_progress(
          [&] { return fmt::format("{} of {} positions", layout_.cells() - first_cell_, layout_.cells()); });
    }
    const Axis& axis = layout_.row_axis();
    moves_.piles()[rules_.pile_count() - 1] = {axis.value(first_cell_ - row_start_), axis.direction};
    done_from_ = front_.has_one_row() ? static_cast<int>(slab_.finished_from() - first_cell_) : lanes_;
    for (Side& side : sides_) {
      side.merger.begin(side.after_move + first_cell_, lanes_, done_from_);
      for (const auto& [rule, pile] : side.plain_moves)
        moves_.for_each_way(*rule, pile, {0, lanes_}, adder_to(side.merger));
      for (Line& line : side.lines) begin_line(line, side);
    }
    if (done_from_ > lanes_) slab_.wait_for(first_cell_ + lanes_);
    follow_noted_moves();
    slab_.note_filled_from(first_cell_);
    int full = 0;
    for (const Side& side : sides_) {
      for (const Cell cell : std::span(side.own + first_cell_, lanes_))
        full |= static_cast<int>(Kind::is_full(cell));
    }
    if (full != 0) throw TableMisfit();
  }

  // Where the table has a cell one step on, only the nearest target is new.
  void begin_line(Line& line, const Side& side) {
    const LineMove& move = line.values.move;
    const auto pile_after = [&](std::size_t pile) { return moves_.piles()[pile].first + move.step[pile]; };
    const std::int64_t next = layout_.find(pile_after);
    line.continued = 0;
    if (next != TableLayout::kOutside) {
      line.continued = static_cast<int>(
          std::min<std::int64_t>(lanes_, layout_.row_start(layout_.find_row(pile_after) + 1) - next));
      line.distance = next - first_cell_;
      wait_for(line.distance);
    }
    line.merger.begin(side.after_move + first_cell_, lanes_, done_from_);
    moves_.for_k(move.least_k, move.unguarded, move.pile, {0, line.continued}, adder_to(line.merger));
    moves_.for_each_way(move.unguarded, move.pile, {line.continued, lanes_}, adder_to(line.merger));
    moves_.test_guard(rules_.moves[move.kind], move.pile, std::span(line.is_allowed).first(lanes_));
  }

  void follow_noted_moves() {
    if (sides_.size() == 1 && sides_[0].lines.empty())
      return sides_[0].merger.fill(sides_[0].own + first_cell_);
    for (int lane = lanes_; lane-- > 0;) {
      const std::int64_t cell = first_cell_ + lane;
      for (Side& side : sides_) {
        Cell best = side.merger.merged(lane);
        for (Line& line : side.lines) {
          const Cell further = lane < line.continued ? line.values[cell + line.distance] : Kind::kNoMove;
          const Cell all = line.values[cell] = Kind::merge(line.merger.merged(lane), further);
          if (line.is_allowed[lane]) best = Kind::merge(best, all);
        }
        side.own[cell] = side.merger.own_cell(best);
      }
    }
  }

  // For a cell that counts from the block's first.
  void wait_for(std::int64_t target) {
    if (target >= done_from_) slab_.wait_for(first_cell_ + target);
  }

  auto adder_to(Merger& merger) {
    return [this, &merger](const StripMoves::Effect& effect) {
      if (!add_together(merger, effect)) add_one_by_one(merger, effect);
    };
  }

  // False if the lanes do not all do the same kind of thing.
  bool add_together(Merger& merger, const StripMoves::Effect& effect) {
    const auto [from, to] = effect.lanes;
    if (!effect.allowed.is_constant() || !effect.ended.is_constant()) return false;
    if (!effect.ended.is_zero()) {
      if (effect.last_mover_wins.is_constant()) merger.add_end(from, to, !effect.last_mover_wins.is_zero());
      return effect.last_mover_wins.is_constant();
    }
    if (to - from == 1 || !layout_.is_straight(effect.to)) return false;
    // Targets and lanes both move by fixed steps, so what holds at the two ends holds between them.
    const std::int64_t first = layout_.find(effect.to, 0) - first_cell_;
    const std::int64_t last = layout_.find(effect.to, to - from - 1) - first_cell_;
    if (first <= from || last < to || last < first) return false;
    wait_for(first);
    merger.add_run(from, to, first, layout_.stride(effect.to));
    return true;
  }

  void add_one_by_one(Merger& merger, const StripMoves::Effect& effect) {
    for (int lane = effect.lanes.first, index = 0; lane < effect.lanes.end; ++lane, ++index) {
      if (effect.allowed.at(index) == 0) continue;
      if (effect.ended.at(index) != 0) {
        merger.add_end(lane, lane + 1, effect.last_mover_wins.at(index) != 0);
        continue;
      }
      const std::int64_t target = layout_.find(effect.to, index) - first_cell_;
      // So is a target outside the table, as kOutside is negative. A pass between two planes has no order.
      if (target < lane || (target == lane && sides_.size() > 1)) throw TableMisfit();
      wait_for(target);
      merger.add_move(lane, target);
    }
  }

  const Rules& rules_;
  const TableLayout& layout_;
  const Wavefront& front_;
  Wavefront::Slab& slab_;
  const RunControl& control_;
  StripMoves moves_;
  std::vector<Side> sides_;
  std::int64_t row_start_ = 0;
  std::int64_t first_cell_ = 0;
  int lanes_ = 0;
  int done_from_ = 0;  // moves to earlier cells are only noted at first
  std::uint64_t blocks_ = 0;
};

}  // namespace bullpen::piles
