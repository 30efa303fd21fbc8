#include "commands/batches/input_digests.hpp"

#include "io/atomic_file.hpp"
#include "io/strings.hpp"
#include "io/text_file.hpp"
#include "runtime/errors.hpp"
#include "sweep/journal/digest.hpp"

namespace bullpen::commands {
namespace {

constexpr std::size_t kMaxInputBytes = std::size_t{1} << 30;

std::string digest_of(const std::string& path, const std::string& stamp) {
  return stamp.empty() ? "" : sweep::Digest().add(io::read_bytes(path, kMaxInputBytes)).hex();
}

}  // namespace

InputDigests::InputDigests(const std::map<std::string, std::string>& in_memory) {
  for (const auto& [name, bytes] : in_memory) entries_[name] = {"", sweep::Digest().add(bytes).hex(), true};
}

const InputDigests::Entry& InputDigests::entry(const std::string& path) {
  const std::lock_guard lock(mutex_);
  if (const auto known = entries_.find(path); known != entries_.end()) return known->second;
  if (!path.empty() && io::file_identity(path).empty())
    throw InputError("{} cannot be read once for each job; save it as a file", io::in_quotes(path));
  const std::string stamp = io::file_stamp(path);
  return entries_.emplace(path, Entry{stamp, digest_of(path, stamp)}).first->second;
}

std::string InputDigests::of(const std::string& path) { return entry(path).digest; }

bool InputDigests::has(const std::string& path) {
  const std::lock_guard lock(mutex_);
  return entries_.contains(path);
}

bool InputDigests::has_changed(const std::string& path) {
  const Entry& known = entry(path);
  if (known.in_memory) return false;
  const std::string stamp = io::file_stamp(path);
  return stamp != known.stamp && digest_of(path, stamp) != known.digest;
}

std::string InputDigests::of_all() {
  const std::lock_guard lock(mutex_);
  sweep::Digest digest;
  for (const auto& [path, known] : entries_) digest.add(path).add(known.digest);
  return entries_.empty() ? "" : digest.hex();
}

}  // namespace bullpen::commands
