#include <fmt/format.h>

#include <algorithm>

#include "commands/batches/command_jobs.hpp"
#include "commands/batches/sweep_result.hpp"
#include "commands/pages.hpp"
#include "commands/shard_option.hpp"
#include "io/strings.hpp"
#include "runtime/machine.hpp"

namespace bullpen::commands {
namespace {

constexpr std::size_t kCommandsShown = 10;

// Empty if the option is absent.
std::string output_path(const Arguments& arguments, const char* option, sweep::Shard shard, Files& files) {
  const std::optional<std::string> pattern = arguments.text(option);
  if (!pattern) return "";
  std::string path = with_shard_index(*pattern, shard);
  if (path == *pattern && shard.count > 1 && arguments.text("shard") == "auto") {
    throw InputError("every shard would write {}; put {{shard}} in the value of --{}", io::in_quotes(path),
                     option);
  }
  files.will_write(path, fmt::format("the sweep's --{}", option));
  return path;
}

// Calls `visit` on the shard's jobs for as long as it returns true.
template <class Visit>
void for_each_job(const sweep::Grid& grid, sweep::Shard shard, const RunControl& control, Visit visit) {
  sweep::Point point;
  for (std::uint64_t slot = 0; slot < shard.slots(grid.size()); ++slot) {
    if (slot % 4096 == 4095) {
      control.throw_if_stopped();
      control.report_progress(
          [&] { return fmt::format("checking the grid: {}%", 100 * slot / shard.slots(grid.size())); });
    }
    const std::uint64_t index = shard.point_in(slot);
    if (index < grid.size() && grid.locate(index, point) && !visit(point)) return;
  }
}

std::uint64_t count_jobs(const sweep::Grid& grid, sweep::Shard shard, const RunControl& control) {
  const std::uint64_t slots = shard.slots(grid.size());
  if (grid.where().empty()) return slots - (shard.point_in(slots - 1) < grid.size() ? 0 : 1);
  std::uint64_t count = 0;
  for_each_job(grid, shard, control, [&](const sweep::Point&) { return ++count > 0; });
  return count;
}

Result dry_run(const sweep::Grid& grid, const sweep::Plan& plan, CommandJobs& jobs, std::uint64_t count,
               const RunControl& control) {
  std::vector<std::string> lines;
  for_each_job(grid, plan.shard, control, [&](const sweep::Point& point) {
    lines.push_back(jobs.command_line(point));
    return lines.size() < kCommandsShown;
  });
  Result result{.rules = {{"command", plan.command}, {"parameters", plan.parameters}},
                .fields = {{"jobs", count}, {"commands", lines}}};
  output::Table first{{count > lines.size() ? "first commands" : "commands"}};
  for (const std::string& line : lines) first.rows.push_back({line});
  result.make_document = fixed_document({output::Table{{"jobs"}, {{count}}, true}, first});
  return result;
}

// For the page of a stopped sweep. Under --keep a job that ran may have no row, so none can be named.
std::string unrun_jobs(const sweep::Grid& grid, const sweep::Plan& plan, const sweep::Summary& summary,
                       std::uint64_t count) {
  const std::uint64_t unrun = count - summary.totals.jobs;
  std::vector<std::string> first;
  auto row = summary.rows.begin();
  sweep::Point point;
  for (std::uint64_t slot = 0;
       plan.keep.empty() && first.size() < std::min<std::uint64_t>(unrun, kCommandsShown); ++slot) {
    const std::uint64_t index = plan.shard.point_in(slot);
    const bool has_row = row != summary.rows.end() && row->index == index;
    if ((!has_row || row->is_outdated) && grid.locate(index, point)) first.push_back(grid.describe(point));
    if (has_row) ++row;
  }
  return fmt::format("{} of {} jobs are missing{}{}{}", unrun, count, first.empty() ? "" : ": ",
                     io::join(first, "; "), first.empty() || first.size() == unrun ? "." : "; …");
}

Result run_sweep(const Arguments& arguments, Files& files, const RunControl& control) {
  const sweep::Grid grid(arguments.texts("param"), arguments.text("where").value_or(""));
  const sweep::Shard shard = shard_from(arguments).value_or(sweep::Shard{});
  const std::optional<std::string> keep = arguments.text("keep");
  if (keep) sweep::Keep::parse(*keep);
  CommandJobs jobs(arguments.texts("COMMAND"), grid, arguments);

  check_plot_option(arguments);
  const std::string out = output_path(arguments, "out", shard, files);
  if (!out.empty() && sweep::is_csv(out)) files.will_write(sweep::journal_path(out), "the sweep's --out");
  const ReportPaths paths{output_path(arguments, "report", shard, files),
                          output_path(arguments, "figure", shard, files)};

  // Every shard surveys the whole grid, so that all of them refuse, or agree on the input files.
  for_each_job(grid, {}, control, [&, everywhere = jobs.needs_survey()](const sweep::Point& point) {
    jobs.survey(point, files);
    return everywhere;
  });
  const std::uint64_t count = count_jobs(grid, shard, control);
  const sweep::Plan plan{jobs.pattern(), arguments.texts("param"), grid.where(), keep.value_or(""),
                         shard,          jobs.inputs_digest()};
  if (arguments.has("dry-run")) return dry_run(grid, plan, jobs, count, control);
  if (out.empty() && !keep && count > kMaxPrintedRows) {
    throw InputError("{} rows are more than the {} that can be printed; give --out or --keep", count,
                     kMaxPrintedRows);
  }

  jobs.set_default_memory(control.memory_bytes() / std::clamp<std::uint64_t>(count, 1, current_threads()));
  sweep::Store store(out, plan);
  const sweep::Summary summary = sweep::run_sweep(grid, jobs, count, store, control);
  for (const std::string& note : jobs.notes()) files.notes.push_back({note});
  Result result;
  if (!summary.finished) {
    result.stop(control.stop().followed_by(
        fmt::format(" after {} of {} jobs; {}", summary.totals.jobs, count,
                    out.empty() ? "with --out a sweep can be resumed" : "run the same command to go on")));
    if (!paths.page.empty()) result.missing = {unrun_jobs(grid, plan, summary, count)};
  }
  describe_sweep(result, store, summary, paths, arguments, page_origin("sweep", arguments), files);
  return result;
}

}  // namespace

Command sweep_command() {
  std::vector<Option> options = {
      {.name = "param",
       .value = "NAME=VALUES",
       .help = "a range a..b[:step], a list, subsets(a..b[,size]) or octal(n); may be repeated",
       .repeatable = true,
       .required = true},
      {"where", "CONDITION", "run only the points where this holds"},
      {"keep", "max:FIELD", "keep only the rows that tie for the greatest (or min: the least) FIELD"},
      {"out", "FILE", "a .csv or .jsonl file; the same command then does only what is missing"},
      shard_option(),
      {"total-time-limit", "SECONDS",
       "stop the whole sweep after this long; --time-limit and --memory apply to each job"},
      {"dry-run", "", "show the number of jobs and the first commands, and run nothing"}};
  for (const Option& option : sweep_report_options(Option::Role::setting)) options.push_back(option);
  return {
      .name = "sweep",
      .summary = "Run a command at every point of a grid of parameters",
      .positionals = {{.name = "COMMAND",
                       .help =
                           "after --, a command in whose values {NAME} and {EXPRESSION} stand for the point",
                       .repeatable = true,
                       .required = true}},
      .options = std::move(options),
      .examples =
          {"bullpen sweep --param n=3..12 -- pile grundy --subtract 1,2,{n}",
           "bullpen sweep --param 's=subsets(1..11)' --keep max:period -- pile grundy --subtract {s},12"},
      .run = run_sweep,
      .limits_are_for_each_job = true};
}

}  // namespace bullpen::commands
