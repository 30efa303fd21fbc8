#pragma once

#include <gtest/gtest.h>

#include <ostream>
#include <string>
#include <string_view>

#include "io/child_process.hpp"
#include "output/value.hpp"
#include "tests/support/paths.hpp"

namespace bullpen::output {
void PrintTo(const Value& value, std::ostream* stream);
}

// Running the built program as a user does. `line` is split into words as a shell would.
namespace bullpen::testing {

io::ProgramOutput run_bullpen(const std::string& line, std::string_view input = {});

// A bash script, run in that folder with the program on the path.
io::ProgramOutput run_in(const ScratchFolder& folder, const std::string& script);

// The JSON result of a run, which must end with `exit_code`.
output::Value bullpen_json(const std::string& line, int exit_code = 0);

// Holds if the run exits with 2, prints no result, and gives a one-line error that contains `cause`.
::testing::AssertionResult is_refused(const std::string& line, std::string_view cause);

}  // namespace bullpen::testing
