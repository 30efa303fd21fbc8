#include "sweep/report/charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <random>
#include <set>
#include <span>

#include "io/strings.hpp"
#include "output/html.hpp"
#include "runtime/errors.hpp"

namespace bullpen::sweep {
namespace {

constexpr std::size_t kMaxChartRows = 1'000'000;
constexpr std::size_t kMostCharts = 12;
constexpr std::size_t kMostCategories = 12;
constexpr std::size_t kMostCells = 4'000'000;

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
    return std::ranges::all_of(labels,
                               [](const std::string& label) { return io::parse_integer(label).has_value(); });
  }

  // --where and --keep can make a parameter's values first appear out of order.
  void sort_integer_labels() {
    if (!has_integer_labels()) return;
    const std::vector<std::string> old = labels;
    std::ranges::sort(
        labels, [](const auto& a, const auto& b) { return *io::parse_integer(a) < *io::parse_integer(b); });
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
  std::minstd_rand random;  // an even sample could fall in step with a period, and miss all but one value
  for (std::size_t first = 0; first < rows.size(); first += stride) {
    const std::size_t row = first + random() % std::min(stride, rows.size() - first);
    const std::vector<output::Value> values = table.values(rows[row].read());
    for (std::size_t i = 0; i < columns.size(); ++i)
      columns[i].add(i <= parameters || rows[row].status == Status::ok ? values[i] : output::Value());
  }
  for (std::size_t i = 0; i < parameters; ++i) columns[i].sort_integer_labels();
  return columns;
}

std::vector<const Column*> named_fields(std::span<const Column> results,
                                        const std::vector<std::string>& names, bool may_lack,
                                        std::string& notes) {
  std::vector<const Column*> chosen;
  std::vector<std::string> drawable;
  for (const Column& column : results) {
    if (column.is_drawable()) drawable.push_back(column.name);
  }
  for (const std::string& name : names) {
    const auto column = std::ranges::find_if(results, [&](const Column& c) { return c.name == name; });
    if (column != results.end() && column->is_drawable()) {
      chosen.push_back(&*column);
    } else if (may_lack) {
      notes += output::html_note(
          fmt::format("There is no chart of {}: no finished job has a value to draw.", name));
    } else {
      throw InputError("--plot: there is no field {} to draw; choose from {}", io::in_quotes(name),
                       io::join(drawable, ", "));
    }
  }
  return chosen;
}

// Fields such as strategies.knuth.total and strategies.entropy.total share a line chart, strategies.total.
std::string shared_title(const Column& field) {
  const std::size_t first_dot = field.name.find('.');
  const std::size_t last_dot = field.name.rfind('.');
  return first_dot != last_dot && field.has_numbers
             ? field.name.substr(0, first_dot) + field.name.substr(last_dot)
             : field.name;
}

// A constant field stays if it shares its chart with one that varies, for the two are there to be compared.
std::vector<const Column*> varying_fields(std::span<const Column> results) {
  results = results.first(results.size() - 2);
  std::set<std::string> varying;
  for (const Column& column : results) {
    if (column.is_drawable() && column.varies()) varying.insert(shared_title(column));
  }
  std::vector<const Column*> chosen;
  for (const Column& column : results) {
    if (column.is_drawable() &&
        (varying.empty() ? column.has_numbers : varying.contains(shared_title(column))))
      chosen.push_back(&column);
  }
  return chosen;
}

// Drops the fields past the last chart, and returns a note that names them.
std::string keep_first_charts(std::vector<const Column*>& fields, bool are_maps) {
  std::set<std::string> titles;
  std::vector<std::string> left_out;
  std::erase_if(fields, [&](const Column* field) {
    const std::string title = are_maps ? field->name : shared_title(*field);
    if (titles.size() < kMostCharts) titles.insert(title);
    if (!titles.contains(title)) left_out.push_back(field->name);
    return !titles.contains(title);
  });
  if (left_out.empty()) return "";
  return output::html_note(fmt::format("Only {} charts are drawn. Left out, unless --plot names them: {}.",
                                       kMostCharts, io::join(left_out, ", ")));
}

std::vector<output::HeatMap> heat_maps(const Column& x, const Column& y,
                                       const std::vector<const Column*>& fields) {
  std::vector<output::HeatMap> maps;
  for (const Column* field : fields) {
    std::vector<output::LegendEntry> categories;
    for (const std::string& label : field->labels)
      categories.push_back({label, output::series_colour(categories.size())});
    maps.push_back(
        {field->name, "", {{x.name, x.labels}, {y.name, y.labels}}, categories, field->name + ": not drawn"});
    for (std::size_t i = 0; i < field->values.size(); ++i) {
      if (std::isnan(x.values[i] + y.values[i])) continue;  // a parameter whose value is the empty text
      maps.back().cells.set(std::llround(x.values[i]), std::llround(y.values[i]), field->values[i]);
    }
  }
  return maps;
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
  std::ranges::sort(series.points, [](auto a, auto b) { return a.x < b.x; });
  return series;
}

std::vector<output::XyChart> line_charts(const Column* x, const std::vector<const Column*>& fields) {
  std::vector<output::XyChart> charts;
  std::map<std::string, std::size_t> colours;  // a name has one colour in all the charts
  for (const Column* field : fields) {
    const std::string title = shared_title(*field);
    auto chart = std::ranges::find_if(charts, [&](const auto& other) { return other.title == title; });
    if (chart == charts.end()) {
      output::Axis axis{x != nullptr ? x->name : "row"};
      if (x != nullptr && !x->has_integer_labels()) axis.categories = x->labels;
      chart = charts.insert(chart, {title, axis, {.title = title, .categories = field->labels}});
    }
    const std::size_t name_start = field->name.find('.') + 1;
    const std::string name =
        title == field->name ? "" : field->name.substr(name_start, field->name.rfind('.') - name_start);
    chart->series.push_back(series_of(x, *field, name));
    if (!name.empty()) chart->series.back().colour = colours.emplace(name, colours.size()).first->second;
  }
  return charts;
}

}  // namespace

Charts make_charts(const RowTable& table, std::size_t parameters, const std::vector<RowPlace>& rows,
                   const std::vector<std::string>& names, bool may_lack) {
  const std::vector<Column> columns = read_columns(table, parameters, rows);
  std::vector<const Column*> axes;
  for (std::size_t i = 0; i < parameters; ++i) {
    if (columns[i].labels.size() > 1) axes.push_back(&columns[i]);
  }
  if (axes.empty()) axes.push_back(columns.data());
  const bool are_maps = axes.size() == 2 && axes[0]->labels.size() * axes[1]->labels.size() <= kMostCells;
  const auto results = std::span(columns).subspan(parameters);
  std::string notes;
  std::vector<const Column*> fields =
      names.empty() ? varying_fields(results) : named_fields(results, names, may_lack, notes);
  if (names.empty()) notes = keep_first_charts(fields, are_maps);
  if (rows.size() > kMaxChartRows)
    notes += output::html_note("The charts show a random sample of the rows, which may miss rare values.");
  if (are_maps) return {.notes = notes, .maps = heat_maps(*axes[0], *axes[1], fields)};
  return {.notes = notes, .lines = line_charts(axes.size() == 1 ? axes[0] : nullptr, fields)};
}

}  // namespace bullpen::sweep
