#pragma once

#include <map>
#include <mutex>
#include <string>

namespace bullpen::commands {

// Digests of the files that a sweep's jobs read. Each file is read once. Any thread may call.
class InputDigests {
 public:
  explicit InputDigests(const std::map<std::string, std::string>& in_memory);

  // Empty if there is no such file: the name may be that of something built in. Throws InputError for a pipe.
  std::string of(const std::string& path);
  // Whether of() has seen it.
  bool has(const std::string& path);
  // Whether the file no longer holds what of() saw.
  bool has_changed(const std::string& path);
  // One digest of all the files so far.
  std::string of_all();

 private:
  struct Entry {
    std::string stamp;  // changes whenever the contents may have
    std::string digest;
    bool in_memory = false;
  };

  const Entry& entry(const std::string& path);

  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
};

}  // namespace bullpen::commands
