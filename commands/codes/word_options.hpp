#pragma once

#include "commands/files.hpp"
#include "engine/game/rules.hpp"

namespace bullpen::commands {

// The game that --words and its companions name. Adds to the notes what the lists lost on the way.
engine::Rules read_word_options(const Arguments& arguments, Files& files);

}  // namespace bullpen::commands
