#include "commands/run.hpp"

#include <cmath>

#include "commands/invocation.hpp"
#include "commands/shard_option.hpp"
#include "io/strings.hpp"
#include "runtime/machine.hpp"

namespace bullpen::commands {

Result run_command(const Command& command, Arguments arguments, const FrontEnd& front_end) {
  constexpr int kMaxThreads = 1024;
  command.check(arguments);
  const int threads = static_cast<int>(arguments.integer("threads", 1, kMaxThreads).value_or(usable_cores()));
  const RunControl control({.memory_bytes = arguments.bytes("memory").value_or(0),
                            .seconds = arguments.seconds("time-limit"),
                            .interrupt = front_end.interrupt,
                            .on_progress = front_end.on_progress});
  put_shard_in_outputs(command, arguments);
  Files files(arguments);
  files.check_options(command);

  Result result;
  run_with_threads(threads, [&] { result = command.run(arguments, files, control); });
  result.command = command.name;
  result.messages.insert(result.messages.begin(), files.notes.begin(), files.notes.end());
  result.stats.set("seconds", std::round(control.elapsed_seconds() * 1e6) / 1e6);
  result.stats.set("threads", threads);
  return result;
}

Result run_command(std::string_view name, Arguments arguments, const FrontEnd& front_end) {
  return run_command(find_command(name), std::move(arguments), front_end);
}

Result run_line(std::string_view line, const FrontEnd& front_end) {
  Invocation invocation = read_invocation(io::split_shell_words(line));
  return run_command(*invocation.command, std::move(invocation.arguments), front_end);
}

}  // namespace bullpen::commands
