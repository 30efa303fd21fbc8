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

// For a run that was stopped before it had a result: the pages and figures that it was to write say just
// that.
void write_empty_pages(const Result& nothing, const Arguments& arguments, Files& files);

}  // namespace bullpen::commands
