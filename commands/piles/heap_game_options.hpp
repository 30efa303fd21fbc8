#pragma once

#include <memory>
#include <vector>

#include "commands/command.hpp"
#include "piles/nim/heap_game.hpp"

namespace bullpen::commands {

// The options that choose a game on one heap. A rule file, the positional argument FILE, is one more way.
std::vector<Option> heap_game_options();

// Also describes the game in `rules`.
std::unique_ptr<piles::nim::HeapGame> heap_game_from(const Arguments& arguments, Files& files,
                                                     output::Record& rules);

}  // namespace bullpen::commands
