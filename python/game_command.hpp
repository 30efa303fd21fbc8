#pragma once

#include "commands/command.hpp"

namespace bullpen::python {

// What bullpen.Game runs. Its result has one tree, which holds the game and no guesses.
const commands::Command& game_command();

}  // namespace bullpen::python
