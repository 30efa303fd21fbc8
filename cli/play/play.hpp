#pragma once

#include "commands/command.hpp"

namespace bullpen::cli {

// Where the game is played. On standard output the dialogue is the result, so no table follows it.
enum class Dialogue { on_output, on_errors };

commands::Command play_command(Dialogue dialogue);
commands::Command pile_play_command(Dialogue dialogue);

// For the program's thinking: a progress line would run into the prompts.
inline RunControl::Settings without_progress(const RunControl& control) {
  RunControl::Settings silent = control.nested();
  silent.on_progress = nullptr;
  return silent;
}

}  // namespace bullpen::cli
