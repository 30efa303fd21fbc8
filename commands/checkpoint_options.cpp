#include "commands/checkpoint_options.hpp"

#include "runtime/errors.hpp"

namespace bullpen::commands {

Option checkpoint_option() {
  return {"checkpoint", "FILE", "save the work there, and resume from it if it exists",
          Option::Role::output_file};
}

Option checkpoint_every_option() {
  return {"checkpoint-every", "SECONDS", "time between saves (default: 30)"};
}

CheckpointOptions read_checkpoint_options(const Arguments& arguments) {
  CheckpointOptions options{arguments.text("checkpoint").value_or("")};
  options.seconds = arguments.seconds("checkpoint-every").value_or(options.seconds);
  if (arguments.has("checkpoint-every") && options.path.empty())
    throw InputError("--checkpoint-every needs a file to save to; add --checkpoint FILE");
  return options;
}

}  // namespace bullpen::commands
