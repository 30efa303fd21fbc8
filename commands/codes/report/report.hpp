#pragma once

#include <string>

#include "commands/codes/game_options.hpp"
#include "commands/codes/standings.hpp"

namespace bullpen::commands {

// One self-contained HTML page.
std::string report_page(const GameSetup& setup, const engine::Game& game, const Standings& standings);

}  // namespace bullpen::commands
