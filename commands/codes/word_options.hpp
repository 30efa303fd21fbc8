#pragma once

#include "commands/files.hpp"
#include "engine/game/rules.hpp"

namespace bullpen::commands {

// The game that --words and its companions name. Adds to the notes what the lists lost on the way.
engine::Rules read_word_options(const Arguments& arguments, Files& files);

// The file that --words or --guess-words means by this name.
std::string word_list_path(const std::string& name);

}  // namespace bullpen::commands
