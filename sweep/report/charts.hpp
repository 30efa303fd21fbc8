#pragma once

#include "output/charts/heat_map.hpp"
#include "sweep/report/row_table.hpp"

namespace bullpen::sweep {

// Heat maps if two parameters vary, and line charts otherwise.
struct Charts {
  std::string notes;  // HTML, on what they leave out
  std::vector<output::HeatMap> maps;
  std::vector<output::XyChart> lines;
};

// `names` are the columns to draw; with none, those that vary are drawn. Unless `may_lack`, throws InputError
// for a name that cannot be drawn.
Charts make_charts(const RowTable& table, std::size_t parameters, const std::vector<RowPlace>& rows,
                   const std::vector<std::string>& names, bool may_lack);

}  // namespace bullpen::sweep
