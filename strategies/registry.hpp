#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/trees/strategy.hpp"

namespace bullpen::strategies {

struct Settings {
  std::uint64_t seed = 1;
};

struct StrategyEntry {
  std::string name;
  std::string summary;
  std::unique_ptr<engine::Strategy> (*make)(const Settings&);
  bool ranks_guesses = true;  // if not, a stored response table would be wasted on it
};

// The one list behind help, error messages and the tests that every strategy must pass.
const std::vector<StrategyEntry>& built_in_strategies();

// Throws InputError, listing the known names, if there is none of this name.
const StrategyEntry& find_strategy(std::string_view name);

}  // namespace bullpen::strategies
