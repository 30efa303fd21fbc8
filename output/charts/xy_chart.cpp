#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "io/strings.hpp"
#include "output/charts/chart.hpp"
#include "output/charts/chart_frame.hpp"
#include "output/charts/read_out.hpp"
#include "output/html.hpp"

namespace bullpen::output {
namespace {

constexpr std::size_t kMostDots = 2000;         // more than this become pixels
constexpr std::size_t kMostDotsOnALine = 80;    // more would hide the line
constexpr std::size_t kMostLineCorners = 8000;  // a line that thinning leaves longer becomes pixels
constexpr std::size_t kMostReadings = 2000;     // of one series, for a page's read-out

bool is_drawn(const XyChart& chart, ChartPoint point) {
  return std::isfinite(point.x) && std::isfinite(point.y) && (!chart.x.logarithmic || point.x > 0) &&
         (!chart.y.logarithmic || point.y > 0);
}

Colour colour_of(const XyChart& chart, std::size_t series) {
  return series_colour(chart.series[series].colour.value_or(series));
}

std::string value_label(const Axis& axis, double value) {
  const bool listed = value >= 0 && value < static_cast<double>(axis.categories.size());
  if (listed) return axis.categories[static_cast<std::size_t>(value)];
  return value == std::floor(value) ? number_label(value) : fmt::format("{:.10g}", value);
}

ChartFrame frame_for(const XyChart& chart, double width) {
  std::vector<LegendEntry> legend;
  Extent xs;
  Extent ys;
  for (std::size_t i = 0; i < chart.series.size(); ++i) {
    if (!chart.series[i].name.empty()) legend.push_back({chart.series[i].name, colour_of(chart, i)});
    for (const ChartPoint point : chart.series[i].points) {
      if (!is_drawn(chart, point)) continue;
      xs.add(point.x);
      ys.add(point.y);
    }
  }
  const auto scale = [](const Axis& axis, const Extent& extent, double margin) {
    return axis.categories.empty() ? numeric_scale(extent, axis.logarithmic, margin)
                                   : category_scale(axis.categories, kMostTicks);
  };
  ChartFrame frame({chart.title, chart.x.title, chart.y.title}, scale(chart.y, ys, 0.05), width);
  frame.x = scale(chart.x, xs, 0.03);
  frame.legend = std::move(legend);
  return frame;
}

// Of the points in one column of pixels, the first, the lowest, the highest and the last give the same
// picture as all of them. Empty if the line is still too long.
std::string thinned_path(const XyChart& chart, const ChartFrame& frame,
                         const std::vector<ChartPoint>& points) {
  std::string path;
  std::size_t corners = 0;
  const auto column = [&](std::size_t i) { return std::floor(frame.x_of(points[i].x)); };
  for (std::size_t first = 0, last = 0; first < points.size(); first = ++last) {
    if (!is_drawn(chart, points[first])) continue;
    std::size_t lowest = first;
    std::size_t highest = first;
    while (last + 1 < points.size() && is_drawn(chart, points[last + 1]) &&
           column(last + 1) == column(first)) {
      ++last;
      if (points[last].y < points[lowest].y) lowest = last;
      if (points[last].y > points[highest].y) highest = last;
    }
    std::vector<std::size_t> kept = {first, std::min(lowest, highest), std::max(lowest, highest), last};
    kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
    for (const std::size_t i : kept) {
      path += fmt::format("{}{:.1f} {:.1f}", i > 0 && is_drawn(chart, points[i - 1]) ? 'L' : 'M',
                          frame.x_of(points[i].x), frame.y_of(points[i].y));
    }
    if ((corners += kept.size()) > kMostLineCorners) return "";
  }
  return path;
}

std::string series_image(const XyChart& chart, const ChartFrame& frame, const Series& series, Colour colour) {
  IndexedImage image{static_cast<std::size_t>(frame.width), static_cast<std::size_t>(frame.height), {colour}};
  image.pixels.resize(image.width * image.height);
  const std::size_t side = series.points.size() > 50'000 ? 1 : 2;
  for (const ChartPoint point : series.points) {
    if (!is_drawn(chart, point)) continue;
    const auto x = static_cast<std::size_t>(std::clamp(frame.x_of(point.x), 0.0, frame.width - 2));
    const auto y = static_cast<std::size_t>(std::clamp(frame.y_of(point.y), 0.0, frame.height - 2));
    for (std::size_t row = y; row < y + side; ++row)
      std::fill_n(&image.pixels[row * image.width + x], side, 1);
  }
  return frame.cover(image);
}

std::string dots(const XyChart& chart, const ChartFrame& frame, const Series& series, Colour colour) {
  const double radius = series.points.size() > 300 ? 1.6 : series.joined ? 2.6 : 3.6;
  std::string svg = fmt::format("<g fill=\"{}\">\n", css_colour(colour));
  for (const ChartPoint point : series.points) {
    if (!is_drawn(chart, point)) continue;
    svg += fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{}\"><title>{}</title></circle>\n",
                       frame.x_of(point.x), frame.y_of(point.y), radius,
                       escape_html(value_label(chart.x, point.x) + ": " + value_label(chart.y, point.y)));
  }
  return svg + "</g>\n";
}

// Each label goes to the nearest place beside its point that no earlier label took, with a line to the
// point if that is not level with it.
std::string point_labels(const XyChart& chart, const ChartFrame& frame) {
  struct Place {
    double left, right, y;
  };
  std::vector<Place> taken;
  std::string svg;
  for (const Series& series : chart.series) {
    for (std::size_t i = 0; i < std::min(series.labels.size(), series.points.size()); ++i) {
      if (!is_drawn(chart, series.points[i]) || series.labels[i].empty()) continue;
      const double x = frame.x_of(series.points[i].x);
      const double width = label_width(series.labels[i]);
      const double left = x + 7 + width <= frame.width ? x + 7 : std::max(x - 7 - width, 0.0);
      for (const double shift : {0, -13, 13, -26, 26, -39, 39}) {
        const Place place{left, left + width, frame.y_of(series.points[i].y) + 4 + shift};
        const auto overlaps = [&](const Place& other) {
          return place.left < other.right && other.left < place.right && std::abs(place.y - other.y) < 12.5;
        };
        if (place.y < 0 || place.y > frame.height || std::ranges::any_of(taken, overlaps)) continue;
        taken.push_back(place);
        if (shift != 0) {
          svg += fmt::format("<path d=\"M{:.1f} {:.1f}l{} {}\" stroke=\"#7b8794\"/>\n", x,
                             place.y - 4 - shift, left > x ? 6 : -6, shift);
        }
        svg += left > x ? svg_label(place.left, place.y, series.labels[i])
                        : svg_label(place.right, place.y, series.labels[i], "text-anchor=\"end\"");
        break;
      }
    }
  }
  return svg;
}

}  // namespace

std::string to_svg(const XyChart& chart, double width) {
  const ChartFrame frame = frame_for(chart, width);
  std::string plot;
  for (std::size_t i = 0; i < chart.series.size(); ++i) {
    const Series& series = chart.series[i];
    const std::string path = series.joined ? thinned_path(chart, frame, series.points) : "";
    if (!path.empty()) {
      // A round cap on a step of no length shows a point that has no neighbours.
      std::string steps;
      for (const char c : path) steps += c == 'M' && !steps.empty() ? "h0M" : std::string(1, c);
      plot += fmt::format(
          "<path d=\"{}h0\" fill=\"none\" stroke=\"{}\" stroke-width=\"1.6\" stroke-linejoin=\"round\" "
          "stroke-linecap=\"round\"/>\n",
          steps, css_colour(colour_of(chart, i)));
      if (series.points.size() > kMostDotsOnALine) continue;
    }
    plot +=
        (series.points.size() > kMostDots ? series_image : dots)(chart, frame, series, colour_of(chart, i));
  }
  // The read-out's script finds the plot area by the first, and marks a place with the second.
  plot += fmt::format(
      "<rect class=\"plot\" width=\"{:.1f}\" height=\"{:.1f}\" fill=\"none\"/>\n"
      "<path class=\"mark\" fill=\"none\" stroke=\"#000\"/>\n",
      frame.width, frame.height);
  return frame.draw(plot + point_labels(chart, frame));
}

std::string html_figure(const XyChart& chart) {
  std::size_t longest = 0;
  for (const Series& series : chart.series) longest = std::max(longest, series.points.size());
  const std::size_t stride = 1 + (longest - std::min<std::size_t>(longest, 1)) / kMostReadings;
  std::map<double, std::vector<std::string>> values;  // by x
  for (const Series& series : chart.series) {
    for (std::size_t i = 0; i < series.points.size(); i += stride) {
      const ChartPoint point = series.points[i];
      if (!is_drawn(chart, point)) continue;
      const std::string& name = i < series.labels.size() ? series.labels[i] : series.name;
      values[point.x].push_back((name.empty() ? "" : name + ": ") + value_label(chart.y, point.y));
    }
  }
  const Scale scale = frame_for(chart, kRoomyChart).x;
  std::vector<Reading> readings;
  for (const auto& [x, all] : values)
    readings.push_back({scale.fraction(x), value_label(chart.x, x), io::join(all, "; ")});
  return html_figure<XyChart>(chart, html_read_out(chart.x.title, chart.y.title, readings, stride));
}

}  // namespace bullpen::output
