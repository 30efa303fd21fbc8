#pragma once

#include "commands/checkpoint_options.hpp"
#include "strategies/optimal/search.hpp"

// What the commands that run the exact search have in common.
namespace bullpen::commands {

Option objective_option();
Option max_guesses_option();
// Also locks the checkpoint.
strategies::SearchOptions start_search(const Arguments& arguments, Files& files, const RunControl& control);
// --below is in the units of the game's weights, so it is read once those are known.
std::optional<std::int64_t> read_below(const Arguments& arguments, const engine::Costs& costs);

output::Record node_stats(std::int64_t nodes, const std::vector<std::int64_t>& by_process);

// The search's own first tree takes a few times as long as that of `entropy`. So in a game that is not quick,
// that strategy plays first, and its tree stands in if the search is stopped without one.
strategies::SearchResult search_with_stand_in(const engine::Game& game,
                                              const strategies::SearchOptions& options,
                                              const RunControl& control);

const char* status_name(strategies::SearchStatus status);
Stopped search_stop(const strategies::SearchOptions& options, const RunControl& control);

}  // namespace bullpen::commands
