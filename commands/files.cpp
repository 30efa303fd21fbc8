#include "commands/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>

#include "commands/codes/open_game.hpp"
#include "commands/command.hpp"
#include "io/atomic_file.hpp"
#include "io/strings.hpp"
#include "io/text_file.hpp"
#include "runtime/errors.hpp"
#include "runtime/memory.hpp"

namespace bullpen::commands {

Files::~Files() {
  for (const auto& lock : locks_) lock->remove_if_empty();
}

void Files::check_options(const Command& command) {
  for (const auto& [name, value] : arguments_.entries) {
    const Option& option = command.option(name);
    if (option.role == Option::Role::input_file) will_read(option.file_of(value), option.spelling());
    if (option.role == Option::Role::output_file) will_write(value, option.spelling());
    if (option.role != Option::Role::program) continue;
    for (const std::string& path : files_named_by(value)) will_read(path, option.spelling());
  }
}

void Files::add(const Use& use) {
  const std::string identity = io::file_identity(use.path);
  if (identity.empty()) return;
  const auto [place, is_new] = uses_.emplace(identity, use);
  const Use& earlier = place->second;
  if (is_new || (!use.writes && !earlier.writes)) return;
  const Use& writer = use.writes ? use : earlier;
  const Use& other = use.writes ? earlier : use;
  throw InputError("{} would overwrite {}, which {} also uses; choose another path", writer.user,
                   io::in_quotes(other.path), other.user);
}

void Files::will_read(const std::string& path, const std::string& user) { add({path, user, false}); }

void Files::reserve_output(const std::string& path, const std::string& user) { add({path, user, true}); }

void Files::will_write(const std::string& path, const std::string& user) {
  reserve_output(path, user);
  io::check_writable(path);
  output(path);
}

Files::Output& Files::output(const std::string& path) {
  const auto known = std::ranges::find(outputs_, path, &Output::path);
  return known != outputs_.end() ? *known : outputs_.emplace_back(Output{path, io::file_stamp(path)});
}

// It must not be a file that the run uses, as in `--start-tree best.partial.txt --save-tree best.txt`.
std::string Files::partial_path(const std::string& path) const {
  const std::string ending = std::filesystem::path(path).extension();
  std::string stem = path.substr(0, path.size() - ending.size());
  do {
    stem += ".partial";
  } while (uses_.contains(io::file_identity(stem + ending)));
  return stem + ending;
}

Files::Content Files::content_of(const Result& result, bool knows_something) {
  return !result.partial ? Content::whole : knows_something ? Content::part : Content::nothing;
}

std::vector<std::string> Files::places_for(const std::vector<std::string>& paths, Content content) {
  for (const std::string& path : paths) output(path).content = content;
  if (content == Content::whole || std::ranges::none_of(paths, io::would_replace)) return paths;
  std::vector<std::string> places;
  if (content == Content::nothing) return places;
  for (const std::string& path : paths) places.push_back(output(partial_path(path)).path);
  return places;
}

std::string Files::place_for(const std::string& path, Content content) {
  const std::vector<std::string> places = places_for({path}, content);
  return places.empty() ? "" : places.front();
}

void Files::write(const std::string& path, Content content, const std::function<std::string()>& text) {
  if (const std::string place = place_for(path, content); !place.empty()) io::write_file(place, text());
}

void Files::close(Result& result) {
  std::vector<std::string> kept;
  std::vector<std::string> written;
  bool is_told = result.partial;
  for (const auto& [path, before, content] : outputs_) {
    const std::string now = io::file_stamp(path);
    if (now.empty()) continue;
    (now == before ? kept : written).push_back(io::in_quotes(path));
    is_told |= content.value_or(Content::whole) != Content::whole;
    if (result.partial || content != Content::whole || now == before) continue;
    if (const std::string part = partial_path(path); io::would_replace(part)) std::remove(part.c_str());
  }
  std::vector<std::string> account;
  if (!kept.empty()) account.push_back("kept " + io::join(kept, ", ") + " unchanged");
  if (!written.empty()) account.push_back("wrote " + io::join(written, ", "));
  if (is_told && !account.empty()) result.messages.push_back(io::join(account, "; "));
}

const std::string* Files::in_memory(const std::string& path) const {
  for (const Arguments* holder : {&arguments_, arguments_.game ? &arguments_.game->arguments : &arguments_}) {
    if (const auto held = holder->in_memory.find(path); held != holder->in_memory.end()) return &held->second;
  }
  return nullptr;
}

// The file itself is replaced at each save, so the lock is on a hidden one beside it.
void Files::lock(const std::string& path) {
  if (io::file_identity(path).empty()) return;
  std::filesystem::path beside = io::real_path(path);
  beside.replace_filename("." + beside.filename().string() + ".lock");
  locks_.push_back(std::make_unique<io::LockedFile>(beside, io::LockedFile::Access::write, path));
  if (!locks_.back()->is_locked())
    notes.push_back(
        {fmt::format("the file system cannot lock {}; see that one process writes it", io::in_quotes(path))});
}

std::string Files::read(const std::string& path, const std::string& user, std::size_t max_bytes,
                        Encoding encoding) {
  // Text takes up to this many times its size once it is cut into words or guesses.
  constexpr std::size_t kGrowth = 24;
  const std::size_t fitting = (control_.memory_bytes() + 3 * kMemoryAllowance / 2) / kGrowth;
  will_read(path, user);
  const std::string* held = in_memory(path);
  const std::string given = arguments_.text("encoding").value_or("UTF-8");
  try {
    return io::decode_text(
        held != nullptr ? *held : io::read_bytes(path, std::min(max_bytes, fitting), control_), path,
        encoding == Encoding::by_option ? given.c_str() : nullptr);
  } catch (const io::TooLarge&) {
    if (fitting >= max_bytes) throw;
    throw InputError("{} is larger than the {} that can be read within the memory limit; raise --memory",
                     io::in_quotes(path), io::describe_bytes(fitting));
  }
}

void Files::read_lines(const std::string& path, const std::string& user, const io::LineVisitor& visit) {
  will_read(path, user);
  io::LineReader reader(path, arguments_.text("encoding").value_or("UTF-8"), visit);
  const auto add = [&](std::string_view bytes) { reader.add(bytes); };
  const std::string* const held = in_memory(path);
  held != nullptr ? add(*held) : io::for_each_block(path, control_, add);
  reader.finish();
}

std::vector<std::string> files_named_by(const std::string& command) {
  std::vector<std::string> paths;
  const auto add = [&](const std::string& path) {
    std::error_code missing;
    const bool is_file = std::filesystem::is_regular_file(path, missing);
    if (is_file) paths.push_back(path);
    return is_file;
  };
  for (const std::string& word : io::split_shell_words(command)) {
    if (add(word)) continue;
    // A word may hold more, as in --data=FILE and sh -c "python3 bot.py".
    for (const std::string_view piece : io::split(word, ' '))
      add(std::string(piece.substr(piece.find('=') + 1)));
  }
  return paths;
}

}  // namespace bullpen::commands
