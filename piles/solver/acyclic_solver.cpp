#include "piles/solver/acyclic_solver.hpp"

#include <fmt/format.h>

#include "piles/memory_stop.hpp"
#include "piles/pile_game.hpp"

namespace bullpen::piles {

void AcyclicSolver::refuse(const std::string& cause) const {
  const auto* piles = dynamic_cast<const PileGame*>(&game_);
  throw InputError("{}{}, so the game has no {}; {}", piles != nullptr ? piles->rules().source + ": " : "",
                   cause, values_name_, advice_);
}

void AcyclicSolver::refuse_cycle(std::uint32_t back_to) const {
  constexpr std::ptrdiff_t kShownAtEachEnd = 10;
  const std::span<const std::uint32_t> cycle(std::ranges::find(path_, back_to), path_.end());
  std::string play;
  for (std::ptrdiff_t ply = 0; ply < std::ssize(cycle); ++ply) {
    if (ply < kShownAtEachEnd || ply + kShownAtEachEnd >= std::ssize(cycle)) {
      play += game_.position_text(positions_[cycle[ply]]) + " → ";
    } else if (ply == kShownAtEachEnd) {
      play += "… → ";
    }
  }
  refuse(fmt::format("play can return to {0}, as in {1}{0}", game_.position_text(positions_[back_to]), play));
}

std::optional<std::int64_t> AcyclicSolver::known_value(PositionView position) const {
  const std::uint32_t number = positions_.find(position);
  if (number == PositionSet::kAbsent || states_[number] != State::solved) return std::nullopt;
  return values_[number];
}

std::int64_t AcyclicSolver::option(PositionView position) {
  const std::uint32_t number = positions_.insert(position);
  if (number == values_.size()) {
    values_.push_back(0);
    states_.push_back(State::unknown);
  }
  if (states_[number] == State::on_path) refuse_cycle(number);
  if (states_[number] == State::unknown) waiting_.push_back(number);
  return values_[number];
}

void AcyclicSolver::check_limits(std::uint64_t max_positions, const RunControl& control) const {
  const auto start = [&] { return game_.position_text(positions_[waiting_.front()]); };
  if (size() * (16 * game_.width() + 40) + waiting_.size() * 8 > control.memory_bytes())
    throw memory_stop(control, "the {1} that {2} needs pass the memory limit of {0}; raise --memory",
                      values_name_, start());
  if (size() > max_positions) {
    throw Stopped(fmt::format("stopped at the limit of {} positions; raise --max-positions", max_positions),
                  StopCause::positions);
  }
  if (path_.size() > kMaxPlayLength)
    refuse(fmt::format("play from {} has not ended after {} moves", start(), kMaxPlayLength));
}

std::int64_t AcyclicSolver::value(PositionView position, const RunControl& control,
                                  std::uint64_t max_positions) {
  // An earlier call may have been cut short.
  for (; !path_.empty(); path_.pop_back()) states_[path_.back()] = State::unknown;
  waiting_.clear();
  std::int64_t found = option(position);
  for (std::size_t steps = size(); !waiting_.empty(); ++steps) {
    if (steps % 64 == 0) {
      control.throw_if_stopped();
      control.report_progress([&] { return fmt::format("{} of {} positions", values_name_, size()); });
    }
    check_limits(max_positions, control);
    const std::uint32_t number = waiting_.back();
    if (states_[number] == State::unknown) {
      states_[number] = State::on_path;
      path_.push_back(number);
    }
    if (states_[number] == State::on_path) {
      const std::size_t height = waiting_.size();
      found = evaluate(positions_[number]);
      if (waiting_.size() > height) continue;
      values_[number] = found;
      states_[number] = State::solved;
      path_.pop_back();
    }
    waiting_.pop_back();
  }
  return found;
}

}  // namespace bullpen::piles
