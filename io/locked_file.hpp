#pragma once

#include <string>

namespace bullpen::io {

// An open file that one writer holds alone, or readers together. The lock ends with the process, however that
// ends.
class LockedFile {
 public:
  enum class Access { read, write };

  // Writing creates the file. Throws InputError if it cannot be opened or if another run holds it; the error
  // calls it by `name`, if there is one. An empty path gives a temporary file without a name.
  LockedFile(std::string path, Access access, const std::string& name = "");
  LockedFile(const LockedFile&) = delete;
  LockedFile& operator=(const LockedFile&) = delete;
  ~LockedFile();

  const std::string& path() const { return path_; }
  int descriptor() const { return descriptor_; }
  // Some network file systems have no locks.
  bool is_locked() const { return locked_; }
  bool was_created() const { return created_; }

  void remove_if_empty() const;

 private:
  std::string path_;
  int descriptor_ = -1;
  bool locked_ = true;
  bool created_ = false;
};

}  // namespace bullpen::io
