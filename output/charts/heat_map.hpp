#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "output/charts/chart.hpp"
#include "output/charts/chart_frame.hpp"
#include "output/charts/map_cells.hpp"

namespace bullpen::output {

// Its places, from the left or from the bottom, have names or else stand for consecutive whole numbers.
struct MapAxis {
  std::string title;
  std::vector<std::string> names;
  std::int64_t first = 0;
  std::int64_t count = 1;

  std::int64_t size() const { return names.empty() ? count : std::ssize(names); }
  std::string name(std::int64_t place) const {
    return names.empty() ? std::to_string(first + place) : names[place];
  }
};

struct MapAxes {
  MapAxis x;
  MapAxis y;                     // left as it is for a strip
  bool names_row_first = false;  // a place is spoken of as (y, x)

  bool is_strip() const { return y.title.empty(); }
};

struct HeatMap {
  std::string title;
  std::string value_title;  // in the legend and in answers
  MapAxes axes;
  // If given, a cell is an index into these, of which there are a dozen at most, rather than a quantity.
  std::vector<LegendEntry> categories;
  std::string blank;  // what a look-up says of an empty cell, if anything
  MapCells cells{axes.x.size(), axes.y.size(), categories.size()};
};

std::string to_svg(const HeatMap& map, double width = kRoomyChart);

// For a page: maps with the same axes, under a form that gives their values at any one place.
std::string html_maps(std::span<const HeatMap> maps, std::string_view language = "en");

}  // namespace bullpen::output
