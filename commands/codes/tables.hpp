#pragma once

#include "commands/codes/game_options.hpp"
#include "formats/tables/table_file.hpp"

namespace bullpen::commands {

// That of --table or of --attributes. Throws InputError.
engine::TableFile read_table(const GameOptions& options, Files& files);

}  // namespace bullpen::commands
