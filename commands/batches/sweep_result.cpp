#include "commands/batches/sweep_result.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "commands/pages.hpp"
#include "io/strings.hpp"
#include "sweep/report/report.hpp"
#include "sweep/report/row_table.hpp"

namespace bullpen::commands {
namespace {

using sweep::Status;

constexpr std::size_t kKeptRowsShown = 20;

void note_first(Result& result, const sweep::Summary& summary, Status status, std::uint64_t count) {
  const auto place = std::ranges::find_if(
      summary.rows, [&](const auto& row) { return row.status == status && !row.is_outdated; });
  if (place == summary.rows.end()) return;
  const sweep::Row row = place->read();
  std::string message = fmt::format("{} of {} jobs {}, the first at {}: {}", count, summary.totals.jobs,
                                    status == Status::error ? "failed" : "met a limit",
                                    sweep::describe_point(row), row.outcome.error);
  if (status == Status::stopped) return result.stop(Stopped(message));
  result.messages.push_back(std::move(message));
  if (summary.finished) result.exit_code = ExitCode::failed;  // else there is more to do
}

void add_messages(Result& result, sweep::Store& store, const sweep::Summary& summary) {
  const std::string file = io::in_quotes(store.file().path());
  if (const std::size_t lines = store.earlier().damaged_lines; lines > 0)
    result.messages.push_back(fmt::format("{} unreadable lines of {} were passed over", lines, file));
  if (store.restores_csv()) {
    result.messages.push_back(
        fmt::format("{} was missing, and is made again from {}; remove that too to start afresh",
                    io::in_quotes(store.path()), file));
  }
  if (!store.file().is_locked()) {
    result.messages.push_back(
        fmt::format("the file system cannot lock {}; see that one process writes it", file));
  }
  note_first(result, summary, Status::stopped, summary.totals.stopped);
  note_first(result, summary, Status::error, summary.totals.errors);
}

}  // namespace

std::vector<Option> sweep_report_options(Option::Role role) {
  return {{"report", "FILE.html", "write a page with charts and the table", role},
          {"figure", "FILE.svg", "write the chart of --plot alone", role},
          Option{"plot", "FIELD", "a field to draw (default: those that vary)"}.repeated()};
}

void check_plot_option(const Arguments& arguments) {
  check_figure_option(arguments);
  if (arguments.has("plot") && !arguments.has("report") && !arguments.has("figure"))
    throw InputError("--plot chooses what the report draws; give --report too, or --figure");
  if (arguments.has("figure") && !arguments.has("plot"))
    throw InputError("--figure needs a field to draw; add --plot FIELD");
}

void describe_sweep(Result& result, sweep::Store& store, const sweep::Summary& summary,
                    const ReportPaths& paths, const Arguments& arguments, const output::PageOrigin& origin,
                    Files& files) {
  const sweep::Plan& plan = store.plan();
  const sweep::Totals& totals = summary.totals;
  add_messages(result, store, summary);
  const Files::Content content = Files::content_of(result, !summary.rows.empty());
  if (!paths.page.empty()) {
    // Made now, for the rows can be read only while their files are open and locked.
    result.make_report =
        [page =
             sweep::report_page(plan, totals, summary.rows, arguments.texts("plot"), result.marked(origin))](
            const Result&, std::string_view name, const RunControl&) { return name.empty() ? page : ""; };
    files.write(paths.page, content, [&] { return result.report(); });
  }
  if (!paths.figure.empty()) {
    files.write(paths.figure, content, [&] {
      return sweep::figure_svg(plan, totals, summary.rows, arguments.texts("plot"), result.partial);
    });
  }
  result.rules = {{"command", plan.command}, {"parameters", plan.parameters}};
  result.fields = {{"finished", summary.finished},
                   {"jobs", totals.jobs},
                   {"ok", totals.jobs - totals.errors - totals.stopped},
                   {"errors", totals.errors},
                   {"stopped", totals.stopped},
                   {"row_count", totals.rows}};
  result.stats = {{"ran", summary.ran}, {"reused", totals.jobs - summary.ran}};

  output::Document document;
  const bool has_file = !store.path().empty();
  const std::size_t shown = has_file ? (plan.keep.empty() ? 0 : kKeptRowsShown) : kMaxPrintedRows;
  if (has_file) {
    document.emplace_back(output::Table{{"jobs", "ran", "reused", "errors", "stopped", "rows", "file"},
                                        {{totals.jobs, summary.ran, totals.jobs - summary.ran, totals.errors,
                                          totals.stopped, totals.rows, store.path()}}});
  } else {
    output::List rows;
    for (std::size_t i = 0; i < std::min(shown, summary.rows.size()); ++i)
      rows.emplace_back(summary.rows[i].read().to_record());
    result.fields.set("rows", std::move(rows));
    if (summary.rows.size() > shown)
      result.messages.push_back(fmt::format("only {} rows are printed; give --out for all", shown));
  }
  if (!has_file || (!summary.rows.empty() && summary.rows.size() <= shown)) {
    document.emplace_back(
        sweep::RowTable(plan.parameter_names(), summary.rows).to_table(summary.rows, shown));
  }
  result.make_document = fixed_document(std::move(document));
}

}  // namespace bullpen::commands
