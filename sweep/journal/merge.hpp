#pragma once

#include <deque>

#include "sweep/run/run.hpp"

namespace bullpen::sweep {

// The finished shards of one sweep.
class ShardSet {
 public:
  // Throws InputError for a gap, a conflict, or a file of another sweep. A shard may be given twice.
  explicit ShardSet(const std::vector<std::string>& paths);

  // That of the whole sweep.
  const Plan& plan() const { return plan_; }

  // Writes what the sweep would have written without shards.
  Summary merge_into(Store& store) const;

 private:
  struct Part {
    explicit Part(const std::string& name);

    std::string path;
    JournalFile file;
    Plan plan;
    Totals totals;
    std::vector<RowPlace> rows;
  };

  std::deque<Part> parts_;
  std::vector<const Part*> by_shard_;
  Plan plan_;
};

}  // namespace bullpen::sweep
