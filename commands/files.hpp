#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "commands/arguments.hpp"
#include "io/locked_file.hpp"
#include "runtime/run_control.hpp"

namespace bullpen::commands {

struct Command;

// The files of one run. Every input is read through it and every output is announced to it before the work
// starts, so it is the one guard against a run that would overwrite a file that it also uses.
class Files {
 public:
  Files(const Arguments& arguments, const RunControl& control) : arguments_(arguments), control_(control) {}
  Files(const Files&) = delete;
  Files& operator=(const Files&) = delete;
  ~Files();

  const RunControl& control() const { return control_; }

  // Announces every file that the options name.
  void check_options(const Command& command);
  // Each throws InputError if the file is both written and used in some other way. `user` says who names it,
  // such as "--save-tree".
  void will_read(const std::string& path, const std::string& user);
  void reserve_output(const std::string& path, const std::string& user);
  // Also if it cannot be written.
  void will_write(const std::string& path, const std::string& user);

  // For an output that is rewritten as the run goes on. Throws InputError if another run holds it.
  void lock(const std::string& path);

  // Null unless the arguments hold this file in memory.
  const std::string* in_memory(const std::string& path) const;
  // Trees and claims are UTF-8, so that one run can read them beside a word list in a code page.
  enum class Encoding { by_option, utf8 };
  std::string read(const std::string& path, const std::string& user, std::size_t max_bytes,
                   Encoding encoding = Encoding::by_option);

  std::vector<std::string> notes;  // for the user, on how the files were read

 private:
  struct Use {
    std::string path;
    std::string user;
    bool writes;
  };
  void add(const Use& use);

  const Arguments& arguments_;
  const RunControl& control_;
  std::map<std::string, Use> uses_;  // by io::file_identity
  std::vector<std::unique_ptr<io::LockedFile>> locks_;
};

// The files that a bot's command names: its program, its script and any data.
std::vector<std::string> files_named_by(const std::string& command);

}  // namespace bullpen::commands
