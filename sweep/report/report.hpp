#pragma once

#include "output/html.hpp"
#include "sweep/journal/journal.hpp"

namespace bullpen::sweep {

// "n=3 s=1,2"
std::string describe_point(const Row& row);

// A self-contained page with the charts of `fields` and the table. Throws InputError for a field that no row
// has, unless a job that has not finished might have it. `origin` names the jobs that a stop kept from
// running.
std::string report_page(const Plan& plan, const Totals& totals, const std::vector<RowPlace>& rows,
                        const std::vector<std::string>& fields, output::PageOrigin origin);

// The charts of `fields` alone. Their titles say so if rows are missing.
std::string figure_svg(const Plan& plan, const Totals& totals, const std::vector<RowPlace>& rows,
                       const std::vector<std::string>& fields, bool is_partial);

}  // namespace bullpen::sweep
