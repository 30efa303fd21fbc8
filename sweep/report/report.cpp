#include "sweep/report/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "output/charts/chart.hpp"
#include "output/html.hpp"
#include "runtime/errors.hpp"
#include "sweep/report/row_table.hpp"

namespace bullpen::sweep {
namespace {

constexpr std::size_t kMostCharts = 12;
constexpr std::size_t kMostCategories = 12;
constexpr std::size_t kMostCells = 4'000'000;
constexpr std::size_t kLongestCell = 200;

// A column of the table, ready to draw: numbers, or indices into its distinct texts. NaN is a blank.
struct Column {
  std::string name;
  bool is_parameter = false;
  std::vector<double> values;
  std::vector<std::string> labels;
  std::unordered_map<std::string, double> label_index;
  bool has_numbers = false;

  void add(const output::Value& value) {
    const auto number = is_parameter ? std::nullopt : as_number(value);
    has_numbers = has_numbers || number;
    values.push_back(number ? static_cast<double>(*number) : NAN);
    if (number || (!is_parameter && labels.size() > kMostCategories)) return;
    const std::string text = output::Cell(value).text;
    if (text.empty()) return;
    const auto [entry, is_new] = label_index.emplace(text, labels.size());
    if (is_new) labels.push_back(text);
    values.back() = entry->second;
  }

  bool is_drawable() const {
    return has_numbers ? labels.empty() : !labels.empty() && labels.size() <= kMostCategories;
  }

  bool varies() const {
    const auto differ = [](double a, double b) { return a != b && !(std::isnan(a) && std::isnan(b)); };
    return std::adjacent_find(values.begin(), values.end(), differ) != values.end();
  }

  bool has_integer_labels() const {
    return std::all_of(labels.begin(), labels.end(),
                       [](const std::string& label) { return io::parse_integer(label); });
  }

  // --where and --keep can make a parameter's values first appear out of order.
  void sort_integer_labels() {
    if (!has_integer_labels()) return;
    const std::vector<std::string> old = labels;
    std::sort(labels.begin(), labels.end(),
              [](const auto& a, const auto& b) { return *io::parse_integer(a) < *io::parse_integer(b); });
    for (std::size_t i = 0; i < labels.size(); ++i) label_index[labels[i]] = static_cast<double>(i);
    for (double& value : values)
      value = std::isnan(value) ? value : label_index[old[static_cast<std::size_t>(value)]];
  }
};

// The result of a stopped job is only a bound, so only rows that are ok give points.
std::vector<Column> read_columns(const RowTable& table, std::size_t parameters,
                                 const std::vector<RowPlace>& rows) {
  std::vector<Column> columns;
  for (const std::string& name : table.columns()) columns.push_back({name, columns.size() < parameters});
  const std::size_t stride = (rows.size() + kMaxChartRows - 1) / kMaxChartRows;
  for (std::size_t row = 0; row < rows.size(); row += stride) {
    const std::vector<output::Value> values = table.values(rows[row].read());
    for (std::size_t i = 0; i < columns.size(); ++i) {
      columns[i].add(i <= parameters || rows[row].status == Status::ok ? values[i] : output::Value());
    }
  }
  for (std::size_t i = 0; i < parameters; ++i) columns[i].sort_integer_labels();
  return columns;
}

std::vector<const Column*> choose_fields(std::span<const Column> results,
                                         const std::vector<std::string>& names) {
  std::vector<const Column*> chosen;
  std::vector<std::string> drawable;
  for (const Column& column : results) {
    if (column.is_drawable()) drawable.push_back(column.name);
  }
  for (const std::string& name : names) {
    const auto column =
        std::find_if(results.begin(), results.end(), [&](const Column& c) { return c.name == name; });
    if (column == results.end() || !column->is_drawable()) {
      throw InputError(fmt::format("--plot: there is no field {} to draw; choose from {}",
                                   io::in_quotes(name), io::join(drawable, ", ")));
    }
    chosen.push_back(&*column);
  }
  for (const bool must_vary : {true, false}) {
    if (!chosen.empty()) break;
    for (const Column& column : results.first(results.size() - 2)) {
      if (column.is_drawable() && (must_vary ? column.varies() : column.has_numbers))
        chosen.push_back(&column);
    }
  }
  return chosen;
}

std::string heat_map(const Column& x, const Column& y, const Column& field) {
  output::HeatMap map{field.name, x.name, y.name, "", x.labels, y.labels, {}, field.labels};
  map.cells.assign(x.labels.size() * y.labels.size(), NAN);
  for (std::size_t i = 0; i < field.values.size(); ++i) {
    map.cells[static_cast<std::size_t>(y.values[i]) * x.labels.size() +
              static_cast<std::size_t>(x.values[i])] = field.values[i];
  }
  return output::to_svg(map);
}

// Without a parameter for the axis, points stand in the order of the rows.
output::Series series_of(const Column* x, const Column& field, std::string name) {
  const bool by_value = x != nullptr && x->has_integer_labels();
  output::Series series{.name = std::move(name), .joined = by_value && field.has_numbers};
  for (std::size_t i = 0; i < field.values.size(); ++i) {
    const double place = x != nullptr ? x->values[i] : static_cast<double>(i + 1);
    series.points.push_back(
        {by_value ? static_cast<double>(*io::parse_integer(x->labels[static_cast<std::size_t>(place)]))
                  : place,
         field.values[i]});
  }
  std::sort(series.points.begin(), series.points.end(), [](auto a, auto b) { return a.x < b.x; });
  return series;
}

// Fields such as strategies.knuth.total and strategies.entropy.total share a chart.
std::string line_charts(const Column* x, const std::vector<const Column*>& fields) {
  std::vector<output::XyChart> charts;
  for (const Column* field : fields) {
    const std::size_t first_dot = field->name.find('.');
    const std::size_t last_dot = field->name.rfind('.');
    const bool shares = first_dot != last_dot && field->has_numbers;
    const std::string title =
        shares ? field->name.substr(0, first_dot) + field->name.substr(last_dot) : field->name;
    auto chart =
        std::find_if(charts.begin(), charts.end(), [&](const auto& other) { return other.title == title; });
    if (chart == charts.end()) {
      if (charts.size() == kMostCharts) continue;
      output::Axis axis{x != nullptr ? x->name : "row"};
      if (x != nullptr && !x->has_integer_labels()) axis.categories = x->labels;
      chart = charts.insert(chart, {title, axis, {.title = title, .categories = field->labels}});
    }
    chart->series.push_back(
        series_of(x, *field, shares ? field->name.substr(first_dot + 1, last_dot - first_dot - 1) : ""));
  }
  std::string html;
  for (const output::XyChart& chart : charts) html += output::to_svg(chart);
  return html;
}

std::string charts(const std::vector<Column>& columns, std::size_t parameters,
                   const std::vector<std::string>& names) {
  std::vector<const Column*> fields = choose_fields(std::span(columns).subspan(parameters), names);
  std::vector<const Column*> axes;
  for (std::size_t i = 0; i < parameters; ++i) {
    if (columns[i].labels.size() > 1) axes.push_back(&columns[i]);
  }
  if (axes.empty()) axes.push_back(columns.data());
  if (axes.size() != 2 || axes[0]->labels.size() * axes[1]->labels.size() > kMostCells) {
    return line_charts(axes.size() == 1 ? axes[0] : nullptr, fields);
  }
  std::string html;
  fields.resize(std::min(fields.size(), kMostCharts));
  for (const Column* field : fields) html += heat_map(*axes[0], *axes[1], *field);
  return html;
}

}  // namespace

std::string report_page(const Plan& plan, const Totals& totals, const std::vector<RowPlace>& rows,
                        const std::vector<std::string>& fields) {
  const RowTable table(plan.parameter_names(), rows);
  std::string body = fmt::format(
      "<h1>Sweep over {}</h1>\n<p><code>{}</code></p>\n<p class=\"note\">{}{}{}: {} jobs, {} failed, {} "
      "stopped.</p>\n",
      output::escape_html(io::join(plan.parameter_names(), ", ")),
      output::escape_html(io::join_shell_words(plan.command)),
      output::escape_html(io::join(plan.parameters, ", ")),
      plan.where.empty() ? "" : output::escape_html(", where " + plan.where),
      plan.keep.empty() ? "" : output::escape_html(", keeping " + plan.keep), totals.jobs, totals.errors,
      totals.stopped);
  if (rows.size() > kMaxChartRows)
    body += "<p class=\"note\">The charts show an even sample of the rows.</p>\n";
  if (!rows.empty())
    body += charts(read_columns(table, plan.parameters.size(), rows), plan.parameters.size(), fields);
  body += "<h2>Rows</h2>\n";
  if (rows.size() > kMaxReportRows)
    body += fmt::format("<p class=\"note\">The first {} of {}.</p>\n", kMaxReportRows, rows.size());
  output::Table shown = table.to_table(rows, kMaxReportRows);
  for (auto& row : shown.rows) {
    for (output::Cell& cell : row) {
      if (cell.text.size() <= kLongestCell) continue;
      const std::u32string letters = io::to_code_points(cell.text);
      if (letters.size() > kLongestCell) cell.text = io::to_utf8(letters.substr(0, kLongestCell)) + "…";
    }
  }
  return output::to_html(
      {.title = "Sweep: " + io::join(plan.command, " "),
       .body = body + "<div class=\"wide\">" + output::html_table(shown) + "</div>\n",
       .style = ".wide { overflow-x: auto; } svg { display: block; margin: 1.2rem 0; }\n"});
}

}  // namespace bullpen::sweep
