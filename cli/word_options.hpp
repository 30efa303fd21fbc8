#pragma once

#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "engine/game/rules.hpp"

namespace bullpen::cli {

// The game that --words and its companions name. Adds to `messages` what the lists lost on the way.
engine::Rules read_word_options(const Arguments& arguments, std::vector<std::string>& messages);

}  // namespace bullpen::cli
