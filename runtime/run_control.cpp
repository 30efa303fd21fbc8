#include "runtime/run_control.hpp"

#include <fmt/format.h>

#include "runtime/machine.hpp"
#include "runtime/team.hpp"

namespace bullpen {

RunControl::RunControl(Settings settings) : settings_(std::move(settings)) {
  if (settings_.memory_bytes == 0) settings_.memory_bytes = usable_memory_bytes() / 2;
}

double RunControl::elapsed_seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

bool RunControl::out_of_time() const { return settings_.seconds && elapsed_seconds() >= *settings_.seconds; }

bool RunControl::stop_requested() const {
  if (settings_.interrupt != nullptr && settings_.interrupt->load(std::memory_order_relaxed)) return true;
  if (settings_.team != nullptr && settings_.team->has_ended()) return true;
  return out_of_time() || (settings_.parent != nullptr && settings_.parent->stop_requested());
}

Stopped RunControl::stop() const {
  if (settings_.parent != nullptr && settings_.parent->stop_requested()) return settings_.parent->stop();
  if (settings_.team != nullptr && !settings_.team->failure().empty())
    return Stopped("stopped by an error in another rank");
  if (!out_of_time()) return Stopped("stopped by a signal", StopCause::signal);
  return Stopped(fmt::format("stopped by the time limit of {} s", *settings_.seconds), StopCause::time);
}

void RunControl::throw_if_stopped() const {
  if (stop_requested()) throw stop().followed_by(" before there was an answer");
}

RunControl::Settings RunControl::nested() const {
  return {.memory_bytes = settings_.memory_bytes, .parent = this, .on_progress = settings_.on_progress};
}

bool RunControl::claim_progress_turn() const {
  if (!settings_.on_progress) return false;
  const double now = elapsed_seconds();
  double due = next_progress_.load(std::memory_order_relaxed);
  return now >= due && next_progress_.compare_exchange_strong(due, now + 0.1);
}

}  // namespace bullpen
