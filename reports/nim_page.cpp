#include "reports/nim_page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "output/charts/chart.hpp"
#include "output/html.hpp"

namespace bullpen::reports {
namespace {

using piles::nim::Heap;
using piles::nim::NimValues;

constexpr std::size_t kMostTabulated = 1000;
constexpr std::size_t kNumbersARow = 10;

// A long run has far more heaps than a plot has pixels, so each stretch gives each of its values once.
output::Series points_of(const NimValues& known, std::string name, Heap first, Heap end, Heap stretch) {
  output::Series series{.name = std::move(name), .joined = false};
  std::vector<Heap> last_stretch;
  for (Heap heap = first; heap < end; ++heap) {
    const std::size_t value = known.at(heap);
    if (value >= last_stretch.size()) last_stretch.resize(2 * value + 1, -1);
    if (std::exchange(last_stretch[value], heap / stretch) == heap / stretch) continue;
    series.points.push_back({static_cast<double>(heap), static_cast<double>(value)});
  }
  return series;
}

std::string values_chart(const NimValues& known) {
  const Heap heaps = std::ssize(known.values);
  const Heap stretch = heaps / 1280 + 1;
  output::XyChart chart{"Nim values", {"heap"}, {"nim value"}};
  if (!known.period) {
    chart.series = {points_of(known, "", 0, heaps, stretch)};
    return output::html_figure(chart);
  }
  const Heap start = known.period->preperiod;
  const Heap again = start + known.period->length;
  if (start > 0) chart.series.push_back(points_of(known, "preperiod", 0, start, stretch));
  chart.series.push_back(points_of(known, "first period", start, again, stretch));
  chart.series.push_back(
      points_of(known, "later periods", again, std::max(heaps, again + 2 * known.period->length), stretch));
  return output::html_figure(chart);
}

// The exact numbers behind a chart, which are those of 0, 1, 2...
template <class Numbers>
std::string numbers_table(const std::string& name, const Numbers& numbers) {
  output::Table table{{name}};
  for (std::size_t i = 0; i < kNumbersARow; ++i) table.columns.push_back(fmt::format("+{}", i));
  for (std::size_t i = 0; i < std::min(numbers.size(), kMostTabulated); ++i) {
    if (i % kNumbersARow == 0) table.rows.push_back({i});
    table.rows.back().emplace_back(static_cast<std::int64_t>(numbers[i]));
  }
  if (numbers.size() <= kMostTabulated) return output::html_table(table);
  return output::html_note(
             fmt::format("The table has the first {} of {}; --values FILE writes every heap's value.",
                         kMostTabulated, numbers.size())) +
         output::html_table(table);
}

std::string frequencies(const NimValues& known) {
  std::vector<double> counts;
  for (std::size_t heap = 0; heap < known.values.size(); ++heap) {
    const std::size_t value = known.values[heap];
    if (value >= counts.size()) counts.resize(value + 1);
    ++counts[value];
  }
  output::BarChart chart{fmt::format("Values among the first {} heaps", known.values.size()), "nim value",
                         "heaps"};
  for (std::size_t value = 0; value < counts.size(); ++value)
    chart.categories.push_back(std::to_string(value));
  chart.series = {{"", counts}};
  return output::html_figure(chart) + numbers_table("nim value", counts);
}

std::string summary_html(const output::Table& summary) {
  output::Table table{{"field", "value"}};
  for (std::size_t i = 0; i < summary.columns.size(); ++i) {
    if (!summary.rows[0][i].text.empty()) table.rows.push_back({summary.columns[i], summary.rows[0][i].text});
  }
  return output::html_table(table);
}

}  // namespace

std::string nim_page(const output::Record& rules, const std::string& rules_html, const NimTask& task,
                     const output::Table& summary, const NimValues& known, const output::PageOrigin& origin) {
  std::string asked = fmt::format(
      "Asked for: the nim values of the heaps up to {}, unless a period is proved first.", task.last_heap);
  if (!task.sum.empty())
    asked += fmt::format(" The sum is the heaps {} played together: a move is made in one of them.",
                         fmt::join(task.sum, ", "));
  const output::Field& game = rules.fields().front();
  return output::to_html(
      {.title = fmt::format("{} values: {} {}", rules.find("misere") != nullptr ? "Misère nim" : "Nim",
                            game.name, output::Cell(game.value).text),
       .body = rules_html + output::html_paragraph(asked) + summary_html(summary) + "<h2>The values</h2>\n" +
               values_chart(known) + numbers_table("heap", known.values) +
               "<h2>How many heaps have each value</h2>\n" + frequencies(known),
       .origin = origin});
}

}  // namespace bullpen::reports
