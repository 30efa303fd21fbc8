#pragma once

#include "output/value.hpp"

namespace bullpen::commands {

// The `build` object of JSON results: version, compiler and the SIMD target in use.
output::Record build_info();

}  // namespace bullpen::commands
