#pragma once

#include <string>
#include <string_view>

#include "commands/command.hpp"
#include "output/html.hpp"

// What the pages of all commands share.
namespace bullpen::commands {

// Whether it ends in .html or .htm.
bool names_a_page(const std::string& path);

// Throws InputError if --figure names a file of another kind than SVG.
void check_figure_option(const Arguments& arguments);

// The run's language and its command line, without the options that cannot change the result.
output::PageOrigin page_origin(std::string_view command, const Arguments& arguments);

// Runs a command. If it is stopped before it has a result, the pages and figures that it was to write say
// just that, or an earlier run's page would pass for this one's. Throws what the command throws.
Result run_leaving_no_old_page(const Command& command, const Arguments& arguments, Files& files,
                               const RunControl& control);

}  // namespace bullpen::commands
