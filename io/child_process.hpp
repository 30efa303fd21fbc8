#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/run_control.hpp"

namespace bullpen::io {

// A program to hold a conversation with. No call blocks for longer than it is told to. The program gets a
// process group of its own, and all of that group is killed when this object goes.
class ChildProcess {
 public:
  // What becomes of the program's standard error: it is ours too, or its end or all of it is kept for
  // errors().
  enum class Errors { shown, end_kept, all_kept };

  // Runs a program from PATH, without a shell. Throws Failure if it cannot be started.
  ChildProcess(const std::vector<std::string>& words, Errors errors);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // Returns how many bytes went in. Fewer than all means that the pipe is full: the program is not reading.
  std::size_t write(std::string_view text);
  void close_input() { input_[1].close(); }

  // Waits up to this long for the program to print, and appends to `output` what it has. False if nothing
  // came on either stream.
  bool read(std::string& output, int milliseconds);
  bool output_closed() const { return output_[0].number < 0; }
  const std::string& errors() const { return kept_errors_; }

  // "exited with code 1" or "was killed by signal 11 (Segmentation fault)"; nothing while it runs.
  std::optional<std::string> ending() const;
  // 128 + the signal's number if one ended it; nothing while it runs.
  std::optional<int> exit_code() const;

 private:
  struct Descriptor {
    Descriptor() = default;
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(); }
    void close();

    int number = -1;
  };
  using Pipe = std::array<Descriptor, 2>;  // the end to read, then the end to write

  Pipe input_;  // we hold both ends, so that writing to a dead program raises no SIGPIPE
  Pipe output_;
  Pipe errors_;
  int pid_ = -1;
  Errors keeps_;
  std::string kept_errors_;
};

struct ProgramOutput {
  int exit_code = 0;
  std::string out;
  std::string err;
};

// Runs a program to its end. Throws Failure if it cannot be started, and Stopped when `control` says so.
ProgramOutput run_program(const std::vector<std::string>& words, std::string_view input = {},
                          const RunControl& control = {});

}  // namespace bullpen::io
