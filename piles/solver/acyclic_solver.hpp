#pragma once

#include <string>

#include "piles/game.hpp"
#include "piles/solver/position_set.hpp"
#include "runtime/run_control.hpp"

namespace bullpen::piles {

inline constexpr std::size_t kMaxPlayLength = 4'000'000;  // moves in a row through positions of unknown value

// Values of positions that follow from those of their options, found depth first and kept. The game must
// outlive it.
class AcyclicSolver {
 public:
  virtual ~AcyclicSolver() = default;

  // Throws Stopped, and InputError for a cycle or play without end.
  std::int64_t value(PositionView position, const RunControl& control,
                     std::uint64_t max_positions = UINT64_MAX);
  // Nothing unless it is solved already.
  std::optional<std::int64_t> known_value(PositionView position) const;
  std::uint64_t size() const { return values_.size(); }

 protected:
  // `values_name` is for messages, and `advice` ends a refusal.
  AcyclicSolver(const Game& game, const char* values_name, const char* advice)
      : game_(game), values_name_(values_name), advice_(advice), positions_(game.width()) {}

  // From the values that option() gives. The position is no longer valid once that has been called.
  virtual std::int64_t evaluate(PositionView position) = 0;
  // If that is not solved yet it gives 0, and evaluate() will be called again.
  std::int64_t option(PositionView position);
  [[noreturn]] void refuse(const std::string& cause) const;

  const Game& game_;

 private:
  enum class State : std::uint8_t { unknown, on_path, solved };

  [[noreturn]] void refuse_cycle(std::uint32_t back_to) const;
  void check_limits(std::uint64_t max_positions, const RunControl& control) const;

  const char* values_name_;
  const char* advice_;
  PositionSet positions_;
  std::vector<std::int64_t> values_;  // by the positions' numbers
  std::vector<State> states_;
  std::vector<std::uint32_t> waiting_;  // moves may lead far, so the stack is our own
  std::vector<std::uint32_t> path_;
};

}  // namespace bullpen::piles
