#pragma once

#include <string>
#include <vector>

#include "runtime/run_control.hpp"

namespace bullpen::output {

// Lines of plain text as one quoted string of the DOT language. Empty lines are left out.
std::string dot_label(const std::vector<std::string>& lines);

// A graph in DOT, laid out by Graphviz. Throws Failure if that is not installed or gives up, and Stopped.
std::string draw_svg(const std::string& dot, const RunControl& control = {});

}  // namespace bullpen::output
