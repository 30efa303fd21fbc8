#pragma once

#include <random>
#include <string>
#include <vector>

namespace bullpen::testing {

// Over these variables and a few constants, with every operation. Some overflow or divide by zero.
std::string random_expression(std::mt19937& random, const std::vector<std::string>& variables, int depth);

}  // namespace bullpen::testing
