#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include "output/charts/chart.hpp"
#include "output/charts/chart_frame.hpp"

namespace bullpen::output {
namespace {

constexpr std::size_t kMostBoxes = 2500;  // more cells than this become pixels
constexpr std::size_t kMostPixelsASide = 1000;
constexpr std::size_t kShades = 240;  // a multiple of the number of series colours

// From dark blue through green to yellow, ever lighter, so that the order shows in grey too.
Colour shade(double fraction) {
  constexpr std::array<Colour, 5> kStops = {0x3B1A64, 0x35588F, 0x1F938B, 0x66C65E, 0xFAE632};
  const double place = fraction * (kStops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), kStops.size() - 2);
  Colour colour = 0;
  for (const int shift : {0, 8, 16}) {
    const double level =
        std::lerp(static_cast<double>(kStops[below] >> shift & 255),
                  static_cast<double>(kStops[below + 1] >> shift & 255), place - static_cast<double>(below));
    colour |= static_cast<Colour>(std::lround(level)) << shift;
  }
  return colour;
}

bool is_dark(Colour colour) { return 3 * (colour >> 16) + 6 * (colour >> 8 & 255) + (colour & 255) < 1300; }

class Colouring {
 public:
  explicit Colouring(const HeatMap& map) : categories_(map.categories) {
    for (const double cell : map.cells) extent_.add(cell);
    for (std::size_t i = 0; i < kShades; ++i) {
      palette_.push_back(categories_.empty() ? shade(static_cast<double>(i) / (kShades - 1))
                                             : series_colour(i));
    }
  }

  const std::vector<Colour>& palette() const { return palette_; }

  // As in IndexedImage: 0 for an empty cell.
  std::uint8_t pixel(double cell) const {
    if (!std::isfinite(cell)) return 0;
    if (!categories_.empty()) {
      const bool known = cell >= 0 && cell < static_cast<double>(categories_.size());
      return known ? 1 + static_cast<std::size_t>(cell) % kShades : 0;
    }
    const double span = extent_.high - extent_.low;
    return 1 + std::lround((span > 0 ? (cell - extent_.low) / span : 0.5) * (kShades - 1));
  }

  Colour colour(double cell) const { return palette_[pixel(cell) - 1]; }

  std::string name(double cell) const {
    return categories_.empty() ? number_label(cell) : categories_[static_cast<std::size_t>(cell)];
  }

  std::vector<LegendEntry> legend() const {
    std::vector<double> values;
    for (std::size_t i = 0; i < categories_.size(); ++i) values.push_back(static_cast<double>(i));
    if (categories_.empty() && !extent_.empty) {
      const double apart = (extent_.high - extent_.low) / 20;
      for (const Tick& tick : numeric_scale(extent_, false, 0).ticks) {
        if (tick.value > extent_.low + apart && tick.value < extent_.high - apart)
          values.push_back(tick.value);
      }
      if (apart > 0) values.insert(values.begin(), extent_.low);
      values.push_back(extent_.high);
      std::reverse(values.begin(), values.end());
    }
    std::vector<LegendEntry> entries;
    for (const double value : values) entries.push_back({name(value), colour(value)});
    return entries;
  }

 private:
  const std::vector<std::string>& categories_;
  Extent extent_;
  std::vector<Colour> palette_;
};

std::string boxes(const HeatMap& map, const ChartFrame& frame, const Colouring& colouring) {
  const double width = frame.x_of(1) - frame.x_of(0);
  const double height = frame.y_of(0) - frame.y_of(1);
  const double gap = std::min(width, height) >= 12 ? 1 : 0;
  const auto fits = [&](double cell) {
    return !std::isfinite(cell) || label_width(number_label(cell)) < width;
  };
  const bool numbered =
      map.categories.empty() && height >= 16 && std::all_of(map.cells.begin(), map.cells.end(), fits);
  std::string svg = "<g shape-rendering=\"crispEdges\" text-anchor=\"middle\">\n";
  for (std::size_t i = 0; i < map.cells.size(); ++i) {
    const double cell = map.cells[i];
    if (colouring.pixel(cell) == 0) continue;
    const std::size_t row = i / map.columns.size();
    const std::size_t column = i % map.columns.size();
    const double x = frame.x_of(static_cast<double>(column));
    const double y = frame.y_of(static_cast<double>(row));
    svg += svg_box(x - width / 2 + gap, y - height / 2, width - gap, height - gap, colouring.colour(cell),
                   fmt::format("{}, {}: {}", map.columns[column], map.rows[row], colouring.name(cell)));
    if (numbered)
      svg +=
          svg_label(x, y + 4, colouring.name(cell), is_dark(colouring.colour(cell)) ? "fill=\"#fff\"" : "");
  }
  return svg + "</g>\n";
}

IndexedImage pixels(const HeatMap& map, const Colouring& colouring) {
  IndexedImage image{std::min(map.columns.size(), kMostPixelsASide),
                     std::min(map.rows.size(), kMostPixelsASide), colouring.palette()};
  for (std::size_t y = image.height; y-- > 0;) {
    const double* row = &map.cells[y * map.rows.size() / image.height * map.columns.size()];
    for (std::size_t x = 0; x < image.width; ++x) {
      image.pixels.push_back(colouring.pixel(row[x * map.columns.size() / image.width]));
    }
  }
  return image;
}

}  // namespace

std::string to_svg(const HeatMap& map) {
  if (map.cells.size() != map.columns.size() * map.rows.size()) {
    throw std::invalid_argument("a heat map needs one cell for each row and column");
  }
  const Colouring colouring(map);
  ChartFrame frame{map.title, map.x_title, map.y_title};
  frame.width = std::clamp(64.0 * static_cast<double>(map.columns.size()), 160.0, 680.0);
  frame.height = std::clamp(36.0 * static_cast<double>(map.rows.size()), 110.0, 520.0);
  frame.x = category_scale(map.columns, labels_that_fit(map.columns, frame.width));
  frame.y = category_scale(map.rows, static_cast<std::size_t>(frame.height / 20));
  frame.grid = false;
  frame.legend_title = map.value_title;
  frame.legend = colouring.legend();
  return frame.draw(map.cells.size() > kMostBoxes ? frame.cover(pixels(map, colouring))
                                                  : boxes(map, frame, colouring));
}

}  // namespace bullpen::output
