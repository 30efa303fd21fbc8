#include "output/charts/chart_frame.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "output/html.hpp"

namespace bullpen::output {
namespace {

constexpr double kLetterWidth = 7.7;
constexpr double kLegendLine = 19;
constexpr std::size_t kLongestLabel = 32;
constexpr std::size_t kLongestTitle = 80;
constexpr std::size_t kMostLegendEntries = 24;

std::string shortened(std::string_view text, std::size_t letters) {
  const std::u32string points = io::to_code_points(io::printable(text));
  return io::to_utf8(points.size() <= letters ? points : points.substr(0, letters - 1) + U'…');
}

std::string text_element(double x, double y, const std::string& text, std::string_view attributes) {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes, escape_html(text));
}

std::string rule(double x1, double y1, double x2, double y2, const char* colour) {
  return fmt::format("<path d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\" stroke=\"{}\"/>\n", x1, y1, x2, y2, colour);
}

std::string axes(const ChartFrame& frame) {
  std::string svg;
  for (const Tick& tick : frame.x.ticks) {
    const double x = frame.x_of(tick.value);
    svg += rule(x, frame.height, x, frame.height + 4, "#7b8794");
    svg += svg_label(x, frame.height + 18, tick.label, "text-anchor=\"middle\"");
  }
  for (const Tick& tick : frame.y.ticks) {
    const double y = frame.y_of(tick.value);
    if (frame.grid) svg += rule(0, y, frame.width, y, "#e4e7eb");
    svg += rule(-4, y, 0, y, "#7b8794") + svg_label(-8, y + 4, tick.label, "text-anchor=\"end\"");
  }
  return svg + rule(0, 0, 0, frame.height, "#7b8794") +
         rule(0, frame.height, frame.width, frame.height, "#7b8794");
}

struct Legend {
  std::string svg;
  double width = 0;
  double height = 0;
};

Legend legend_of(const ChartFrame& frame) {
  Legend legend;
  const auto write = [&](double indent, const std::string& text, std::string_view attributes) {
    legend.svg += svg_label(frame.width + 20 + indent, legend.height + 11, text, attributes);
    legend.width = std::max(legend.width, 20 + indent + label_width(text) * 1.1);
    legend.height += kLegendLine;
  };
  if (!frame.legend_title.empty()) write(0, frame.legend_title, "font-weight=\"600\"");
  const std::size_t shown = std::min(frame.legend.size(), kMostLegendEntries);
  for (std::size_t i = 0; i < shown; ++i) {
    legend.svg += svg_box(frame.width + 20, legend.height, 13, 13, frame.legend[i].colour);
    write(19, frame.legend[i].name, "");
  }
  if (shown < frame.legend.size()) write(0, fmt::format("and {} more", frame.legend.size() - shown), "");
  return legend;
}

}  // namespace

Colour series_colour(std::size_t index) {
  constexpr std::array<Colour, 12> kColours = {0x0072B2, 0xE69F00, 0x009E73, 0xD55E00, 0xCC79A7, 0x56B4E9,
                                               0x4D4D4D, 0xD9C82B, 0x6A3D9A, 0x8C510A, 0xA6D854, 0xB3B3B3};
  return kColours[index % kColours.size()];
}

std::string css_colour(Colour colour) { return fmt::format("#{:06x}", colour); }

double label_width(std::string_view text) {
  return kLetterWidth * static_cast<double>(io::display_width(shortened(text, kLongestLabel)));
}

std::size_t labels_that_fit(const std::vector<std::string>& labels, double width) {
  const auto shorter = [](const std::string& a, const std::string& b) { return a.size() < b.size(); };
  const auto longest = std::max_element(labels.begin(), labels.end(), shorter);
  return static_cast<std::size_t>(width / (10 + (longest == labels.end() ? 0 : label_width(*longest))));
}

std::string svg_label(double x, double y, std::string_view text, std::string_view attributes) {
  return text_element(x, y, shortened(text, kLongestLabel), attributes);
}

std::string svg_box(double x, double y, double width, double height, Colour fill, std::string_view hint) {
  return fmt::format("<rect x=\"{:.2f}\" y=\"{:.2f}\" width=\"{:.2f}\" height=\"{:.2f}\" fill=\"{}\"{}\n", x,
                     y, width, height, css_colour(fill),
                     hint.empty() ? "/>" : "><title>" + escape_html(hint) + "</title></rect>");
}

std::string ChartFrame::cover(const IndexedImage& image) const {
  return fmt::format(
      "<image width=\"{:.1f}\" height=\"{:.1f}\" preserveAspectRatio=\"none\" "
      "image-rendering=\"optimizeSpeed\" "
      "style=\"image-rendering:pixelated\" href=\"{}\"/>\n",
      width, height, to_data_url(image));
}

std::string ChartFrame::draw(const std::string& plot) const {
  double left = 0;
  for (const Tick& tick : y.ticks) left = std::max(left, label_width(tick.label));
  left += 40;
  if (!x.ticks.empty()) left = std::max(left, label_width(x.ticks[0].label) / 2 - x_of(x.ticks[0].value));
  const double top = title.empty() ? 14 : 38;
  const Legend key = legend_of(*this);
  const double overhang = x.ticks.empty() ? 0 : label_width(x.ticks.back().label) / 2;
  const std::string heading = shortened(title, kLongestTitle);
  const double heading_width = 9.0 * static_cast<double>(io::display_width(heading));
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" aria-label=\"{0}\" width=\"{1:.0f}\" "
      "height=\"{2:.0f}\" viewBox=\"0 0 {1:.0f} {2:.0f}\" font-family=\"system-ui, sans-serif\" "
      "font-size=\"12\" "
      "fill=\"#1f2933\">\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
      "<g transform=\"translate({3:.0f} {4:.0f})\">\n{5}{6}{7}{8}{9}{10}</g>\n</svg>\n",
      escape_html(title), left + std::max(width + std::max(key.width, overhang), heading_width) + 12,
      top + std::max(height + 50, key.height), left, top,
      text_element(0, -16, heading, "font-size=\"14\" font-weight=\"600\""), axes(*this), plot, key.svg,
      text_element(width / 2, height + 40, shortened(x_title, kLongestTitle), "text-anchor=\"middle\""),
      text_element(-height / 2, 16 - left, shortened(y_title, kLongestTitle),
                   "text-anchor=\"middle\" transform=\"rotate(-90)\""));
}

}  // namespace bullpen::output
