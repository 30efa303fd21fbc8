#pragma once

#include "sweep/journal/journal.hpp"

namespace bullpen::sweep {

inline constexpr std::size_t kMaxChartRows = 1'000'000;
inline constexpr std::size_t kMaxReportRows = 2000;

// A self-contained page: heat maps if two parameters vary, line charts otherwise, and the table. `fields` are
// the columns to draw; with none, those that vary are drawn. Throws InputError for a field that no row has.
std::string report_page(const Plan& plan, const Totals& totals, const std::vector<RowPlace>& rows,
                        const std::vector<std::string>& fields);

}  // namespace bullpen::sweep
