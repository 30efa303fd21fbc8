#pragma once

#include <string>

#include "piles/nim/nimbers.hpp"
#include "runtime/run_control.hpp"

namespace bullpen::piles::nim {

// The values so far, in a file. Every later value follows from them, so they are all that a run needs to go
// on.
class NimCheckpoint {
 public:
  // `game` is one line that tells this game from all others.
  NimCheckpoint(std::string path, std::string game, double seconds_between)
      : path_(std::move(path)), game_(std::move(game)), seconds_between_(seconds_between) {}

  // Starts the file if there is none. Throws InputError, and leaves it as it is, if it is damaged, belongs to
  // another game, or does not fit the memory.
  Nimbers load(const RunControl& control);
  // Unless the file holds as many already.
  void save(const Nimbers& values, const RunControl& control);
  void save_if_due(const Nimbers& values, const RunControl& control);

 private:
  void write(const Nimbers& values) const;

  std::string path_;
  std::string game_;
  double seconds_between_;
  double due_ = 0;
  std::size_t saved_ = 0;
};

}  // namespace bullpen::piles::nim
