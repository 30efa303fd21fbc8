#pragma once

#include <mutex>
#include <set>

#include "commands/batches/input_digests.hpp"
#include "commands/invocation.hpp"
#include "sweep/grid/text_template.hpp"
#include "sweep/journal/digest.hpp"
#include "sweep/run/run.hpp"

namespace bullpen::commands {

// A command as the jobs of a sweep. Its line is read once, and each job fills in the values that vary.
class CommandJobs final : public sweep::Jobs {
 public:
  // The sweep's own --time-limit, --memory and --encoding apply where the command has none.
  // Throws InputError for a command that cannot be swept, and for an unknown or unused parameter.
  CommandJobs(std::vector<std::string> words, const sweep::Grid& grid, const Arguments& of_sweep);

  std::unique_ptr<Jobs> copy() const override { return std::make_unique<CommandJobs>(*this); }
  std::string key(const sweep::Point& point, bool with_limits) override;
  bool is_current(const sweep::Point& point, const sweep::StoredRow& row) override;
  sweep::Outcome run(const sweep::Point& point, const RunControl& sweep) override;

  // The command with its braces and without its limits, which is what tells one sweep from another.
  const std::vector<std::string>& pattern() const { return pattern_; }
  // As one would type it.
  std::string command_line(const sweep::Point& point);

  // Whether survey() learns something new at each point.
  bool needs_survey() const;
  // Refuses malformed values and announces the job's files.
  void survey(const sweep::Point& point, Files& files);
  std::string inputs_digest() const;

  // What the jobs so far have said of how they read their files, each note once. For a sweep that was
  // stopped, also what became of the files of the jobs that it cut short.
  std::vector<std::string> notes() const;

  void set_default_memory(std::size_t bytes) { default_memory_ = bytes; }

 private:
  // One for each of the invocation's arguments.
  struct Slot {
    const Option* option;
    sweep::TextTemplate text;

    bool is_limit() const { return option->name == "time-limit" || option->name == "memory"; }
  };

  struct Notes {
    std::mutex mutex;
    std::set<std::string> distinct;
    std::vector<std::string> of_stopped_jobs;
  };

  void check_parameters_are_used(const sweep::Grid& grid) const;
  void fill(const sweep::Point& point);
  std::vector<std::string> words(bool with_limits) const;
  sweep::Digest job_digest(const sweep::Point& point, bool with_limits);
  bool has_scaled_weights() const;
  Result run_job(const RunControl& sweep) const;

  Invocation invocation_;
  std::vector<Slot> slots_;
  std::vector<std::string> pattern_;
  std::shared_ptr<InputDigests> digests_;
  std::shared_ptr<Notes> notes_ = std::make_shared<Notes>();
  bool writes_files_ = false;
  bool is_sharded_ = false;
  std::size_t default_memory_ = 0;
};

}  // namespace bullpen::commands
