#pragma once

#include <cstdint>
#include <optional>

#include "commands/command.hpp"
#include "strategies/registry.hpp"

namespace bullpen::commands {

std::optional<std::uint64_t> read_seed(const Arguments& arguments);

Option one_strategy_option();
Option heuristic_option(bool repeatable);
// The strategy that either of those names, if one is given.
std::optional<strategies::StrategyEntry> read_one_strategy(const Arguments& arguments);

// The caller's own strategy that this value of "strategy" stands for, or null.
const strategies::StrategyEntry* own_strategy(const Arguments& arguments, std::string_view value);

// A name that the user chose is taken as it is, or refused with an InputError.
void check_own_name(const std::string& name, std::string_view option, bool is_taken = false);

}  // namespace bullpen::commands
