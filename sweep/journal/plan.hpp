#pragma once

#include <string>
#include <vector>

#include "output/value.hpp"
#include "sweep/grid/shard.hpp"

namespace bullpen::sweep {

inline constexpr int kSweepFormat = 1;

// What a sweep is to do: the first line of its output.
struct Plan {
  std::vector<std::string> command;     // its words, with their braces, and without limits
  std::vector<std::string> parameters;  // as they were defined
  std::string where;
  std::string keep;
  Shard shard;
  std::string inputs;  // a digest of the files that the jobs read
  bool operator==(const Plan&) const = default;

  output::Record to_record() const;
  // Throws InputError for anything else than a plan.
  static Plan from_record(const output::Record& record);

  std::vector<std::string> parameter_names() const;
  // Why a file of this plan is not one that `other` may continue, or "". Values and input files may differ.
  std::string difference_from(const Plan& other) const;
};

// How the jobs of a sweep ended, those whose rows --keep dropped included.
struct Totals {
  std::uint64_t jobs = 0;
  std::uint64_t errors = 0;
  std::uint64_t stopped = 0;
  std::uint64_t rows = 0;  // in the output
  bool operator==(const Totals&) const = default;

  output::Record to_record() const;
  static Totals from_record(const output::Record& record);
};

}  // namespace bullpen::sweep
