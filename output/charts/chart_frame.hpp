#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "output/charts/chart_scale.hpp"
#include "output/charts/png.hpp"

// What all charts share: the title, the axes and the legend around a plot area.
namespace bullpen::output {

// Far apart for colour-blind readers too, for the first eight.
Colour series_colour(std::size_t index);
std::string css_colour(Colour colour);

// About how wide a label is drawn. Labels are cut to 32 letters.
double label_width(std::string_view text);

// `attributes` is SVG of our own.
std::string svg_label(double x, double y, std::string_view text, std::string_view attributes = "");
std::string svg_box(double x, double y, double width, double height, Colour fill, std::string_view hint = "");

struct LegendEntry {
  std::string name;
  Colour colour;
};

struct ChartTitles {
  std::string chart;
  std::string x;
  std::string y;
};

// The most ticks worth giving a frame: it thins those that would overlap.
inline constexpr std::size_t kMostTicks = 24;

struct ChartFrame {
  // The plot area gets what the labels of `y_scale` leave of `whole_width`.
  ChartFrame(ChartTitles chart_titles, Scale y_scale, double whole_width);

  ChartTitles titles;
  Scale x;
  Scale y;
  double chart_width;
  double left;   // the margin for the y axis
  double width;  // of the plot area, whose top left corner is the origin
  double height;
  bool grid = true;
  std::string legend_title;
  std::vector<LegendEntry> legend;

  double x_of(double value) const { return x.fraction(value) * width; }
  double y_of(double value) const { return (1 - y.fraction(value)) * height; }

  // An image that covers the plot area.
  std::string cover(const IndexedImage& image) const;
  // The whole chart, with `plot` inside.
  std::string draw(const std::string& plot) const;
};

}  // namespace bullpen::output
