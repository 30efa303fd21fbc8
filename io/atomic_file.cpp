#include "io/atomic_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstring>
#include <filesystem>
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

// The descriptor by which the shell has opened this file for us, as in `--values /dev/stdout >> log`; else
// -1.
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
  static std::atomic<unsigned> serial{0};
  const fs::path target = resolved(path_);
  target_ = target;
  do {
    temporary_ = target.parent_path() / fmt::format(".bullpen-{}-{}.tmp", getpid(), serial++);
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  } while (descriptor_ < 0 && errno == EEXIST);
  if (descriptor_ < 0) fail(errno);
  if (exists) fchmod(descriptor_, old.st_mode & 0777);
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
  if (!temporary_.empty() && fsync(descriptor_) != 0) fail(errno);
  if (close(std::exchange(descriptor_, -1)) != 0) fail(errno);
  if (!temporary_.empty() && rename(temporary_.c_str(), target_.c_str()) != 0) fail(errno);
  temporary_.clear();
}

void AtomicFile::fail(int error) const {
  const char* mend = error == ENOSPC || error == EDQUOT ? "free some space or choose another path"
                     : error == ENOENT                  ? "create its folder or choose another path"
                                                        : "choose another path";
  throw InputError(fmt::format("cannot write {}: {}; {}", in_quotes(path_), std::strerror(error), mend));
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
  if (error) {
    throw InputError(
        fmt::format("cannot make the folder {}: {}; choose another path", in_quotes(path), error.message()));
  }
}

std::string file_identity(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return resolved(path);
  return is_stream(status) ? "" : fmt::format("{}:{}", status.st_dev, status.st_ino);
}

std::string real_path(const std::string& path) { return resolved(path); }

}  // namespace bullpen::io
