#pragma once

#include "commands/command.hpp"

namespace bullpen::cli {

// Where the game is played. On standard output the dialogue is the result, so no table follows it.
enum class Dialogue { on_output, on_errors };

commands::Command play_command(Dialogue dialogue);

}  // namespace bullpen::cli
