#pragma once

#include "sweep/report/row_table.hpp"

namespace bullpen::sweep {

// Heat maps if two parameters vary, and line charts otherwise, under notes on what they leave out. `names`
// are the columns to draw; with none, those that vary are drawn. Unless `may_lack`, throws InputError for a
// name that cannot be drawn.
std::string charts_html(const RowTable& table, std::size_t parameters, const std::vector<RowPlace>& rows,
                        const std::vector<std::string>& names, bool may_lack);

}  // namespace bullpen::sweep
