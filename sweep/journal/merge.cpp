#include "sweep/journal/merge.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

#include "io/strings.hpp"
#include "sweep/journal/row_set.hpp"
#include "sweep/report/row_table.hpp"

namespace bullpen::sweep {
namespace {

// Every shard stays open, and job arrays are often longer than the usual limit of 1024 files.
void allow_many_open_files() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
}

std::string existing_journal(const std::string& path) {
  std::string journal = journal_path(path);
  if (access(path.c_str(), F_OK) != 0) return path;  // opening it will say why
  if (access(journal.c_str(), F_OK) != 0) {
    throw InputError("{} has no {} beside it; copy each CSV shard with its journal", io::in_quotes(path),
                     io::in_quotes(journal));
  }
  return journal;
}

// Rows are merged from the journal, so a change to the CSV file would be lost without a word.
void check_csv_matches(const std::string& path, const Plan& plan, const std::vector<RowPlace>& rows) {
  const JournalFile csv(path, JournalFile::Access::read);
  const RowTable table(plan.parameter_names(), rows);
  for (const RowTable::Lists lists : {RowTable::Lists::as_json, RowTable::Lists::with_blanks}) {
    std::uint64_t offset = 0;
    bool same = true;
    const auto compare = [&](const std::string& line) {
      same = same && csv.read(offset, line.size()) == line;
      offset += line.size();
    };
    table.write_csv(rows, false, compare, lists);
    if (same && csv.read(offset, 1).empty()) return;
  }
  throw InputError("{} conflicts with its journal, so it was changed; run its shard again to restore it",
                   io::in_quotes(path));
}

std::string difference_between(Plan plan, const Plan& first) {
  if (plan.shard.count != first.shard.count) return fmt::format("it is one of {} shards", plan.shard.count);
  plan.shard = first.shard;
  if (std::string difference = plan.difference_from(first); !difference.empty()) return difference;
  if (plan.parameters != first.parameters)
    return "its grid is " + io::in_quotes(io::join(plan.parameters, " "));
  if (plan.where != first.where) return "it has another --where";
  return plan.inputs != first.inputs ? "its input files had other contents" : "";
}

bool same_answer(const RowPlace& a, const RowPlace& b) {
  const Row x = a.read();
  const Row y = b.read();
  return a.index == b.index && a.status == b.status && x.params == y.params &&
         flatten(x.outcome.result) == flatten(y.outcome.result);
}

}  // namespace

ShardSet::Part::Part(const std::string& name)
    : path(name), file(existing_journal(name), JournalFile::Access::read) {
  const Journal journal = read_journal(file);
  if (journal.damaged_lines > 0) {
    throw InputError("{} has {} lines that a sweep did not write; run its shard again to mend it",
                     io::in_quotes(file.path()), journal.damaged_lines);
  }
  if (!journal.plan || !journal.totals)
    throw InputError("{} is unfinished, which leaves a gap; run its shard again", io::in_quotes(path));
  plan = *journal.plan;
  totals = *journal.totals;
  for (const StoredRow& row : journal.rows) {
    if (!row.spare) rows.push_back(row.place);
  }
  std::ranges::stable_sort(rows, [](const auto& a, const auto& b) { return a.index < b.index; });
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const bool is_own = plan.shard.point_in(rows[i].index / plan.shard.count) == rows[i].index;
    if (is_own && (i == 0 || rows[i - 1].index != rows[i].index)) continue;
    throw InputError("{} has a conflict: its row with the index {} is {}; remove that row",
                     io::in_quotes(path), rows[i].index, is_own ? "there twice" : "another shard's");
  }
  if (rows.size() != totals.rows) {
    throw InputError("{} has {} of its {} rows, which leaves a gap; run its shard again", io::in_quotes(path),
                     rows.size(), totals.rows);
  }
  if (is_csv(path)) check_csv_matches(path, plan, rows);
}

ShardSet::ShardSet(const std::vector<std::string>& paths) {
  allow_many_open_files();
  for (const std::string& path : paths) {
    const Part& part = parts_.emplace_back(path);
    const Part& first = parts_.front();
    if (const std::string difference = difference_between(part.plan, first.plan); !difference.empty()) {
      throw InputError("{} is from another sweep than {} ({}); merge the shards of one sweep",
                       io::in_quotes(path), io::in_quotes(first.path), difference);
    }
    by_shard_.resize(part.plan.shard.count);
    const Part*& holder = by_shard_[part.plan.shard.index];
    if (holder == nullptr) {
      holder = &part;
    } else if (!std::equal(part.rows.begin(), part.rows.end(), holder->rows.begin(), holder->rows.end(),
                           same_answer)) {
      throw InputError("{} and {} conflict: both are shard {}, with different rows; leave one out",
                       io::in_quotes(holder->path), io::in_quotes(path), part.plan.shard.index);
    }
  }
  if (parts_.empty()) throw InputError("there is no file to merge; name the shards");
  std::vector<std::string> missing;
  for (std::size_t i = 0; i < by_shard_.size() && missing.size() <= 10; ++i) {
    if (by_shard_[i] == nullptr) missing.push_back(missing.size() < 10 ? std::to_string(i) : "…");
  }
  if (!missing.empty()) {
    throw InputError("there is a gap: of {} shards, these are missing: {}; run them and name every file",
                     by_shard_.size(), io::join(missing, ", "));
  }
  plan_ = parts_.front().plan;
  plan_.shard = {};
}

Summary ShardSet::merge_into(Store& store) const {
  RowSet rows(plan_.keep);
  Summary summary{.finished = true};
  for (const Part* part : by_shard_) {
    summary.totals.jobs += part->totals.jobs;
    summary.totals.errors += part->totals.errors;
    summary.totals.stopped += part->totals.stopped;
    for (const RowPlace& row : part->rows) {
      if (!store.earlier().rows.empty()) store.claim(store.find(row.read().param_texts()));
      rows.add(row);
    }
  }
  summary.rows = rows.take_in_grid_order();
  summary.totals.rows = summary.rows.size();
  store.finish(summary.rows, summary.totals);
  return summary;
}

}  // namespace bullpen::sweep
