#include "sweep/run/run.hpp"

#include <fmt/format.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <chrono>
#include <cmath>
#include <future>

#include "runtime/machine.hpp"
#include "sweep/journal/row_set.hpp"
#include "sweep/journal/settled.hpp"
#include "sweep/run/schedule.hpp"

namespace bullpen::sweep {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr auto kStretch = 2ms;  // a thread comes back for more work about this often
constexpr auto kSlowJob = 5ms;  // its row is worth a write of its own, even if --keep will drop it
constexpr auto kTick = 20ms;    // the rows of quicker jobs wait at most this long to be written
constexpr double kSyncSeconds = 5;
constexpr std::uint64_t kLongestStretch = 4096;

std::string describe_duration(double seconds) {
  if (seconds < 120) return fmt::format("{:.0f} s", std::ceil(seconds));
  return seconds < 7200 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.1f} h", seconds / 3600);
}

RowPlace moved_to(std::uint64_t index, RowPlace place) {
  place.verbatim = place.verbatim && place.index == index;
  place.index = static_cast<std::uint32_t>(index);
  return place;
}

void count(Status status, Tally& tally) {
  ++tally.jobs;
  tally.errors += status == Status::error ? 1 : 0;
  tally.stopped += status == Status::stopped ? 1 : 0;
}

class Run {
 public:
  Run(const Grid& grid, std::uint64_t job_count, Store& store, const RunControl& control)
      : grid_(grid),
        job_count_(job_count),
        store_(store),
        shard_(store.plan().shard),
        outer_(control),
        control_({.memory_bytes = control.memory_bytes(), .interrupt = &failed_, .parent = &control}),
        settled_(store, grid),
        rows_(store.plan().keep),
        schedule_(shard_.slots(grid.size()), current_threads()) {}

  Summary run(const Jobs& jobs) {
    std::promise<void> ended;
    auto keeper = std::async(std::launch::async,
                             [&, end = ended.get_future()] { guarded([&] { keep_records(end); }); });
    tbb::task_group workers;
    for (int i = current_threads(); i > 0; --i) workers.run([&] { guarded([&] { work(*jobs.copy()); }); });
    workers.wait();
    ended.set_value();
    keeper.get();
    if (!failure_) note_done_slots();
    store_.file().flush();
    if (failure_) std::rethrow_exception(failure_);

    Tally tally = schedule_.tally();
    const bool is_finished = tally.jobs == job_count_;
    if (!is_finished) add_unreached_rows(*jobs.copy(), tally);
    Summary summary{
        {tally.jobs, tally.errors, tally.stopped}, tally.ran, is_finished, rows_.take_in_grid_order()};
    summary.totals.rows = summary.rows.size();
    // Under --keep, a finished sweep has no rows for most of its jobs.
    const bool was_finished = store_.earlier().totals && store_.earlier().plan == store_.plan();
    is_finished ? store_.finish(summary.rows, summary.totals)
                : store_.save_unfinished(summary.rows, tally.jobs < job_count_ && !was_finished);
    return summary;
  }

 private:
  // The first exception stops every thread. oneTBB never sees it: it would cancel the loops inside running
  // jobs, which would then return with half an answer.
  template <class Work>
  void guarded(Work work) {
    try {
      work();
    } catch (...) {
      if (!failed_.exchange(true)) failure_ = std::current_exception();
    }
  }

  void work(Jobs& jobs) {
    Point point;
    for (std::uint64_t wanted = 1; !control_.stop_requested();) {
      const Range stretch = schedule_.take(wanted);
      if (stretch.empty()) return;
      const Clock::time_point deadline = Clock::now() + kStretch;
      Clock::time_point now;
      std::uint64_t slot = stretch.begin;
      Tally tally;
      // A thread that waits inside a job must not take up another worker's loop,
      // or the job would wait for that.
      tbb::this_task_arena::isolate([&] {
        while (slot < stretch.end && now < deadline && settle(slot, point, jobs, tally, now)) ++slot;
      });
      schedule_.report({stretch.begin, slot}, {slot, stretch.end}, tally);
      wanted = std::clamp<std::uint64_t>(now < deadline ? 2 * wanted : (slot - stretch.begin) / 2, 1,
                                         kLongestStretch);
    }
  }

  // False if the sweep was stopped first. Sets `now` if it runs a job.
  bool settle(std::uint64_t slot, Point& point, Jobs& jobs, Tally& tally, Clock::time_point& now) {
    const std::uint64_t index = shard_.point_in(slot);
    if (index >= grid_.size() || !grid_.locate(index, point)) return true;
    const StoredRow* const earlier = store_.find(point.texts);
    Status status = earlier != nullptr ? earlier->place.status : Status::ok;
    // A failed job is tried again: its cause may have lain outside it.
    if (earlier != nullptr && status != Status::error && jobs.is_current(point, *earlier)) {
      rows_.add(moved_to(index, earlier->place));
    } else if (earlier != nullptr || !settled_.has(slot, point)) {
      const Clock::time_point start = Clock::now();
      Outcome outcome = jobs.run(point, control_);
      now = Clock::now();
      status = outcome.status;
      if (status != Status::ok && control_.stop_requested()) return false;
      record(index, point, std::move(outcome), now - start, earlier != nullptr, jobs);
      ++tally.ran;
    }
    store_.claim(earlier);
    count(status, tally);
    return true;
  }

  // After a stop, the output still holds every row of the grid that the journal has.
  void add_unreached_rows(Jobs& jobs, Tally& tally) {
    Point point;
    for (const StoredRow* earlier : store_.unclaimed()) {
      const std::optional<std::uint64_t> index = grid_.index_of(earlier->place.read().param_texts());
      if (!index || shard_.point_in(*index / shard_.count) != *index || !grid_.locate(*index, point))
        continue;
      RowPlace place = moved_to(*index, earlier->place);
      place.is_outdated = place.status == Status::ok && !jobs.is_current(point, *earlier);
      if (place.is_outdated) place.status = Status::stopped;
      rows_.add(place);
      if (!place.is_outdated) count(place.status, tally);
    }
  }

  void record(std::uint64_t index, const Point& point, Outcome&& outcome, Clock::duration time, bool replaces,
              Jobs& jobs) {
    const Status status = outcome.status;
    std::optional<long double> score;
    if (rows_.keep() && status == Status::ok) {
      score = rows_.keep()->score(outcome.result);
      if (time < kSlowJob && !replaces && !rows_.may_keep(score)) return;
    }
    outcome.stats.set("seconds", std::round(std::chrono::duration<double, std::micro>(time).count()) / 1e6);
    const std::string line = row_line(
        {grid_.to_record(point), std::move(outcome), jobs.key(point, status == Status::stopped), index});
    if (line.size() >= kMaxLineBytes) {
      throw InputError("the row of {} is longer than 256 MB; ask the command for less",
                       grid_.describe(point));
    }
    JournalFile& file = store_.file();
    const RowPlace place{&file, file.append(line), static_cast<std::uint32_t>(index),
                         static_cast<std::uint32_t>(line.size()), status};
    rows_.add(place, score);
    if (time >= kSlowJob) file.flush();
  }

  // A slot is reported after its row is appended, so this line never comes before a row that it covers.
  void note_done_slots() {
    const std::uint64_t ran = schedule_.tally().ran;
    if (rows_.keep() && std::exchange(ran_when_noted_, ran) != ran)
      store_.file().append(done_line(schedule_.done()));
  }

  // On a thread of its own, since every worker may be deep in a long job.
  void keep_records(const std::future<void>& end) {
    double next_note = 0;
    double next_sync = kSyncSeconds;
    while (end.wait_for(kTick) == std::future_status::timeout) {
      const double seconds = control_.elapsed_seconds();
      if (seconds >= next_note) {
        note_done_slots();
        next_note = seconds + std::min(seconds / 100, kSyncSeconds);
      }
      store_.file().flush();
      if (seconds >= next_sync) {
        store_.file().sync();
        next_sync = seconds + kSyncSeconds;
      }
      outer_.report_progress([&] { return describe_progress(seconds); });
    }
  }

  std::string describe_progress(double seconds) const {
    const Tally tally = schedule_.tally();
    std::string text = fmt::format("{} of {} jobs", tally.jobs, job_count_);
    if (tally.errors > 0) text += fmt::format(", {} failed", tally.errors);
    if (tally.ran == 0) return text;
    const double left =
        seconds * static_cast<double>(job_count_ - tally.jobs) / static_cast<double>(tally.ran);
    return fmt::format("{}, about {} left", text, describe_duration(left));
  }

  const Grid& grid_;
  const std::uint64_t job_count_;
  Store& store_;
  const Shard shard_;
  const RunControl& outer_;
  std::atomic<bool> failed_{false};
  std::exception_ptr failure_;
  const RunControl control_;
  const SettledJobs settled_;
  RowSet rows_;
  Schedule schedule_;
  std::uint64_t ran_when_noted_ = 0;
};

}  // namespace

Summary run_sweep(const Grid& grid, const Jobs& jobs, std::uint64_t job_count, Store& store,
                  const RunControl& control) {
  return Run(grid, job_count, store, control).run(jobs);
}

}  // namespace bullpen::sweep
