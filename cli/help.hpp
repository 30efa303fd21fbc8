#pragma once

#include <string>

#include "cli/parser.hpp"

namespace bullpen::cli {

std::string program_help();
std::string command_help(const Command& command);

}  // namespace bullpen::cli
