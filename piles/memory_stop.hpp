#pragma once

#include <fmt/format.h>

#include "io/strings.hpp"
#include "runtime/run_control.hpp"

namespace bullpen::piles {

// The stop at the memory limit, whose size takes the place of {0} in the message.
template <class... Arguments>
Stopped memory_stop(const RunControl& control, std::string_view message, const Arguments&... arguments) {
  const std::string limit = io::describe_bytes(control.memory_bytes());
  return Stopped(fmt::vformat(message, fmt::make_format_args(limit, arguments...)), StopCause::memory);
}

}  // namespace bullpen::piles
