#include "sweep/report/report.hpp"

#include <fmt/format.h>

#include <span>

#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "sweep/report/charts.hpp"

namespace bullpen::sweep {
namespace {

constexpr std::size_t kMaxReportRows = 2000;
constexpr std::size_t kLongestCell = 200;
constexpr std::size_t kMostJobsNamed = 10;

// "n=3; n=5.", for the first few.
std::string jobs_with(Status status, const std::vector<RowPlace>& rows) {
  std::vector<std::string> jobs;
  for (auto row = rows.begin(); row != rows.end() && jobs.size() <= kMostJobsNamed; ++row) {
    if (row->status == status)
      jobs.push_back(jobs.size() < kMostJobsNamed ? describe_point(row->read()) : "…");
  }
  return io::join(jobs, "; ") + (jobs.size() > kMostJobsNamed ? "" : ".");
}

std::string rows_section(const RowTable& table, std::size_t parameters, const std::vector<RowPlace>& rows) {
  output::Table shown = table.to_table(rows, kMaxReportRows);
  bool is_cut = false;
  for (auto& row : shown.rows) {
    for (output::Cell& cell : std::span(row).first(row.size() - 2)) {  // an error is given whole
      if (cell.text.size() <= kLongestCell) continue;
      const std::u32string letters = io::to_code_points(cell.text);
      if (letters.size() <= kLongestCell) continue;
      cell.text = io::to_utf8(letters.substr(0, kLongestCell)) + "…";
      is_cut = true;
    }
  }
  return "<h2>Rows</h2>\n" +
         (is_cut ? output::html_note(fmt::format("Values are cut after {} letters, at the …", kLongestCell))
                 : "") +
         output::html_table(shown, {.key_columns = parameters});
}

}  // namespace

std::string describe_point(const Row& row) {
  std::vector<std::string> settings;
  for (const auto& [name, value] : row.params.fields())
    settings.push_back(name + "=" + output::Cell(value).text);
  return io::join(settings, " ");
}

std::string report_page(const Plan& plan, const Totals& totals, const std::vector<RowPlace>& rows,
                        const std::vector<std::string>& fields, output::PageOrigin origin) {
  std::vector<std::string>& missing = origin.missing;
  if (totals.stopped > 0) {
    missing.push_back(
        fmt::format("{} of {} jobs met a limit, so their rows are partial and are not drawn: {}",
                    totals.stopped, totals.jobs, jobs_with(Status::stopped, rows)));
  }
  const bool may_lack_fields = !missing.empty() || totals.errors == totals.jobs;
  if (plan.shard.count > 1) {
    missing.push_back(fmt::format(
        "This is shard {}/{} alone. The jobs of the other {} are missing; 'bullpen merge' with --report "
        "makes the page of the whole sweep.",
        plan.shard.index, plan.shard.count, io::counted(plan.shard.count - 1, "shard", "shards")));
  }
  if (!missing.empty() && !plan.keep.empty())
    missing.push_back(fmt::format(
        "The rows kept by {} are the best of the finished jobs here, and a missing job may beat them.",
        plan.keep));

  std::string body = output::html_paragraph(fmt::format(
      "Runs {} for {}{}{}. {} jobs, {} failed, {} stopped.", io::join_shell_words(plan.command),
      io::join(plan.parameters, ", "), plan.where.empty() ? "" : ", where " + plan.where,
      plan.keep.empty() ? "" : ", keeping " + plan.keep, totals.jobs, totals.errors, totals.stopped));
  if (totals.errors > 0)
    body += output::html_paragraph(fmt::format("Failed, and not drawn: {}", jobs_with(Status::error, rows)),
                                   "failure");
  if (rows.size() > kMaxReportRows)
    body += output::html_note(
        fmt::format("The table has only the first {} of {} rows.", kMaxReportRows, rows.size()));
  if (!rows.empty()) {
    const RowTable table(plan.parameter_names(), rows);
    const std::size_t parameters = plan.parameters.size();
    const Charts charts = make_charts(table, parameters, rows, fields, may_lack_fields);
    body += charts.notes + (charts.maps.empty() ? "" : output::html_maps(charts.maps));
    for (const output::XyChart& chart : charts.lines) body += output::html_figure(chart);
    body += rows_section(table, parameters, rows);
  }
  return output::to_html(
      {.title = "Sweep over " + io::join(plan.parameter_names(), ", "), .body = body, .origin = origin});
}

std::string figure_svg(const Plan& plan, const Totals& totals, const std::vector<RowPlace>& rows,
                       const std::vector<std::string>& fields, bool is_partial) {
  const bool is_whole = !is_partial && plan.shard.count == 1;
  Charts charts;
  if (!rows.empty()) {
    charts = make_charts(RowTable(plan.parameter_names(), rows), plan.parameters.size(), rows, fields,
                         !is_whole || totals.errors == totals.jobs);
  }
  if (charts.maps.empty() && charts.lines.empty()) charts.lines.push_back({"No job has a value to draw."});
  std::vector<std::string> pictures;
  const auto draw = [&](auto& chart) {
    if (!is_whole) chart.title = "Incomplete. " + chart.title;
    pictures.push_back(output::to_svg(chart));
  };
  for (output::HeatMap& map : charts.maps) draw(map);
  for (output::XyChart& chart : charts.lines) draw(chart);
  return output::stacked(pictures);
}

}  // namespace bullpen::sweep
