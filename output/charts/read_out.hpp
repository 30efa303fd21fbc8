#pragma once

#include <string>
#include <vector>

// The caption of a line chart, which gives the exact values at the place that its reader picks.
namespace bullpen::output {

struct Reading {
  double place;  // along the x axis, from 0 to 1
  std::string x;
  std::string values;
};

// The readings are in the order of their places, and there is one for every `stride` points.
std::string html_read_out(const std::string& x_title, const std::string& y_title,
                          const std::vector<Reading>& readings, std::size_t stride);

}  // namespace bullpen::output
