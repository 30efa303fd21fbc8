#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "output/charts/chart.hpp"
#include "output/charts/chart_frame.hpp"

namespace bullpen::output {
namespace {

XyChart as_lines(const BarChart& chart) {
  XyChart lines{chart.title, {.title = chart.x_title, .categories = chart.categories}, {chart.y_title}};
  for (const Bars& bars : chart.series) {
    Series& line = lines.series.emplace_back(Series{bars.name});
    for (std::size_t i = 0; i < std::min(bars.values.size(), chart.categories.size()); ++i)
      line.points.push_back({static_cast<double>(i), bars.values[i]});
  }
  return lines;
}

ChartFrame frame_for(const BarChart& chart, double width) {
  std::vector<LegendEntry> legend;
  Extent values;
  values.add(0);
  for (std::size_t i = 0; i < chart.series.size(); ++i) {
    if (!chart.series[i].name.empty()) legend.push_back({chart.series[i].name, series_colour(i)});
    for (const double value : chart.series[i].values) values.add(value);
  }
  values.high += values.high == values.low ? 1 : (values.high - values.low) * 0.06;
  ChartFrame frame({chart.title, chart.x_title, chart.y_title}, numeric_scale(values, false, 0), width);
  frame.x = category_scale(chart.categories, kMostTicks);
  frame.legend = std::move(legend);
  return frame;
}

}  // namespace

std::string to_svg(const BarChart& chart, double chart_width) {
  const std::size_t count = chart.categories.size() * chart.series.size();
  const ChartFrame frame = frame_for(chart, chart_width);
  // Bars that are thinner than a pixel are drawn as lines.
  if (static_cast<double>(count) > frame.width) return to_svg(as_lines(chart), chart_width);
  const double width =
      std::min(0.8 * frame.width / static_cast<double>(std::max<std::size_t>(count, 1)), 80.0);
  std::string plot;
  for (std::size_t s = 0; s < chart.series.size(); ++s) {
    const Bars& bars = chart.series[s];
    const double offset = (static_cast<double>(s) - static_cast<double>(chart.series.size()) / 2) * width;
    for (std::size_t i = 0; i < std::min(bars.values.size(), chart.categories.size()); ++i) {
      const double value = bars.values[i];
      if (!std::isfinite(value)) continue;
      const double left = frame.x_of(static_cast<double>(i)) + offset;
      const double top = frame.y_of(std::max(value, 0.0));
      const std::string label = number_label(value);
      plot += svg_box(
          left, top, width * 0.94, frame.y_of(std::min(value, 0.0)) - top, series_colour(s),
          fmt::format("{}{}{}: {}", bars.name, bars.name.empty() ? "" : ", ", chart.categories[i], label));
      if (label_width(label) <= width)
        plot += svg_label(left + width * 0.47, top - 4, label, "text-anchor=\"middle\"");
    }
  }
  return frame.draw(plot);
}

}  // namespace bullpen::output
