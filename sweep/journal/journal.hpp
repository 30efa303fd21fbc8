#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "sweep/grid/range_set.hpp"
#include "sweep/journal/journal_file.hpp"
#include "sweep/journal/plan.hpp"
#include "sweep/journal/row.hpp"

// A journal is lines of JSON: a plan, then rows as they finish. Each later run adds its plan and its rows. A
// run that finishes replaces the whole by its plan, its rows in grid order, and a line of totals.
namespace bullpen::sweep {

inline constexpr std::size_t kMaxLineBytes = std::size_t{1} << 28;

// A row on disk. Rows stay there, so that a sweep's memory does not grow with their size.
struct RowPlace {
  const JournalFile* file = nullptr;
  std::uint64_t offset = 0;
  std::uint32_t index = 0;  // in the grid
  std::uint32_t bytes : 28 = 0;
  Status status : 2 = Status::ok;
  bool verbatim : 1 = true;      // the line can be copied as it is: it is a plain row with this index
  bool is_outdated : 1 = false;  // it is then read as a row of a stopped job

  Row read() const;
  Row parse(std::string_view line) const;
};

struct StoredRow {
  std::uint64_t point = 0;  // its point_key
  std::uint64_t job = 0;    // a digest of Row::job
  RowPlace place;
  bool spare = false;  // it lay outside the grid of the last finished run
};

std::uint64_t job_key(const std::string& job);

struct Journal {
  std::optional<Plan> plan;  // the latest; none in a new file
  std::vector<StoredRow> rows;
  RangeSet done;                     // slots of `plan` whose jobs are settled, with or without a row
  std::optional<Plan> finished;      // the plan that last ran to its end, if all its rows are still here
  std::uint64_t finished_bytes = 0;  // where that run's lines end
  std::optional<Totals> totals;      // unless anything has been added since that run
  std::size_t damaged_lines = 0;
  std::uint64_t sound_bytes = 0;  // without a torn last line
  bool lacks_line_end = false;
};

// Throws InputError if the file is no journal.
Journal read_journal(const JournalFile& file);

std::string plan_line(const Plan& plan);
std::string row_line(Row row);
std::string spare_line(Row row);
std::string done_line(const RangeSet& slots);
std::string totals_line(const Totals& totals);

// Calls `use` on the rows in their order, with what `convert` made of each row's line on any thread.
void convert_rows(const std::vector<RowPlace>& rows,
                  const std::function<std::string(const RowPlace&, std::string line)>& convert,
                  const std::function<void(const std::string&)>& use);

}  // namespace bullpen::sweep
