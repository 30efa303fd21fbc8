#pragma once

#include <optional>

#include "engine/game/costs.hpp"
#include "output/value.hpp"

// Between the whole numbers that searches count in, and the units of the user's weights.
namespace bullpen::engine {

// Each gives an integer if nothing was scaled, a real otherwise, and null for nothing.
output::Value shown_weight(const Costs& costs, std::optional<std::int64_t> weight);
output::Value shown_cost(const Costs& costs, std::optional<std::int64_t> cost);
// The number divided by 10 to this power.
output::Value unscaled(std::optional<std::int64_t> number, int decimals);

// The least cost that is shown as `bound` or more, within ±kCostLimit.
std::int64_t scaled_cost(const Costs& costs, double bound);

}  // namespace bullpen::engine
