#pragma once

#include "sweep/journal/journal.hpp"

namespace bullpen::sweep {

// Whether `path` ends in .csv rather than .jsonl. Throws InputError if it ends in neither.
bool is_csv(const std::string& path);
// A .jsonl output is its own journal. CSV has no room for types, keys or a plan,
// so its journal lies beside it.
std::string journal_path(const std::string& path);

// A sweep's output, held against other writers, with the rows of earlier runs.
class Store {
 public:
  // An empty path keeps the rows in a temporary file. Throws InputError if the file is not this sweep's.
  Store(std::string path, Plan plan);

  const std::string& path() const { return path_; }
  const Plan& plan() const { return plan_; }
  JournalFile& file() { return file_; }
  // Its rows are sorted by point, and each point has its latest row only.
  const Journal& earlier() const { return earlier_; }

  // The earlier row of a point, or null.
  const StoredRow* find(const std::vector<std::string>& texts) const;
  // Notes that this run has reused or replaced it. Any thread may call it, each row once. Null is ignored.
  void claim(const StoredRow* row);
  std::vector<const StoredRow*> unclaimed() const;
  // Whether a finished CSV file was missing, and is made again from its journal.
  bool restores_csv() const { return restores_csv_; }

  // Replaces the output by these rows. Earlier rows that nobody claimed stay as spares for a wider grid.
  void finish(const std::vector<RowPlace>& rows, const Totals& totals);
  // After a stop the journal is up to date already. A CSV file gets these rows, and says if some are missing.
  void save_unfinished(const std::vector<RowPlace>& rows, bool is_partial);

 private:
  void check_csv_is_ours() const;
  void write_csv(const std::vector<RowPlace>& rows, bool is_partial);

  std::string path_;
  Plan plan_;
  JournalFile file_;
  Journal earlier_;
  std::vector<std::uint8_t> claimed_;
  bool restores_csv_ = false;
};

}  // namespace bullpen::sweep
