#pragma once

#include "commands/command.hpp"

// The options of every command that can resume its work.
namespace bullpen::commands {

Option checkpoint_option();
Option checkpoint_every_option();

struct CheckpointOptions {
  std::string path;  // empty without one
  double seconds = 30;
};
CheckpointOptions read_checkpoint_options(const Arguments& arguments);

}  // namespace bullpen::commands
