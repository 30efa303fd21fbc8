#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>

#include "io/locked_file.hpp"

namespace bullpen::sweep {

// A locked file that only grows. Every member may be called from any thread.
class JournalFile {
 public:
  using Access = io::LockedFile::Access;

  // Writing creates the file. Throws InputError if it cannot be opened or if another process is writing it.
  // An empty path gives a temporary file without a name.
  JournalFile(std::string path, Access access);
  JournalFile(const JournalFile&) = delete;
  JournalFile& operator=(const JournalFile&) = delete;
  ~JournalFile();

  const std::string& path() const { return file_.path(); }
  bool is_locked() const { return file_.is_locked(); }

  // Up to `bytes` of what has been flushed.
  std::string read(std::uint64_t offset, std::size_t bytes) const;

  // Nothing in the file changes before the first append, which drops all past `size` and writes `text` first.
  void continue_at(std::uint64_t size, std::string text);
  // Returns the place that the text will have.
  std::uint64_t append(std::string_view text);
  // Hands what was appended to the system, where it outlives this process. Throws Stopped if it cannot.
  void flush();
  // Makes it outlive the machine too.
  void sync();

 private:
  [[noreturn]] void fail_to_write(int error) const;

  io::LockedFile file_;

  std::mutex buffer_mutex_;
  std::string preamble_;
  std::string buffer_;
  std::uint64_t end_ = 0;  // after the buffer

  std::mutex write_mutex_;
  std::uint64_t written_ = 0;
  bool trimmed_ = false;
  int write_error_ = 0;
};

}  // namespace bullpen::sweep
