#pragma once

#include <vector>

#include "commands/codes/tree_files.hpp"
#include "strategies/contest/contest.hpp"

namespace bullpen::commands {

using strategies::Contestant;

std::vector<Option> contestant_options();

// Built-in strategies, heuristics, trees and bots: their names and kinds alone, for which no game or file is
// needed. `with_optimal` says whether it is among the default ones.
std::vector<Contestant> name_contestants(const Arguments& arguments, bool with_optimal);

// The same, ready to play. `trees` must outlive them.
std::vector<Contestant> read_contestants(const Arguments& arguments, const engine::Game& game,
                                         const std::vector<LoadedTree>& trees);

}  // namespace bullpen::commands
