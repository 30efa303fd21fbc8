#include "output/charts/heat_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace bullpen::output {
namespace {

constexpr std::int64_t kMostBoxes = 2000;  // more cells than this become pixels
constexpr double kLeastBoxSide = 3;        // and so do smaller ones, which a screen might drop
constexpr std::int64_t kImageSide = 1000;
constexpr std::size_t kShades = 240;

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

// Pixels are as in IndexedImage.
class Colouring {
 public:
  explicit Colouring(const HeatMap& map) : map_(map), extent_(map.cells.extent()) {
    for (const LegendEntry& category : map.categories) palette_.push_back(category.colour);
    for (std::size_t i = 0; map.categories.empty() && i < kShades; ++i)
      palette_.push_back(shade(static_cast<double>(i) / (kShades - 1)));
  }

  const std::vector<Colour>& palette() const { return palette_; }

  std::uint8_t pixel(double value) const {
    if (!map_.categories.empty()) return 1 + static_cast<std::uint8_t>(value);
    const double span = extent_.high - extent_.low;
    return 1 + std::lround((span > 0 ? (value - extent_.low) / span : 0.5) * (kShades - 1));
  }

  Colour colour(double value) const { return palette_[pixel(value) - 1]; }

  std::string name(double value) const {
    return map_.categories.empty() ? number_label(value)
                                   : map_.categories[static_cast<std::size_t>(value)].name;
  }

  std::vector<LegendEntry> legend() const {
    std::vector<double> values;
    for (std::size_t i = 0; i < map_.categories.size(); ++i) {
      if (map_.cells.has_category(i)) values.push_back(static_cast<double>(i));
    }
    if (map_.categories.empty() && !extent_.empty) {
      const double apart = (extent_.high - extent_.low) / 20;
      for (const Tick& tick : numeric_scale(extent_, false, 0).ticks) {
        if (tick.value > extent_.low + apart && tick.value < extent_.high - apart)
          values.push_back(tick.value);
      }
      if (apart > 0) values.insert(values.begin(), extent_.low);
      values.push_back(extent_.high);
    }
    std::vector<LegendEntry> entries;
    for (const double value : values) entries.push_back({name(value), colour(value)});
    return entries;
  }

 private:
  const HeatMap& map_;
  Extent extent_;
  std::vector<Colour> palette_;
};

std::string place_name(const MapAxes& axes, std::int64_t column, std::int64_t row) {
  if (axes.is_strip()) return axes.x.name(column);
  return axes.names_row_first ? axes.y.name(row) + ", " + axes.x.name(column)
                              : axes.x.name(column) + ", " + axes.y.name(row);
}

// For a map whose blocks are single cells.
std::string boxes(const HeatMap& map, const ChartFrame& frame, const Colouring& colouring) {
  const double width = frame.x_of(1) - frame.x_of(0);
  const double height = frame.y_of(0) - frame.y_of(1);
  const double gap = std::min(width, height) >= 12 ? 1 : 0;
  bool is_numbered = map.categories.empty() && height >= 16;
  std::string svg;
  std::string numbers;
  for (std::int64_t row = 0; row < map.axes.y.size(); ++row) {
    for (std::int64_t column = 0; column < map.axes.x.size(); ++column) {
      for (const MapCells::Share& cell : map.cells.shares(column, row)) {
        const double x = frame.x_of(static_cast<double>(column));
        const double y = frame.y_of(static_cast<double>(row));
        const Colour colour = colouring.colour(cell.value);
        const std::string name = colouring.name(cell.value);
        svg += svg_box(x - width / 2 + gap, y - height / 2, width - gap, height - gap, colour,
                       place_name(map.axes, column, row) + ": " + name);
        is_numbered &= label_width(name) < width;
        numbers += svg_label(x, y + 4, name, is_dark(colour) ? "fill=\"#fff\"" : "");
      }
    }
  }
  return "<g shape-rendering=\"crispEdges\" text-anchor=\"middle\">\n" + svg + (is_numbered ? numbers : "") +
         "</g>\n";
}

// A block's pixels are dealt out line by line, so a mixed block is striped.
IndexedImage pixels(const MapCells& cells, const Colouring& colouring) {
  const std::int64_t across = kImageSide / cells.across().blocks;
  const std::int64_t up = kImageSide / cells.up().blocks;
  IndexedImage image{static_cast<std::size_t>(across * cells.across().blocks),
                     static_cast<std::size_t>(up * cells.up().blocks), colouring.palette()};
  image.pixels.resize(image.width * image.height);
  for (std::int64_t row = 0; row < cells.up().blocks; ++row) {
    for (std::int64_t column = 0; column < cells.across().blocks; ++column) {
      double filled = 0;
      std::int64_t next = 0;
      for (const MapCells::Share& share : cells.shares(column, row)) {
        const std::uint8_t pixel = colouring.pixel(share.value);
        const std::int64_t end = std::llround((filled += share.room) * static_cast<double>(across * up));
        for (; next < end; ++next) {
          const std::size_t line = image.height - 1 - (row * up + next / across);
          image.pixels[line * image.width + column * across + next % across] = pixel;
        }
      }
    }
  }
  return image;
}

// The last block may reach past the last cell.
Scale scale_of(const MapAxis& axis, const MapCells::Side& side, std::size_t most_ticks) {
  Scale scale = axis.names.empty() ? counting_scale(axis.first, axis.count, most_ticks)
                                   : category_scale(axis.names, most_ticks);
  scale.high = static_cast<double>(side.blocks * side.step) - 0.5;
  return scale;
}

}  // namespace

std::string to_svg(const HeatMap& map, double width) {
  const MapAxes& axes = map.axes;
  const auto columns = static_cast<double>(axes.x.size());
  const auto rows = static_cast<double>(axes.y.size());
  const double height = std::clamp(36 * rows, 72.0, std::min(width, 520.0));
  Scale y = scale_of(axes.y, map.cells.up(), static_cast<std::size_t>(height / 20));
  if (axes.is_strip()) y.ticks.clear();
  ChartFrame frame({map.title, axes.x.title, axes.y.title}, std::move(y), width);
  frame.width = std::min(std::max(64 * columns, 160.0), frame.width);
  frame.height = height;
  frame.x = scale_of(axes.x, map.cells.across(),
                     axes.x.names.empty() ? static_cast<std::size_t>(frame.width / 28) : kMostTicks);
  frame.grid = false;
  const Colouring colouring(map);
  frame.legend_title = map.value_title;
  frame.legend = colouring.legend();
  const bool has_boxes =
      columns * rows <= kMostBoxes && std::min(frame.width / columns, height / rows) >= kLeastBoxSide;
  // The look-up's script finds the cells by the first, and marks one with the second.
  const double top = frame.y_of(rows - 0.5);
  return frame.draw(
      (has_boxes ? boxes(map, frame, colouring) : frame.cover(pixels(map.cells, colouring))) +
      fmt::format("<rect class=\"cells\" y=\"{:.2f}\" width=\"{:.2f}\" height=\"{:.2f}\" fill=\"none\"/>\n"
                  "<path class=\"mark\" fill=\"none\" stroke=\"#000\"/>\n",
                  top, frame.x_of(columns - 0.5), height - top));
}

}  // namespace bullpen::output
