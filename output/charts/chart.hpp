#pragma once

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
  bool joined = true;               // a line through the points in their order, or dots alone
  std::vector<std::string> labels;  // if given, written beside the points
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

struct HeatMap {
  std::string title;
  std::string x_title;
  std::string y_title;
  std::string value_title;           // over the legend
  std::vector<std::string> columns;  // from the left
  std::vector<std::string> rows;     // from the bottom
  std::vector<double> cells;         // row after row; NaN is an empty cell
  // If given, a cell is an index into these names, each with a colour of its own, rather than a quantity.
  std::vector<std::string> categories;
};

std::string to_svg(const XyChart& chart);
std::string to_svg(const BarChart& chart);
// A map of more than 1000 columns or rows shows an even sample of them.
std::string to_svg(const HeatMap& map);

}  // namespace bullpen::output
