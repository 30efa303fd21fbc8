#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "commands/arguments.hpp"
#include "io/locked_file.hpp"
#include "io/text_file.hpp"
#include "runtime/run_control.hpp"

namespace bullpen::commands {

struct Command;
struct Result;

// The files of one run. Every input is read through it and every output is announced to it before the work
// starts, so it is the one guard against a run that would overwrite a file that it also uses, or put
// a part in the place of a whole.
class Files {
 public:
  Files(const Arguments& arguments, const RunControl& control) : arguments_(arguments), control_(control) {}
  Files(const Files&) = delete;
  Files& operator=(const Files&) = delete;
  ~Files();

  const RunControl& control() const { return control_; }
  // Null unless the run has one, whose files are read already.
  const OpenGame* open_game() const { return arguments_.game.get(); }

  // Announces every file that the options name.
  void check_options(const Command& command);
  // Each throws InputError if the file is both written and used in some other way. `user` says who names it,
  // such as "--save-tree".
  void will_read(const std::string& path, const std::string& user);
  void reserve_output(const std::string& path, const std::string& user);
  // Also if it cannot be written.
  void will_write(const std::string& path, const std::string& user);

  // What a run has for an output: all of it or something better than the file holds; a part; or nothing that
  // is worth a file of its own.
  enum class Content { whole, part, nothing };
  static Content content_of(const Result& result, bool knows_something = true);
  // Where it is to be written, or "" for nowhere. Only a whole replaces a file; a part then goes to
  // NAME.partial.EXT.
  std::string place_for(const std::string& path, Content content);
  // The same for files that belong together, such as a sheet and its key: if one stays, all do.
  std::vector<std::string> places_for(const std::vector<std::string>& paths, Content content);
  // Calls `text` unless there is no place for it.
  void write(const std::string& path, Content content, const std::function<std::string()>& text);
  // When the run is over. After a stop, a message names the files that were kept and those that were
  // written. Otherwise the parts that earlier runs left are removed.
  void close(Result& result);

  // For an output that is rewritten as the run goes on. Throws InputError if another run holds it.
  void lock(const std::string& path);

  // Null unless the arguments hold this file in memory.
  const std::string* in_memory(const std::string& path) const;
  // Trees and claims are UTF-8, so that one run can read them beside a word list in a code page.
  enum class Encoding { by_option, utf8 };
  std::string read(const std::string& path, const std::string& user, std::size_t max_bytes,
                   Encoding encoding = Encoding::by_option);
  // For a file of any length, as io::for_each_line.
  void read_lines(const std::string& path, const std::string& user, const io::LineVisitor& visit);

  // For the user, on how the files were read.
  struct Note {
    std::string text;
    bool may_explain_errors = false;  // the file could have been meant in another way
  };
  std::vector<Note> notes;

 private:
  struct Use {
    std::string path;
    std::string user;
    bool writes;
  };
  struct Output {
    std::string path;
    std::string stamp;  // before the run
    std::optional<Content> content;
  };
  void add(const Use& use);
  Output& output(const std::string& path);
  std::string partial_path(const std::string& path) const;

  const Arguments& arguments_;
  const RunControl& control_;
  std::map<std::string, Use> uses_;  // by io::file_identity
  std::vector<Output> outputs_;
  std::vector<std::unique_ptr<io::LockedFile>> locks_;
};

// The files that a bot's command names: its program, its script and any data.
std::vector<std::string> files_named_by(const std::string& command);

}  // namespace bullpen::commands
