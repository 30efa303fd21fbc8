#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "python/job.hpp"
#include "python/position.hpp"

namespace bullpen::python {

// A position, for a function to choose a guess at. It owns its data, so Python may keep it.
struct Question {
  int function;  // the caller's number for it
  Position position;
  // For a ranking.
  std::vector<std::int64_t> sizes;     // as Position::count_sizes gives them
  std::vector<std::uint8_t> playable;  // [guess]: the pool allows it, and it splits the secrets
};

enum class FunctionKind { ranking, chooser };

// Adds a strategy to the job's arguments whose every guess is a question of the job.
void add_function_strategy(Job& job, int function, const std::string& name, FunctionKind kind);

}  // namespace bullpen::python
