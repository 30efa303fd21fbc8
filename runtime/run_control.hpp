#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "runtime/errors.hpp"

namespace bullpen {

class Team;

// What a long computation may use, and how it hears of a stop and tells of its progress.
// Every const member may be called from any thread.
class RunControl {
 public:
  struct Settings {
    std::size_t memory_bytes = 0;  // 0: half of what the machine has
    std::optional<double> seconds;
    const std::atomic<bool>* interrupt = nullptr;  // raised from outside, by a signal handler for one
    const RunControl* parent = nullptr;            // this run stops when that one does
    std::function<void(const std::string&)> on_progress;
    Team* team = nullptr;  // the run stops when that ends
  };

  RunControl() : RunControl(Settings{}) {}
  explicit RunControl(Settings settings);

  std::size_t memory_bytes() const { return settings_.memory_bytes; }
  const Settings& settings() const { return settings_; }
  double elapsed_seconds() const;

  // Costs one clock reading when there is a time limit, so hot loops ask now and then.
  bool stop_requested() const;
  // Such as "stopped by the time limit of 5 s" or "stopped by a signal".
  Stopped stop() const;
  // That, followed by how far the work got, if the run is stopped; else the other cause, such as the memory
  // limit.
  Stopped stop_or(const Stopped& other, const std::string& how_far = "") const {
    return stop_requested() ? stop().followed_by(how_far) : other;
  }
  void throw_if_stopped() const;

  // Calls `describe` for a line of text at most ten times a second, and never when nobody listens.
  template <class Describe>
  void report_progress(Describe&& describe) const {
    if (claim_progress_turn()) settings_.on_progress(describe());
  }

  // Settings for a piece of this run: it shares the stop, the memory limit and the progress line.
  Settings nested() const;

 private:
  bool out_of_time() const;
  bool claim_progress_turn() const;

  Settings settings_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  mutable std::atomic<double> next_progress_{0};
};

}  // namespace bullpen
