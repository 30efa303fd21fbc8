#pragma once

#include <optional>

#include "runtime/run_control.hpp"

namespace bullpen {

// For what follows the work, such as reading out answers. It is the run's own control, unless that has
// already stopped: then it grants a moment more, in which to report what is known.
class ReportingControl {
 public:
  explicit ReportingControl(const RunControl& run) : run_(run) {
    constexpr double kGraceSeconds = 0.6;
    if (run.stop_requested())
      grace_.emplace(RunControl::Settings{.memory_bytes = run.memory_bytes(), .seconds = kGraceSeconds});
  }

  operator const RunControl&() const { return grace_ ? *grace_ : run_; }

 private:
  const RunControl& run_;
  std::optional<RunControl> grace_;
};

}  // namespace bullpen
