#include "commands/piles/nim_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "io/atomic_file.hpp"
#include "output/charts/chart.hpp"
#include "output/html.hpp"

namespace bullpen::commands {
namespace {

using piles::nim::Heap;
using piles::nim::NimValues;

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
    return output::to_svg(chart);
  }
  const Heap start = known.period->preperiod;
  const Heap again = start + known.period->length;
  if (start > 0) chart.series.push_back(points_of(known, "preperiod", 0, start, stretch));
  chart.series.push_back(points_of(known, "first period", start, again, stretch));
  chart.series.push_back(
      points_of(known, "later periods", again, std::max(heaps, again + 2 * known.period->length), stretch));
  return output::to_svg(chart);
}

std::string frequency_chart(const NimValues& known) {
  std::vector<double> counts;
  for (const std::size_t value : known.values) {
    if (value >= counts.size()) counts.resize(value + 1);
    ++counts[value];
  }
  output::BarChart chart{fmt::format("Values among the first {} heaps", known.values.size()), "nim value",
                         "heaps"};
  for (std::size_t value = 0; value < counts.size(); ++value)
    chart.categories.push_back(std::to_string(value));
  chart.series = {{"", std::move(counts)}};
  return output::to_svg(chart);
}

}  // namespace

void write_b_file(const std::string& path, const NimValues& known, Heap heaps, const RunControl& control) {
  io::AtomicFile file(path);
  for (Heap heap = 0; heap < heaps; ++heap) {
    // What was computed is always saved; only its extension by the period gives way to a stop.
    if (heap >= std::ssize(known.values) && heap % 65536 == 0) control.throw_if_stopped();
    char line[48];
    char* end = std::to_chars(line, line + 20, heap).ptr;
    *end++ = ' ';
    end = std::to_chars(end, end + 20, known.at(heap)).ptr;
    *end++ = '\n';
    file.write({line, end});
  }
  file.commit();
}

std::string nim_report(const output::Record& rules, const output::Table& summary, const NimValues& known) {
  const output::Field& game = rules.fields().front();
  const std::string title = fmt::format("Nim values: {} {}", game.name, output::Cell(game.value).text);
  return output::to_html(
      {.title = title,
       .body = fmt::format("<h1>{}</h1>\n{}{}{}", output::escape_html(title), output::html_table(summary),
                           values_chart(known), frequency_chart(known))});
}

}  // namespace bullpen::commands
