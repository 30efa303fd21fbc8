#include "io/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <sys/file.h>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <ctime>
#include <filesystem>
#include <mutex>
#include <set>
#include <utility>

#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::io {
namespace {

namespace fs = std::filesystem;

bool is_stream(const struct stat& status) { return !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode); }

// With every symbolic link followed, even one that leads to nothing yet. It stops at a name for one of this
// process's open files, such as /proc/7/fd/1.
fs::path resolved(const std::string& path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  fs::path full = fs::absolute(path, error);
  for (int links = 0; links < kMostLinks && !error; ++links) {
    full = fs::weakly_canonical(full.parent_path(), error) / full.filename();
    if (error) break;
    if (full.parent_path() == fmt::format("/proc/{}/fd", getpid()) ||
        !fs::is_symlink(fs::symlink_status(full, error)))
      return full.lexically_normal();
    full = full.parent_path() / fs::read_symlink(full, error);
  }
  return path;
}

// The descriptor by which the shell has opened this file for us, as in `--values /dev/stdout >> log`, or -1.
int inherited_descriptor(const std::string& path, const struct stat& status) {
  if (const fs::path target = resolved(path);
      target.string().starts_with("/proc/") && target.parent_path().filename() == "fd")
    return static_cast<int>(parse_integer(target.filename().string()).value_or(-1));
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat opened{};
    if (fstat(descriptor, &opened) == 0 && opened.st_dev == status.st_dev && opened.st_ino == status.st_ino)
      return descriptor;
  }
  return -1;
}

constexpr std::string_view kTemporaryStart = ".bullpen-";

// Calls `create` with new names in the folder until one is free. Empty if it fails for another cause.
template <class Create>
std::string temporary_name(const fs::path& folder, Create create) {
  static std::atomic<unsigned> serial{0};
  do {
    std::string name = folder / fmt::format("{}{}-{}.tmp", kTemporaryStart, getpid(), serial++);
    if (create(name.c_str())) return name;
  } while (errno == EEXIST);
  return "";
}

// A writer holds a lock on its temporary file, so one without a lock was left by a killed process. A new and
// empty one stays, for its writer may be just about to lock it.
void remove_abandoned(const fs::path& folder) {
  static std::mutex mutex;
  static std::set<fs::path> seen;
  if (const std::lock_guard lock(mutex); !seen.insert(folder).second) return;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const std::string name = entry->path().filename();
    if (!name.starts_with(kTemporaryStart) || !name.ends_with(".tmp")) continue;
    const int descriptor = open(entry->path().c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) continue;
    if (struct stat status{}; fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
                              (status.st_size > 0 || std::time(nullptr) - status.st_mtime > 2) &&
                              flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
      unlink(entry->path().c_str());
    }
    close(descriptor);
  }
}

}  // namespace

AtomicFile::AtomicFile(std::string path) : path_(std::move(path)) {
  struct stat old{};
  const bool exists = stat(path_.c_str(), &old) == 0;
  if (!exists && (errno != ENOENT || path_.empty())) fail(errno);
  if (path_.ends_with('/') || (exists && S_ISDIR(old.st_mode))) fail(EISDIR);
  if (const int inherited = exists ? inherited_descriptor(path_, old) : -1; inherited >= 0) {
    if ((fcntl(inherited, F_GETFL) & O_ACCMODE) == O_RDONLY) fail(EBADF);
    descriptor_ = fcntl(inherited, F_DUPFD_CLOEXEC, 0);
    if (descriptor_ < 0) fail(errno);
    return;
  }
  if (exists && access(path_.c_str(), W_OK) != 0) fail(errno);
  if (exists && is_stream(old)) {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) fail(errno);
    return;
  }
  target_ = resolved(path_);
  open_beside_target();
  if (exists) fchmod(descriptor_, old.st_mode & 0777);
}

// Without a name where the file system allows that, which NFS does not.
void AtomicFile::open_beside_target() {
  const fs::path folder = fs::path(target_).parent_path();
  remove_abandoned(folder);
  if (access("/proc/self/fd", F_OK) == 0)
    descriptor_ = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  if (descriptor_ < 0) {
    temporary_ = temporary_name(folder, [&](const char* name) {
      return (descriptor_ = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)) >= 0;
    });
  }
  if (descriptor_ < 0) fail(errno);
  flock(descriptor_, LOCK_EX | LOCK_NB);
}

AtomicFile::~AtomicFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
  buffer_ += bytes;
  if (buffer_.size() >= std::size_t{1} << 20) flush();
}

void AtomicFile::flush() {
  for (std::string_view left = buffer_; !left.empty();) {
    const ssize_t written = ::write(descriptor_, left.data(), left.size());
    if (written < 0 && errno != EINTR) fail(errno);
    if (written > 0) left.remove_prefix(written);
  }
  buffer_.clear();
}

void AtomicFile::commit() {
  flush();
  if (!target_.empty()) {
    if (fsync(descriptor_) != 0) fail(errno);
    // A link cannot replace a file, so that takes two steps.
    const std::string opened = fmt::format("/proc/self/fd/{}", descriptor_);
    if (temporary_.empty()) {
      temporary_ = temporary_name(fs::path(target_).parent_path(), [&](const char* name) {
        return linkat(AT_FDCWD, opened.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
      });
    }
    if (temporary_.empty() || rename(temporary_.c_str(), target_.c_str()) != 0) fail(errno);
    temporary_.clear();
  }
  if (close(std::exchange(descriptor_, -1)) != 0) fail(errno);
}

void AtomicFile::fail(int error) const {
  const char* mend = error == ENOSPC || error == EDQUOT ? "free some space or choose another path"
                     : error == ENOENT                  ? "create its folder or choose another path"
                                                        : "choose another path";
  throw InputError("cannot write {}: {}; {}", in_quotes(path_), std::strerror(error), mend);
}

void write_file(const std::string& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

void check_writable(const std::string& path) {
  // Opening a pipe and closing it again would end its reader.
  if (struct stat status{}; stat(path.c_str(), &status) == 0 && is_stream(status)) return;
  const AtomicFile discarded(path);
}

void make_folder(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error)
    throw InputError("cannot make the folder {}: {}; choose another path", in_quotes(path), error.message());
}

std::string file_identity(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return resolved(path);
  return is_stream(status) ? "" : fmt::format("{}:{}", status.st_dev, status.st_ino);
}

bool would_replace(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
         inherited_descriptor(path, status) < 0;
}

std::string file_stamp(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return "";
  return fmt::format("{} {} {} {}", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                     status.st_ctim.tv_nsec);
}

std::string real_path(const std::string& path) { return resolved(path); }

}  // namespace bullpen::io
