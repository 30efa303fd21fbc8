#include "output/charts/chart_scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/strings.hpp"

namespace bullpen::output {
namespace {

constexpr double kMostSteps = 8;

// Places 0, 1, 2... get a tick at every so many.
std::int64_t tick_stride(double count, std::size_t most_ticks) {
  return std::llround(
      round_step(std::max(1.0, count / static_cast<double>(std::max<std::size_t>(most_ticks, 1)))));
}

std::vector<Tick> even_ticks(double low, double high, bool whole) {
  const double step = std::max(round_step((high - low) / kMostSteps), whole ? 1.0 : 0.0);
  std::vector<Tick> ticks;
  for (int i = 0; i <= kMostSteps; ++i) {
    const double value = (std::ceil(low / step) + i) * step;
    if (value <= high + step * 1e-9) ticks.push_back({value, number_label(value)});
  }
  return ticks;
}

std::vector<Tick> decade_ticks(double low, double high) {
  const double decades = std::log10(high) - std::log10(low);
  const int stride = static_cast<int>(decades / kMostSteps) + 1;
  std::vector<Tick> ticks;
  for (auto power = static_cast<int>(std::floor(std::log10(low))); power <= std::log10(high);
       power += stride) {
    for (const double digit : {1.0, 2.0, 5.0}) {
      const double value = digit * std::pow(10, power);
      if (value < low || value > high || (digit > 1 && decades > 3)) continue;
      ticks.push_back({value, number_label(value)});
    }
  }
  return ticks.size() >= 2 ? ticks : even_ticks(low, high, false);
}

}  // namespace

double round_step(double step) {
  const double power = std::pow(10, std::floor(std::log10(step)));
  for (const double digit : {1.0, 2.0, 5.0}) {
    if (digit * power >= step) return digit * power;
  }
  return 10 * power;
}

double Scale::fraction(double value) const {
  if (logarithmic) return (std::log(value) - std::log(low)) / (std::log(high) - std::log(low));
  return (value - low) / (high - low);
}

void Extent::add(double value) {
  if (!std::isfinite(value)) return;
  low = empty ? value : std::min(low, value);
  high = empty ? value : std::max(high, value);
  empty = false;
  whole = whole && value == std::floor(value);
}

Scale numeric_scale(const Extent& extent, bool logarithmic, double margin) {
  Scale scale{extent.low, extent.high, logarithmic && extent.low > 0};
  if (scale.logarithmic) {
    const double factor = std::max(std::pow(scale.high / scale.low, margin), 1.1);
    scale.low /= factor;
    scale.high *= factor;
    scale.ticks = decade_ticks(scale.low, scale.high);
    return scale;
  }
  const double size = std::abs(scale.high);
  const bool flat = scale.high - scale.low <= size * 1e-12;
  const double room =
      flat ? std::max(size / 10, extent.whole ? 1.0 : 0.0) : (scale.high - scale.low) * margin;
  scale.low -= room;
  scale.high += room;
  scale.ticks = even_ticks(scale.low, scale.high, extent.whole);
  return scale;
}

Scale category_scale(const std::vector<std::string>& names, std::size_t most_ticks) {
  const auto count = static_cast<double>(std::max<std::size_t>(names.size(), 1));
  Scale scale{-0.5, count - 0.5};
  scale.is_named = !std::all_of(names.begin(), names.end(), io::parse_integer);
  const auto stride = static_cast<std::size_t>(tick_stride(count, most_ticks));
  // Names that are numbers read best from a round one.
  std::size_t first = 0;
  for (std::size_t i = std::min(stride, names.size()); i-- > 0;) {
    const auto number = io::parse_integer(names[i]);
    if (number && *number % static_cast<std::int64_t>(stride) == 0) first = i;
  }
  for (std::size_t i = first; i < names.size(); i += stride)
    scale.ticks.push_back({static_cast<double>(i), names[i]});
  return scale;
}

Scale counting_scale(std::int64_t first, std::int64_t count, std::size_t most_ticks) {
  Scale scale{-0.5, static_cast<double>(count) - 0.5};
  const std::int64_t stride = tick_stride(static_cast<double>(count), most_ticks);
  for (std::int64_t place = (stride - first % stride) % stride; place < count; place += stride)
    scale.ticks.push_back({static_cast<double>(place), std::to_string(first + place)});
  return scale;
}

std::string number_label(double value) {
  if (value == 0) return "0";
  return value == std::floor(value) && std::abs(value) < 1e12 ? fmt::format("{:.0f}", value)
                                                              : fmt::format("{:.9g}", value);
}

}  // namespace bullpen::output
