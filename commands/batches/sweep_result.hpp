#pragma once

#include "commands/command.hpp"
#include "output/html.hpp"
#include "sweep/run/run.hpp"

// What `sweep` and `merge` share.
namespace bullpen::commands {

inline constexpr std::size_t kMaxPrintedRows = 100'000;

// --report, --figure and --plot. A sweep expands and announces its files itself, so there they are settings.
std::vector<Option> sweep_report_options(Option::Role role);

// Refuses --plot with nothing to draw on, and --figure with nothing to draw.
void check_plot_option(const Arguments& arguments);

// Empty for a file that was not asked for.
struct ReportPaths {
  std::string page;
  std::string figure;
};

// Fills in the result, in which any stop of the whole sweep is noted already, and writes the page and the
// figure. Rows are printed if there is no output file.
void describe_sweep(Result& result, sweep::Store& store, const sweep::Summary& summary,
                    const ReportPaths& paths, const Arguments& arguments, const output::PageOrigin& origin,
                    Files& files);

}  // namespace bullpen::commands
