#include "io/locked_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::io {
namespace {

int open_temporary(std::string& path) {
  const char* folder = std::getenv("TMPDIR");
  path = std::string(folder != nullptr && *folder != '\0' ? folder : "/tmp") + "/bullpen-XXXXXX";
  const int descriptor = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor < 0)
    throw InputError("cannot write {}: {}; give --out, or set TMPDIR", in_quotes(path), std::strerror(errno));
  unlink(path.c_str());
  return descriptor;
}

bool is_file_at(int descriptor, const std::string& path, struct stat& opened) {
  struct stat named{};
  return fstat(descriptor, &opened) == 0 && stat(path.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino && opened.st_dev == named.st_dev;
}

}  // namespace

LockedFile::LockedFile(std::string path, Access access, const std::string& name) : path_(std::move(path)) {
  if (path_.empty()) {
    descriptor_ = open_temporary(path_);
    return;
  }
  const bool writing = access == Access::write;
  const auto refuse = [&](const std::string& cause) {
    if (descriptor_ >= 0) close(descriptor_);
    throw InputError("cannot {} {}: {}", writing ? "write" : "read", in_quotes(name.empty() ? path_ : name),
                     cause);
  };
  // A holder may remove its file or rename another over it, so the lock counts only if the name still leads
  // to this one.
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

LockedFile::~LockedFile() { close(descriptor_); }

void LockedFile::remove_if_empty() const {
  if (struct stat status{}; is_file_at(descriptor_, path_, status) && status.st_size == 0)
    unlink(path_.c_str());
}

}  // namespace bullpen::io
