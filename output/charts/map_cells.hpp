#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "output/charts/chart_scale.hpp"
#include "output/charts/packing.hpp"

namespace bullpen::output {

// The cells of a heat map, which may be far more than a picture has pixels or memory has room. It keeps
// blocks of cells for the picture, to which every cell contributes, and a packed list for looking one up.
class MapCells {
 public:
  // With no categories, values are quantities.
  MapCells(std::int64_t columns, std::int64_t rows, std::size_t categories);

  // Sets `length` cells of a row. In any order, but row by row packs best. A value that is not finite leaves
  // them empty.
  void set(std::int64_t column, std::int64_t row, double value, std::int64_t length = 1);

  struct Side {
    explicit Side(std::int64_t cells);
    std::int64_t step;  // cells in a block
    std::int64_t blocks;
  };
  const Side& across() const { return across_; }
  const Side& up() const { return up_; }
  Extent extent() const;
  bool has_category(std::size_t category) const;

  struct Share {
    double value;
    double room;  // those of a block add up to 1
  };
  // What a block shows: each of its categories, or else its least and greatest quantity.
  std::vector<Share> shares(std::int64_t block_column, std::int64_t block_row) const;

  // The items of a JSON list, each followed by a comma, then deflated. Starting from the cell (0, 0), an item
  // [dx, dy] moves, and two others are a length and a value for that many cells of the row. A whole value is
  // given as the change from the last such, and any other as text. Nothing if it is too large for a page.
  std::optional<std::string> packed_runs() const;

 private:
  struct Run {
    std::int64_t column = 0;
    std::int64_t row = 0;
    std::int64_t length = 0;
    double value = 0;
  };
  // Where a reader of the list stands.
  struct Cursor {
    std::int64_t column = 0;
    std::int64_t row = 0;
    std::int64_t whole_value = 0;
  };
  static std::string run_text(const Run& run, Cursor& cursor);
  bool is_list_full() const;

  Side across_;
  Side up_;
  std::size_t categories_;
  std::vector<Extent> extents_;        // of quantities, by block
  std::vector<std::uint32_t> counts_;  // of categories, by block and then by category
  Run open_run_;
  Cursor cursor_;
  Deflater runs_;
};

}  // namespace bullpen::output
