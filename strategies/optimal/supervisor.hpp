#pragma once

#include "strategies/optimal/resume/checkpoint.hpp"
#include "strategies/optimal/team/scheduler.hpp"

// What surrounds any long search, be it for `optimal` or for `rank`: its threads and memory, its checkpoint,
// its team and its progress line.
namespace bullpen::strategies::optimal {

class Supervisor {
 public:
  // Calls `lead` with a new supervisor, on as many threads as fit the memory limit. A helper of
  // `options.team` works for the leader instead, and throws Stopped when that has left.
  static void run(const engine::ResponseTable& table, const SearchOptions& options, const RunControl& control,
                  const std::function<void(Supervisor&)>& lead);

  // Once the search is over: saves the checkpoint. With a team, it returns the nodes of each process.
  std::vector<std::int64_t> finish();

  SearchSpace space;
  std::optional<Checkpoint> checkpoint;
  std::function<std::string()> describe_progress;

 private:
  Supervisor(const engine::ResponseTable& table, const SearchOptions& options, const RunControl& control);

  std::optional<Scheduler> scheduler_;
};

}  // namespace bullpen::strategies::optimal
