#pragma once

#include "output/html.hpp"
#include "sweep/journal/journal.hpp"

namespace bullpen::sweep {

inline constexpr std::size_t kMaxChartRows = 1'000'000;
inline constexpr std::size_t kMaxReportRows = 2000;

// "n=3 s=1,2"
std::string describe_point(const Row& row);

// A self-contained page: heat maps if two parameters vary, line charts otherwise, and the table. `fields` are
// the columns to draw; with none, those that vary are drawn. Throws InputError for a field that no row has,
// unless a job that has not finished might have it. `origin` names the jobs that a stop kept from running.
std::string report_page(const Plan& plan, const Totals& totals, const std::vector<RowPlace>& rows,
                        const std::vector<std::string>& fields, output::PageOrigin origin);

}  // namespace bullpen::sweep
