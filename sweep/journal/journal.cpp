#include "sweep/journal/journal.hpp"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>

#include <utility>
#include <variant>

#include "io/strings.hpp"
#include "io/text_file.hpp"
#include "output/json.hpp"
#include "runtime/errors.hpp"
#include "sweep/grid/parameter.hpp"
#include "sweep/journal/digest.hpp"

namespace bullpen::sweep {
namespace {

using output::Record;
using output::Value;

constexpr std::string_view kOpening = "{\"bullpen_sweep\":";
constexpr std::size_t kBatchBytes = 1 << 20;

struct Blank {};
struct Damaged {
  std::string cause;
};
using Line = std::variant<Blank, Damaged, Plan, StoredRow, RangeSet, Totals>;

std::string line_of(Record record) { return output::to_json(std::move(record)) + '\n'; }

Line parse_line(std::string_view text, const JournalFile& file, std::uint64_t offset) try {
  if (io::trim(text).empty()) return Blank{};
  const Value value = output::parse_json(text, "its first line");
  const Record& record = value.record();
  if (record.find("bullpen_sweep") != nullptr) return Plan::from_record(record);
  if (const Value* totals = record.find("finished")) return Totals::from_record(totals->record());
  if (const Value* runs = record.find("done")) {
    RangeSet slots;
    for (const Value& run : runs->list()) {
      slots.add({static_cast<std::uint64_t>(run.at("from").integer()),
                 static_cast<std::uint64_t>(run.at("before").integer())});
    }
    return slots;
  }
  const Value* spare = record.find("spare");
  const Row row = Row::from_record(spare != nullptr ? spare->record() : record);
  if (row.index >= kMaxGridPoints) return Damaged{};
  const RowPlace place{&file,
                       offset,
                       static_cast<std::uint32_t>(row.index),
                       static_cast<std::uint32_t>(text.size()),
                       row.outcome.status,
                       spare == nullptr && text.ends_with("}\n")};
  return StoredRow{point_key(row.param_texts()), job_key(row.job), place, spare != nullptr};
} catch (const InputError& error) {
  return Damaged{error.what()};
}

// With a plan as we write it, torn or not, or with a whole line that may be a plan with its fields reordered.
bool opens_a_journal(std::string_view text) {
  text = io::trim(text);
  const std::size_t line_end = text.find('\n');
  return (!text.empty() && kOpening.starts_with(text.substr(0, kOpening.size()))) ||
         (line_end != std::string::npos && text.find(kOpening.substr(1)) < line_end);
}

// Follows a journal's lines in their order.
class Reader {
 public:
  explicit Reader(const JournalFile& file) : file_(file) {}

  Journal read() {
    const std::string start = file_.read(0, kBatchBytes);
    std::uint64_t offset = start.starts_with(io::kByteOrderMark) ? io::kByteOrderMark.size() : 0;
    if (!start.empty() && !opens_a_journal(std::string_view(start).substr(offset)))
      refuse("it does not start as one does");
    for (std::size_t wanted = kBatchBytes;;) {
      const std::string batch = file_.read(offset, wanted);
      const bool is_last = batch.size() < wanted;
      const std::size_t whole = is_last ? batch.size() : batch.rfind('\n') + 1;
      if (whole == 0 && !is_last && wanted >= kMaxLineBytes) refuse("a line is longer than 256 MB");
      wanted = whole == 0 ? 2 * wanted : kBatchBytes;
      read_batch(std::string_view(batch).substr(0, whole), offset);
      offset += whole;
      if (is_last) break;
    }
    if (run_is_damaged_) forget_settled_work();
    return std::move(journal_);
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const {
    throw InputError(
        "{} is not the output of a sweep that this release can read ({}), and is left as it is; "
        "choose another file",
        io::in_quotes(file_.path()), cause);
  }

  void read_batch(std::string_view batch, std::uint64_t offset) {
    std::vector<std::string_view> texts;
    for (std::string_view rest = batch; !rest.empty(); rest.remove_prefix(texts.back().size()))
      texts.push_back(rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1));
    std::vector<Line> lines(texts.size());
    const auto offset_of = [&](std::size_t i) { return offset + (texts[i].data() - batch.data()); };
    tbb::parallel_for(std::size_t{0}, texts.size(),
                      [&](std::size_t i) { lines[i] = parse_line(texts[i], file_, offset_of(i)); });
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const bool is_open = !texts[i].ends_with('\n');
      if (is_open && std::holds_alternative<Damaged>(lines[i])) return;  // torn
      std::visit([this](auto& line) { take(line); }, lines[i]);
      journal_.sound_bytes = offset_of(i) + texts[i].size();
      journal_.lacks_line_end = is_open;
    }
  }

  // A row that is gone may have been the best one, so the jobs that it beat must run again.
  void forget_settled_work() {
    journal_.done = {};
    journal_.finished.reset();
  }

  void take(const Blank& /*line*/) {}

  void take(const Damaged& line) {
    if (!journal_.plan) refuse(line.cause);
    ++journal_.damaged_lines;
    run_is_damaged_ = true;
  }

  void take(Plan& plan) {
    if (std::exchange(run_is_damaged_, false)) forget_settled_work();
    if (plan == journal_.plan) return;
    journal_.done = {};
    journal_.totals.reset();
    journal_.plan = std::move(plan);
  }

  void take(const StoredRow& row) {
    if (!journal_.plan) refuse("it has no plan");
    journal_.rows.push_back(row);
    journal_.totals.reset();
  }

  void take(const RangeSet& slots) {
    for (const auto& [begin, end] : slots.runs()) journal_.done.add({begin, end});
  }

  void take(const Totals& totals) {
    const auto& rows = journal_.rows;
    const std::uint64_t present = std::ranges::count_if(rows, [](const auto& row) { return !row.spare; });
    journal_.totals = totals;
    if (present != totals.rows) return forget_settled_work();
    journal_.finished = journal_.plan;
    journal_.finished_bytes = journal_.sound_bytes;
    journal_.done.add({0, kMaxGridPoints});
  }

  const JournalFile& file_;
  Journal journal_;
  bool run_is_damaged_ = false;  // since the last plan
};

}  // namespace

Row RowPlace::read() const { return parse(file->read(offset, bytes)); }

Row RowPlace::parse(std::string_view line) const {
  const Value value = output::parse_json(line, "a row of " + file->path());
  const Value* spare = value.record().find("spare");
  Row row = Row::from_record((spare != nullptr ? *spare : value).record());
  row.index = index;
  if (is_outdated) {
    row.outcome.status = Status::stopped;
    row.outcome.error = "this row is from other input, and the sweep was stopped before it ran the job again";
  }
  return row;
}

std::uint64_t job_key(const std::string& job) { return Digest().add(job).folded(); }

Journal read_journal(const JournalFile& file) { return Reader(file).read(); }

std::string plan_line(const Plan& plan) { return line_of(plan.to_record()); }
std::string row_line(Row row) { return line_of(std::move(row).to_record()); }
std::string spare_line(Row row) { return line_of({{"spare", std::move(row).to_record()}}); }
std::string totals_line(const Totals& totals) { return line_of({{"finished", totals.to_record()}}); }

std::string done_line(const RangeSet& slots) {
  output::List runs;
  for (const auto& [begin, end] : slots.runs()) runs.emplace_back(Record{{"from", begin}, {"before", end}});
  return line_of({{"done", std::move(runs)}});
}

void convert_rows(const std::vector<RowPlace>& rows,
                  const std::function<std::string(const RowPlace&, std::string)>& convert,
                  const std::function<void(const std::string&)>& use) {
  std::vector<std::string> texts;
  for (std::size_t first = 0, end = 0; first < rows.size(); first = end) {
    for (std::size_t bytes = 0; end < rows.size() && bytes < kBatchBytes;) bytes += rows[end++].bytes;
    texts.resize(end - first);
    tbb::parallel_for(tbb::blocked_range<std::size_t>(first, end), [&](const auto& part) {
      // Rows that follow each other in the file are read together.
      for (std::size_t i = part.begin(), next = i; i < part.end();) {
        const std::uint64_t start = rows[i].offset;
        std::size_t bytes = 0;
        while (next < part.end() && rows[next].file == rows[i].file && rows[next].offset == start + bytes)
          bytes += rows[next++].bytes;
        const std::string run = rows[i].file->read(start, bytes);
        if (run.size() < bytes)
          throw InputError(io::in_quotes(rows[i].file->path()) + " was cut short while in use; run again");
        for (; i < next; ++i)
          texts[i - first] = convert(rows[i], run.substr(rows[i].offset - start, rows[i].bytes));
      }
    });
    for (const std::string& text : texts) use(text);
  }
}

}  // namespace bullpen::sweep
