#include "sweep/journal/store.hpp"

#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "io/atomic_file.hpp"
#include "io/strings.hpp"
#include "io/text_file.hpp"
#include "io/unicode.hpp"
#include "runtime/errors.hpp"
#include "sweep/report/row_table.hpp"

namespace bullpen::sweep {

bool is_csv(const std::string& path) {
  const std::string name = io::fold_case(path);
  if (!name.ends_with(".csv") && !name.ends_with(".jsonl"))
    throw InputError("{} is no name for a sweep's output; end it in .csv or .jsonl", io::in_quotes(path));
  return name.ends_with(".csv");
}

std::string journal_path(const std::string& path) { return is_csv(path) ? path + ".journal" : path; }

Store::Store(std::string path, Plan plan)
    : path_(std::move(path)),
      plan_(std::move(plan)),
      file_(path_.empty() ? "" : journal_path(path_), JournalFile::Access::write),
      earlier_(read_journal(file_)) {
  if (!path_.empty() && is_csv(path_)) {
    restores_csv_ = earlier_.totals && access(path_.c_str(), F_OK) != 0;
    check_csv_is_ours();
  }
  const std::string difference = earlier_.plan ? earlier_.plan->difference_from(plan_) : "";
  if (!difference.empty()) {
    throw InputError(
        "{} belongs to another sweep ({}), and is left as it is; choose another --out, or remove it",
        io::in_quotes(file_.path()), difference);
  }
  auto& rows = earlier_.rows;
  std::ranges::sort(rows, [](const StoredRow& a, const StoredRow& b) {
    return a.point != b.point ? a.point < b.point : a.place.offset > b.place.offset;
  });
  rows.erase(
      std::unique(rows.begin(), rows.end(), [](const auto& a, const auto& b) { return a.point == b.point; }),
      rows.end());
  claimed_.resize(rows.size());
  const bool goes_on = earlier_.plan == plan_ && earlier_.damaged_lines == 0;
  file_.continue_at(earlier_.sound_bytes,
                    (earlier_.lacks_line_end ? "\n" : "") + (goes_on ? "" : plan_line(plan_)));
}

// It is ours if it has a journal, and a heading that we could have written or a torn piece of one.
void Store::check_csv_is_ours() const {
  std::string heading(1 << 16, '\0');
  std::ifstream csv(path_, std::ios::binary);
  heading.resize(csv.read(heading.data(), std::ssize(heading)).gcount());
  if (heading.empty()) return;
  const std::size_t line_end = heading.find_first_of("\r\n");
  heading = heading.substr(0, line_end)
                .substr(heading.starts_with(io::kByteOrderMark) ? io::kByteOrderMark.size() : 0);
  const std::string start = io::join(earlier_.plan.value_or(plan_).parameter_names(), ",") + ",status,";
  const bool fits = line_end == std::string::npos
                        ? start.starts_with(heading.substr(0, start.size()))
                        : heading.starts_with(start) && (heading.ends_with(",error,seconds") ||
                                                         heading.ends_with(",error,seconds,partial"));
  if (earlier_.plan && fits) return;
  throw InputError("{} is not this sweep's ({}), and is left as it is; choose another --out, or remove it",
                   io::in_quotes(path_),
                   earlier_.plan ? "it has other columns" : "it has no journal beside it");
}

const StoredRow* Store::find(const std::vector<std::string>& texts) const {
  const auto& rows = earlier_.rows;
  if (rows.empty()) return nullptr;
  const std::uint64_t point = point_key(texts);
  const auto row =
      std::partition_point(rows.begin(), rows.end(), [&](const auto& other) { return other.point < point; });
  return row == rows.end() || row->point != point ? nullptr : &*row;
}

void Store::claim(const StoredRow* row) {
  if (row != nullptr) claimed_[row - earlier_.rows.data()] = 1;
}

std::vector<const StoredRow*> Store::unclaimed() const {
  std::vector<const StoredRow*> rows;
  for (std::size_t i = 0; i < claimed_.size(); ++i) {
    if (claimed_[i] == 0) rows.push_back(&earlier_.rows[i]);
  }
  return rows;
}

void Store::write_csv(const std::vector<RowPlace>& rows, bool is_partial) {
  file_.append("");  // a CSV file never stands without the plan that says whose it is
  file_.flush();
  io::AtomicFile csv(path_);
  RowTable(plan_.parameter_names(), rows).write_csv(rows, is_partial, [&](const std::string& line) {
    csv.write(line);
  });
  csv.commit();
}

// The journal is replaced last, since that ends the lock on its name.
void Store::finish(const std::vector<RowPlace>& rows, const Totals& totals) {
  if (path_.empty()) return;
  if (is_csv(path_)) write_csv(rows, false);
  std::vector<RowPlace> spares;
  for (const StoredRow* row : unclaimed()) {
    if (row->place.status == Status::ok) spares.push_back(row->place);
  }
  io::AtomicFile journal(file_.path());
  const auto write = [&](const std::string& line) { journal.write(line); };
  write(plan_line(plan_));
  convert_rows(
      rows,
      [](const RowPlace& row, std::string line) {
        return row.verbatim ? std::move(line) : row_line(row.parse(line));
      },
      write);
  convert_rows(
      spares, [](const RowPlace& row, const std::string& line) { return spare_line(row.parse(line)); },
      write);
  write(totals_line(totals));
  journal.commit();
}

void Store::save_unfinished(const std::vector<RowPlace>& rows, bool is_partial) {
  if (path_.empty()) return;
  file_.sync();
  if (is_csv(path_)) write_csv(rows, is_partial);
}

}  // namespace bullpen::sweep
