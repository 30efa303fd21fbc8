#include "reports/nim_page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "output/charts/chart.hpp"
#include "output/html.hpp"
#include "piles/solution.hpp"
#include "piles/wording/phrases.hpp"

namespace bullpen::reports {
namespace {

using piles::nim::Heap;
using piles::nim::NimValues;
using piles::nim::number_of;
using piles::nim::ValueKind;

constexpr std::size_t kMostTabulated = 1000;
constexpr std::size_t kNumbersARow = 10;

// By ValueKind.
constexpr const char* kValueNames[] = {"nim value", "outcome class", "score"};
constexpr const char* kValuesNames[] = {"nim values", "outcome classes", "scores"};

output::Cell cell_of(ValueKind kind, std::int32_t value) {
  return kind == ValueKind::outcome_class ? output::Cell(piles::kClassNames[value]) : output::Cell(value);
}

// A long run has far more heaps than a plot has pixels, so each stretch gives each of its values once.
output::Series points_of(const NimValues& known, std::string name, Heap first, Heap end, Heap stretch) {
  output::Series series{.name = std::move(name), .joined = false};
  std::unordered_map<std::int32_t, Heap> stretches_seen;
  for (Heap heap = first; heap < end; ++heap) {
    const std::int32_t value = number_of(known.at(heap));
    if (std::exchange(stretches_seen[value], heap / stretch + 1) > heap / stretch) continue;
    series.points.push_back({static_cast<double>(heap), static_cast<double>(value)});
  }
  return series;
}

std::string values_chart(const NimValues& known) {
  const Heap heaps = std::ssize(known.values);
  const Heap stretch = heaps / 1280 + 1;
  output::XyChart chart{piles::capitalized(kValuesNames[static_cast<int>(known.kind)]),
                        {"heap"},
                        {known.kind == ValueKind::outcome_class ? "0: P, 1: L, 2: R, 3: N"
                                                                : kValueNames[static_cast<int>(known.kind)]}};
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

// The exact values behind a chart, which are those of 0, 1, 2...
template <class CellAt>
std::string numbers_table(const std::string& name, std::size_t count, CellAt cell_at) {
  output::Table table{{name}};
  for (std::size_t i = 0; i < kNumbersARow; ++i) table.columns.push_back(fmt::format("+{}", i));
  for (std::size_t i = 0; i < std::min(count, kMostTabulated); ++i) {
    const auto number = static_cast<std::int32_t>(i);
    if (i % kNumbersARow == 0) table.rows.push_back({number});
    table.rows.back().push_back(cell_at(number));
  }
  if (count <= kMostTabulated) return output::html_table(table);
  return output::html_note(
             fmt::format("The table has the first {} of {}; --values FILE writes every heap's value.",
                         kMostTabulated, count)) +
         output::html_table(table);
}

std::string frequencies(const NimValues& known) {
  const std::string name = kValueNames[static_cast<int>(known.kind)];
  std::unordered_map<std::int32_t, std::int64_t> counts;
  for (std::size_t heap = 0; heap < known.values.size(); ++heap) ++counts[number_of(known.values[heap])];
  output::BarChart chart{fmt::format("Values among the first {} heaps", known.values.size()), name, "heaps"};
  chart.series.emplace_back();
  output::Table table{{name, "heaps"}};
  for (const auto& [value, count] : std::map(counts.begin(), counts.end())) {
    chart.categories.push_back(cell_of(known.kind, value).text);
    chart.series[0].values.push_back(static_cast<double>(count));
    if (table.rows.size() < kMostTabulated) table.rows.push_back({cell_of(known.kind, value), count});
  }
  // Nim values leave few gaps, so they fit ten to a row.
  const std::size_t end = counts.empty() ? 0 : std::ranges::max_element(counts)->first + 1;
  return output::html_figure(chart) +
         (known.kind != ValueKind::nim_value
              ? output::html_table(table)
              : numbers_table(name, end, [&](std::int32_t value) { return output::Cell(counts[value]); }));
}

std::string summary_html(const output::Table& summary) {
  output::Table table{{"field", "value"}};
  for (std::size_t i = 0; i < summary.columns.size(); ++i) {
    if (!summary.rows[0][i].text.empty()) table.rows.push_back({summary.columns[i], summary.rows[0][i].text});
  }
  return output::html_table(table);
}

}  // namespace

output::Cell value_cell(const NimValues& known, Heap heap) {
  return cell_of(known.kind, number_of(known.at(heap)));
}

std::string nim_page(const output::Record& rules, const std::string& rules_html, const NimTask& task,
                     const output::Table& summary, const NimValues& known, const output::PageOrigin& origin) {
  const std::string values = kValuesNames[static_cast<int>(known.kind)];
  std::string asked = fmt::format("Asked for: the {} of the heaps up to {}, unless a period is proved first.",
                                  values, task.last_heap);
  if (!task.sum.empty())
    asked += fmt::format(" The sum is the heaps {} played together: a move is made in one of them.",
                         fmt::join(task.sum, ", "));
  const output::Field& game = rules.fields().front();
  return output::to_html(
      {.title = piles::capitalized(fmt::format(
           "{}{}: {} {}{}", rules.find("misere") != nullptr ? "misère " : "", values, game.name,
           output::Cell(game.value).text, game.name == "left" ? ", right " + rules.at("right").text() : "")),
       .body =
           rules_html + output::html_paragraph(asked) + summary_html(summary) + "<h2>The values</h2>\n" +
           values_chart(known) +
           numbers_table("heap", known.values.size(), [&](Heap heap) { return value_cell(known, heap); }) +
           "<h2>How many heaps have each value</h2>\n" + frequencies(known),
       .origin = origin});
}

}  // namespace bullpen::reports
