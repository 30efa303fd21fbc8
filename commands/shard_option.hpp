#pragma once

#include <optional>
#include <string>

#include "commands/command.hpp"
#include "sweep/grid/shard.hpp"

namespace bullpen::commands {

Option shard_option();

// --shard I/N, or --shard auto, which asks Slurm or an MPI launcher. Nothing if the option is absent.
std::optional<sweep::Shard> shard_from(const Arguments& arguments);

// The path with the shard's index in place of each {shard}.
std::string with_shard_index(std::string path, sweep::Shard shard);
// Does that to every output that the options name, if they give a shard.
void put_shard_in_outputs(const Command& command, Arguments& arguments);

}  // namespace bullpen::commands
