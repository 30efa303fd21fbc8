#include "commands/files.hpp"

#include <fmt/format.h>

#include "commands/command.hpp"
#include "io/atomic_file.hpp"
#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::commands {

void Files::check_options(const Command& command) {
  for (const auto& [name, value] : arguments_.entries) {
    const Option& option = command.option(name);
    if (option.role == Option::Role::input_file) will_read(value, option.spelling());
    if (option.role == Option::Role::output_file) will_write(value, option.spelling());
  }
}

void Files::add(const Use& use) {
  const auto [place, is_new] = uses_.emplace(io::file_identity(use.path), use);
  const Use& earlier = place->second;
  if (is_new || (!use.writes && !earlier.writes)) return;
  const Use& writer = use.writes ? use : earlier;
  const Use& other = use.writes ? earlier : use;
  throw InputError(fmt::format("{} would overwrite {}, which {} also uses; choose another path", writer.user,
                               io::in_quotes(other.path), other.user));
}

void Files::will_read(const std::string& path, const std::string& user) {
  if (in_memory(path) == nullptr) add({path, user, false});
}

void Files::reserve_output(const std::string& path, const std::string& user) { add({path, user, true}); }

void Files::will_write(const std::string& path, const std::string& user) {
  reserve_output(path, user);
  io::check_writable(path);
}

const std::string* Files::in_memory(const std::string& path) const {
  const auto held = arguments_.in_memory.find(path);
  return held == arguments_.in_memory.end() ? nullptr : &held->second;
}

io::DecodedText Files::read(const std::string& path, const std::string& user, std::size_t max_bytes) {
  will_read(path, user);
  const std::string* held = in_memory(path);
  return io::decode_text(held != nullptr ? *held : io::read_bytes(path, max_bytes), path);
}

}  // namespace bullpen::commands
