#pragma once

#include <optional>
#include <string>
#include <vector>

// Charts as SVG that stands in a page or in a file of its own. All text is plain and is escaped here.
// A chart stays small however much data it is given: long lines are thinned, and crowds become pixels.
namespace bullpen::output {

struct Axis {
  std::string title;
  bool logarithmic = false;             // points at or below 0 are then left out
  std::vector<std::string> categories;  // if given, the names of the places 0, 1, 2...
};

struct ChartPoint {
  double x = 0;  // a point with a coordinate that is not finite is left out, and breaks a line
  double y = 0;
};

struct Series {
  std::string name;  // for the legend, which is drawn if any series has a name
  std::vector<ChartPoint> points;
  bool joined = true;                 // a line through the points in their order, or dots alone
  std::vector<std::string> labels;    // if given, written beside the points
  std::optional<std::size_t> colour;  // for series_colour; by default its place among the series
};

// A line chart or a scatter plot.
struct XyChart {
  std::string title;
  Axis x;
  Axis y;
  std::vector<Series> series;
};

struct Bars {
  std::string name;
  std::vector<double> values;  // one a category
};

// The bars of several series stand side by side in each category.
struct BarChart {
  std::string title;
  std::string x_title;
  std::string y_title;
  std::vector<std::string> categories;
  std::vector<Bars> series;
};

// In pixels. Text has one size in both, so a narrow chart is laid out anew rather than shrunk.
inline constexpr double kRoomyChart = 700;   // fits A4 paper
inline constexpr double kNarrowChart = 358;  // fits a phone of 390 pixels

std::string to_svg(const XyChart& chart, double width = kRoomyChart);
std::string to_svg(const BarChart& chart, double width = kRoomyChart);

// Roomy charts, as to_svg makes them, one below the other in one picture.
std::string stacked(const std::vector<std::string>& charts);

// A figure for a page, which shows the width that suits its reader. `caption` is HTML of our own.
template <class Chart>
std::string html_figure(const Chart& chart, const std::string& caption = "") {
  return "<figure><div class=\"roomy\">" + to_svg(chart, kRoomyChart) + "</div><div class=\"narrow\">" +
         to_svg(chart, kNarrowChart) + "</div>" + caption + "</figure>\n";
}

// The same with a read-out of the exact values, for a click, a tap or the keyboard.
std::string html_figure(const XyChart& chart);

}  // namespace bullpen::output
