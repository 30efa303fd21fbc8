#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/strategy.hpp"

namespace bullpen::strategies {

struct Settings {
  std::uint64_t seed = 1;
};

struct StrategyEntry {
  std::string name;
  std::string summary;
  std::function<std::unique_ptr<engine::Strategy>(const Settings&)> make;
  engine::TableUse table_use = engine::TableUse::one_tree;
};

// The one list behind help, error messages and the tests that every strategy must pass.
const std::vector<StrategyEntry>& built_in_strategies();

// Whether the name is, or looks like, one that find_strategy knows.
bool is_built_in_name(std::string_view name);

// One of that list, or "width:K", the narrow search. Throws InputError, listing the names, for any other.
const StrategyEntry& find_strategy(std::string_view name);

}  // namespace bullpen::strategies
