#pragma once

#include <cstdint>
#include <limits>
#include <optional>

#include "commands/command.hpp"

namespace bullpen::commands {

inline std::optional<std::uint64_t> read_seed(const Arguments& arguments) {
  return arguments.integer("seed", 0, std::numeric_limits<std::int64_t>::max());
}

inline Option one_strategy_option() {
  return {"strategy", "NAME",
          "one of compare's strategies (default: optimal where it is quick, else entropy)"};
}

}  // namespace bullpen::commands
