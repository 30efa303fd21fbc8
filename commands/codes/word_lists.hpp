#pragma once

#include "commands/codes/game_options.hpp"

namespace bullpen::commands {

// The game that --words and its companions name. Adds to the notes what the lists lost on the way.
engine::Rules read_word_lists(const GameOptions& options, Files& files);

// The file that --words or --guess-words means by this name.
std::string word_list_path(const std::string& name);

}  // namespace bullpen::commands
