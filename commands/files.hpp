#pragma once

#include <map>
#include <string>
#include <vector>

#include "commands/arguments.hpp"
#include "io/text_file.hpp"

namespace bullpen::commands {

struct Command;

// The files of one run. Every input is read through it and every output is announced to it before the work
// starts, so it is the one guard against a run that would overwrite a file that it also uses.
class Files {
 public:
  explicit Files(const Arguments& arguments) : arguments_(arguments) {}

  // Announces every file that the options name.
  void check_options(const Command& command);
  // Each throws InputError if the file is both written and used in some other way. `user` says who names it,
  // such as "--save-tree".
  void will_read(const std::string& path, const std::string& user);
  void reserve_output(const std::string& path, const std::string& user);
  // Also if it cannot be written.
  void will_write(const std::string& path, const std::string& user);

  // Null unless the arguments hold this file in memory.
  const std::string* in_memory(const std::string& path) const;
  io::DecodedText read(const std::string& path, const std::string& user, std::size_t max_bytes);

  std::vector<std::string> notes;  // for the user, on how the files were read

 private:
  struct Use {
    std::string path;
    std::string user;
    bool writes;
  };
  void add(const Use& use);

  const Arguments& arguments_;
  std::map<std::string, Use> uses_;  // by io::file_identity
};

}  // namespace bullpen::commands
