#pragma once

#include <functional>
#include <string>

#include "expression/expression.hpp"

namespace bullpen::expression {

// Another spelling for a node, which then needs no brackets; or "" for the standard one.
using OwnSpelling = std::function<std::string(const Node&)>;

// The expression in one standard spelling, with its constants as numbers and its variables and functions
// under the names in `scope`: "a + b >= 77". `node` picks a part of it; the default is the whole.
std::string to_text(const Expression& expression, const Scope& scope, std::int32_t node = -1,
                    const OwnSpelling& own = nullptr);

}  // namespace bullpen::expression
