#pragma once

#include "commands/command.hpp"
#include "output/html.hpp"
#include "sweep/run/run.hpp"

// What `sweep` and `merge` share.
namespace bullpen::commands {

inline constexpr std::size_t kMaxPrintedRows = 100'000;

// --report and --plot. A sweep expands and announces its report itself, so there it is a mere setting.
std::vector<Option> sweep_report_options(Option::Role role);

// Refuses --plot without a report.
void check_plot_option(const Arguments& arguments);

// Writes the report, unless its path is empty, and describes the run.
// Rows are printed if there is no output file.
Result sweep_result(sweep::Store& store, const sweep::Summary& summary, const std::string& report,
                    const Arguments& arguments, const output::PageOrigin& origin);

}  // namespace bullpen::commands
