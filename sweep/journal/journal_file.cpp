#include "sweep/journal/journal_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <utility>

#include "io/strings.hpp"
#include "runtime/errors.hpp"

namespace bullpen::sweep {

JournalFile::JournalFile(std::string path, Access access) : file_(std::move(path), access) {}

// A sweep that was refused leaves nothing behind.
JournalFile::~JournalFile() {
  if (file_.was_created()) file_.remove_if_empty();
}

std::string JournalFile::read(std::uint64_t offset, std::size_t bytes) const {
  std::string text(bytes, '\0');
  std::size_t filled = 0;
  while (filled < bytes) {
    const ssize_t got =
        pread(file_.descriptor(), &text[filled], bytes - filled, static_cast<off_t>(offset + filled));
    if (got == 0) break;
    if (got < 0 && errno != EINTR)
      throw InputError("cannot read {}: {}", io::in_quotes(path()), std::strerror(errno));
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
  if (!std::exchange(trimmed_, true) && ftruncate(file_.descriptor(), static_cast<off_t>(written_)) != 0)
    fail_to_write(write_error_ = errno);
  for (std::string_view left = text; !left.empty();) {
    const ssize_t put = pwrite(file_.descriptor(), left.data(), left.size(), static_cast<off_t>(written_));
    if (put < 0 && errno != EINTR) fail_to_write(write_error_ = errno);
    if (put <= 0) continue;
    left.remove_prefix(put);
    written_ += put;
  }
}

void JournalFile::sync() {
  if (fdatasync(file_.descriptor()) != 0 && errno != EINVAL) fail_to_write(errno);
}

void JournalFile::fail_to_write(int error) const {
  throw Stopped(
      fmt::format("cannot write {}: {}; its rows are safe, so make room and run the same command again",
                  io::in_quotes(path()), std::strerror(error)));
}

}  // namespace bullpen::sweep
