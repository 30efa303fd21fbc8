#pragma once

#include "cli/command.hpp"
#include "sweep/run/run.hpp"

// What `sweep` and `merge` share.
namespace bullpen::cli {

inline constexpr std::size_t kMaxPrintedRows = 100'000;

// --report and --plot.
std::vector<Option> sweep_report_options();

// Refuses a report that cannot be written or would replace one of the files in `used`,
// and --plot without one.
void check_report_path(const std::string& report, const std::vector<std::string>& used,
                       const Arguments& arguments);

// Writes the report, unless its path is empty, and describes the run.
// Rows are printed if there is no output file.
Result sweep_result(sweep::Store& store, const sweep::Summary& summary, const std::string& report,
                    const Arguments& arguments);

}  // namespace bullpen::cli
