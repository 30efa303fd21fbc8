#include "output/charts/map_cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace bullpen::output {
namespace {

constexpr std::int64_t kMostCellsASide = 500;
constexpr double kMostBlocksASide = 125;  // the stripes of a block then show even on a phone
constexpr std::size_t kMostPackedBytes = 3 << 20;
constexpr std::size_t kMostPlainBytes = 64 << 20;  // which a browser has to unpack

}  // namespace

MapCells::Side::Side(std::int64_t cells)
    : step(cells <= kMostCellsASide
               ? 1
               : std::llround(round_step(static_cast<double>(cells) / kMostBlocksASide))),
      blocks((cells + step - 1) / step) {}

MapCells::MapCells(std::int64_t columns, std::int64_t rows, std::size_t categories)
    : across_(columns),
      up_(rows),
      categories_(categories),
      extents_(categories == 0 ? across_.blocks * up_.blocks : 0),
      counts_(across_.blocks * up_.blocks * categories) {}

void MapCells::set(std::int64_t column, std::int64_t row, double value, std::int64_t length) {
  if (!std::isfinite(value)) return;
  for (std::int64_t next = column, inside = 0; next < column + length; next += inside) {
    const std::size_t block = row / up_.step * across_.blocks + next / across_.step;
    inside = std::min(column + length - next, across_.step - next % across_.step);
    if (categories_ == 0) {
      extents_[block].add(value);
    } else {
      counts_[block * categories_ + static_cast<std::size_t>(value)] += inside;
    }
  }
  Run& run = open_run_;
  if (row == run.row && column == run.column + run.length && value == run.value) {
    run.length += length;
    return;
  }
  if (!is_list_full()) runs_.add(run_text(run, cursor_));
  run = {column, row, length, value};
}

Extent MapCells::extent() const {
  Extent whole;
  for (const Extent& block : extents_) {
    if (block.empty) continue;
    whole.add(block.low);
    whole.add(block.high);
  }
  return whole;
}

bool MapCells::has_category(std::size_t category) const {
  for (std::size_t i = category; i < counts_.size(); i += categories_) {
    if (counts_[i] > 0) return true;
  }
  return false;
}

std::vector<MapCells::Share> MapCells::shares(std::int64_t block_column, std::int64_t block_row) const {
  const std::size_t block = block_row * across_.blocks + block_column;
  if (categories_ == 0) {
    const Extent& extent = extents_[block];
    if (extent.empty) return {};
    if (extent.low == extent.high) return {{extent.low, 1}};
    return {{extent.low, 0.5}, {extent.high, 0.5}};
  }
  // No category gets less than half the room of the commonest, or one cell among many would vanish.
  const std::uint32_t* counts = &counts_[block * categories_];
  std::vector<Share> shares;
  double sum = 0;
  for (std::size_t category = 0; category < categories_; ++category) {
    if (counts[category] == 0) continue;
    const double least = *std::max_element(counts, counts + categories_) / 2.0;
    shares.push_back({static_cast<double>(category), std::max<double>(counts[category], least)});
    sum += shares.back().room;
  }
  for (Share& share : shares) share.room /= sum;
  return shares;
}

std::string MapCells::run_text(const Run& run, Cursor& cursor) {
  std::string text;
  if (run.column != cursor.column || run.row != cursor.row)
    text = fmt::format("[{},{}],", run.column - cursor.column, run.row - cursor.row);
  cursor.column = run.column + run.length;
  cursor.row = run.row;
  constexpr double kLargestExact = 1e15;  // JavaScript adds such numbers without rounding
  if (run.value != std::floor(run.value) || std::abs(run.value) > kLargestExact)
    return text + fmt::format("{},\"{}\",", run.length, run.value);
  const auto value = static_cast<std::int64_t>(run.value);
  // Millions of runs come this way, for which fmt::format is too slow.
  for (const std::int64_t number : {run.length, value - std::exchange(cursor.whole_value, value)})
    text.append(fmt::format_int(number).c_str()) += ',';
  return text;
}

bool MapCells::is_list_full() const {
  return runs_.packed_size() > kMostPackedBytes || runs_.plain_size() > kMostPlainBytes;
}

std::optional<std::string> MapCells::packed_runs() const {
  if (is_list_full()) return std::nullopt;
  Cursor cursor = cursor_;
  return runs_.packed(run_text(open_run_, cursor));
}

}  // namespace bullpen::output
