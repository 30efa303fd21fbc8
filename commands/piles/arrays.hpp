#pragma once

#include "commands/result.hpp"
#include "reports/solved_game.hpp"

// For Result::array.
namespace bullpen::commands {

// With its labels, and room for its numbers. Throws InputError if they would not fit in memory.
Array empty_array(std::string_view name, std::vector<std::int64_t> shape, const RunControl& control);

// With an axis for each range, so it also has the starts at which the game is over. Plies that a position
// does not have are −1.
Array array_by_start(const reports::SolvedGame& solved, std::string_view name, const RunControl& control);

}  // namespace bullpen::commands
