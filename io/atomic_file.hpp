#pragma once

#include <string>
#include <string_view>

namespace bullpen::io {

// A file that appears whole or not at all: it gets its name from commit(), and a process that is killed
// before that leaves nothing for good.
// A device, a pipe, or a file that is open as our standard output is written directly. Failures throw
// InputError.
class AtomicFile {
 public:
  explicit AtomicFile(std::string path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes);
  void commit();

 private:
  void open_beside_target();
  void flush();
  [[noreturn]] void fail(int error) const;

  std::string path_;       // as the user gave it
  std::string target_;     // with symbolic links followed; empty when writing directly
  std::string temporary_;  // empty while the file has no name
  std::string buffer_;
  int descriptor_ = -1;
};

void write_file(const std::string& path, std::string_view bytes);

// Throws what writing to `path` would, and changes nothing: call it before long work.
void check_writable(const std::string& path);

// Makes a folder and its parents, unless it is there.
void make_folder(const std::string& path);

// The same for two paths just if they name one file, existing or not. Empty for a device or a pipe, which
// holds nothing that could be lost.
std::string file_identity(const std::string& path);

// Whether an AtomicFile of this path would take the place of a file.
bool would_replace(const std::string& path);

// Changes whenever the contents may have. Empty unless the path names a regular file.
std::string file_stamp(const std::string& path);

// Absolute, and with symbolic links followed.
std::string real_path(const std::string& path);

}  // namespace bullpen::io
