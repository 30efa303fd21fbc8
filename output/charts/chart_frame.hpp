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
// How many of these labels fit side by side.
std::size_t labels_that_fit(const std::vector<std::string>& labels, double width);

// `attributes` is SVG of our own.
std::string svg_label(double x, double y, std::string_view text, std::string_view attributes = "");
std::string svg_box(double x, double y, double width, double height, Colour fill, std::string_view hint = "");

struct LegendEntry {
  std::string name;
  Colour colour;
};

struct ChartFrame {
  std::string title;
  std::string x_title;
  std::string y_title;
  Scale x;
  Scale y;
  double width = 640;  // of the plot area, whose top left corner is the origin
  double height = 340;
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
