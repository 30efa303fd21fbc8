#include "sweep/journal/journal_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::sweep {
namespace {

int open_temporary(std::string& path) {
  const char* folder = std::getenv("TMPDIR");
  path = std::string(folder != nullptr && *folder != '\0' ? folder : "/tmp") + "/bullpen-XXXXXX";
  const int descriptor = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor < 0) {
    throw InputError(fmt::format("cannot write {}: {}; give --out, or set TMPDIR", io::in_quotes(path),
                                 std::strerror(errno)));
  }
  unlink(path.c_str());
  return descriptor;
}

bool is_file_at(int descriptor, const std::string& path, struct stat& opened) {
  struct stat named{};
  return fstat(descriptor, &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino && opened.st_dev == named.st_dev;
}

}  // namespace

JournalFile::JournalFile(std::string path, Access access) : path_(std::move(path)) {
  if (path_.empty()) {
    descriptor_ = open_temporary(path_);
  } else {
    open_and_lock(access);
  }
}

void JournalFile::open_and_lock(Access access) {
  const bool writing = access == Access::write;
  const auto refuse = [&](const std::string& cause) {
    if (descriptor_ >= 0) close(descriptor_);
    throw InputError(
        fmt::format("cannot {} {}: {}", writing ? "write" : "read", io::in_quotes(path_), cause));
  };
  // A finishing sweep renames a new file over the one that it has locked, so the lock counts only if the name
  // still leads to this file.
  for (struct stat status{}; descriptor_ < 0 || !is_file_at(descriptor_, path_, status);) {
    if (descriptor_ >= 0) close(descriptor_);
    created_ = writing && lstat(path_.c_str(), &status) != 0;
    descriptor_ = open(path_.c_str(), (writing ? O_RDWR | O_CREAT : O_RDONLY) | O_CLOEXEC | O_NONBLOCK, 0666);
    if (descriptor_ < 0) refuse(std::string(std::strerror(errno)) + "; check the path");
    if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode))
      refuse("it is no regular file; name one");
    locked_ = flock(descriptor_, (writing ? LOCK_EX : LOCK_SH) | LOCK_NB) == 0;
    if (!locked_ && errno == EWOULDBLOCK) refuse("another process is using it; wait for that one to end");
  }
}

JournalFile::~JournalFile() {
  // A sweep that was refused leaves nothing behind.
  if (struct stat status{}; created_ && is_file_at(descriptor_, path_, status) && status.st_size == 0) {
    unlink(path_.c_str());
  }
  close(descriptor_);
}

std::string JournalFile::read(std::uint64_t offset, std::size_t bytes) const {
  std::string text(bytes, '\0');
  std::size_t filled = 0;
  while (filled < bytes) {
    const ssize_t got =
        pread(descriptor_, &text[filled], bytes - filled, static_cast<off_t>(offset + filled));
    if (got == 0) break;
    if (got < 0 && errno != EINTR) {
      throw InputError(fmt::format("cannot read {}: {}", io::in_quotes(path_), std::strerror(errno)));
    }
    if (got > 0) filled += got;
  }
  text.resize(filled);
  return text;
}

void JournalFile::continue_at(std::uint64_t size, std::string text) {
  const std::scoped_lock lock(write_mutex_, buffer_mutex_);
  written_ = size;
  end_ = size + text.size();
  preamble_ = std::move(text);
}

std::uint64_t JournalFile::append(std::string_view text) {
  const std::lock_guard lock(buffer_mutex_);
  if (!preamble_.empty()) buffer_ = std::exchange(preamble_, "");
  buffer_ += text;
  return std::exchange(end_, end_ + text.size());
}

void JournalFile::flush() {
  const std::lock_guard writing(write_mutex_);
  // After a failure nothing more is written: a later line could claim work whose row is missing.
  if (write_error_ != 0) fail_to_write(write_error_);
  std::string text;
  {
    const std::lock_guard lock(buffer_mutex_);
    text.swap(buffer_);
  }
  if (text.empty()) return;
  if (!std::exchange(trimmed_, true) && ftruncate(descriptor_, static_cast<off_t>(written_)) != 0) {
    fail_to_write(write_error_ = errno);
  }
  for (std::string_view left = text; !left.empty();) {
    const ssize_t put = pwrite(descriptor_, left.data(), left.size(), static_cast<off_t>(written_));
    if (put < 0 && errno != EINTR) fail_to_write(write_error_ = errno);
    if (put <= 0) continue;
    left.remove_prefix(put);
    written_ += put;
  }
}

void JournalFile::sync() {
  if (fdatasync(descriptor_) != 0 && errno != EINVAL) fail_to_write(errno);
}

void JournalFile::fail_to_write(int error) const {
  throw Stopped(
      fmt::format("cannot write {}: {}; its rows are safe, so make room and run the same command again",
                  io::in_quotes(path_), std::strerror(error)));
}

}  // namespace bullpen::sweep
