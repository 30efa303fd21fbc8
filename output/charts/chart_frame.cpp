#include "output/charts/chart_frame.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "output/charts/chart.hpp"
#include "output/html.hpp"

namespace bullpen::output {
namespace {

constexpr double kLetterWidth = 7.7;
constexpr double kTitleLetterWidth = 9.6;
constexpr double kLine = 18;
constexpr double kRightMargin = 10;
constexpr double kYTitleRoom = 30;
constexpr std::size_t kLongestLabel = 32;
constexpr std::size_t kMostLegendEntries = 24;

std::string shortened(std::string_view text, std::size_t letters) {
  const std::u32string points = io::to_code_points(io::printable(text));
  return io::to_utf8(points.size() <= letters ? points : points.substr(0, letters - 1) + U'…');
}

// Cut to about this many pixels.
std::string fitted(std::string_view text, double width) {
  return shortened(text, static_cast<std::size_t>(std::max(width / kLetterWidth + 0.01, 2.0)));
}

// Breaks at a space or a dot where it can.
std::vector<std::string> wrapped(std::string_view text, std::size_t letters) {
  std::vector<std::string> lines;
  for (std::u32string rest = io::to_code_points(io::printable(text)); !rest.empty();) {
    const std::size_t gap = rest.size() > letters ? rest.find_last_of(U" .", letters - 1) : std::string::npos;
    const std::size_t length = gap == std::string::npos ? letters : gap + 1;
    lines.push_back(io::to_utf8(rest.substr(0, length)));
    rest.erase(0, length);
  }
  return lines;
}

double widest_label(const Scale& scale) {
  double widest = 0;
  for (const Tick& tick : scale.ticks) widest = std::max(widest, label_width(tick.label));
  return widest;
}

std::string text_element(double x, double y, const std::string& text, std::string_view attributes) {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes, escape_html(text));
}

std::string rule(double x1, double y1, double x2, double y2, const char* colour) {
  return fmt::format("<path d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\" stroke=\"{}\"/>\n", x1, y1, x2, y2, colour);
}

std::string y_axis(const ChartFrame& frame) {
  std::string svg;
  for (const Tick& tick : frame.y.ticks) {
    const double y = frame.y_of(tick.value);
    if (frame.grid) svg += rule(0, y, frame.width, y, "#e4e7eb");
    svg += rule(-4, y, 0, y, "#7b8794") +
           text_element(-8, y + 4, fitted(tick.label, frame.left - kYTitleRoom), "text-anchor=\"end\"");
  }
  return svg + rule(0, 0, 0, frame.height, "#7b8794") +
         text_element(-frame.height / 2, 13 - frame.left, fitted(frame.titles.y, frame.height + 40),
                      "text-anchor=\"middle\" transform=\"rotate(-90)\"");
}

// This and the legend are drawn below `bottom`, and move it down.
std::string x_axis(const ChartFrame& frame, double& bottom) {
  const std::vector<Tick>& ticks = frame.x.ticks;
  double apart = frame.width;
  for (std::size_t i = 1; i < ticks.size(); ++i)
    apart = std::min(apart, frame.x_of(ticks[i].value) - frame.x_of(ticks[i - 1].value));
  const double widest = widest_label(frame.x);
  const bool is_upright = frame.x.is_named && widest + 8 > apart;
  const double needed = std::max(1.0, (is_upright ? 13 : widest + 8) / apart);
  const auto stride = static_cast<std::size_t>(round_step(needed));
  std::string svg = rule(0, bottom, frame.width, bottom, "#7b8794");
  for (std::size_t i = 0; i < ticks.size(); ++i) {
    const double x = frame.x_of(ticks[i].value);
    const bool is_labelled = i % stride == 0;
    svg += rule(x, bottom, x, bottom + (is_labelled ? 6 : 3), "#7b8794");
    if (!is_labelled) continue;
    const double half = label_width(ticks[i].label) / 2;
    const double inside = std::min(std::max(x, half - frame.left), frame.chart_width - frame.left - half);
    svg += is_upright ? svg_label(-bottom - 9, x + 4, ticks[i].label,
                                  "text-anchor=\"end\" transform=\"rotate(-90)\"")
                      : svg_label(inside, bottom + 19, ticks[i].label, "text-anchor=\"middle\"");
  }
  bottom += (is_upright ? widest + 4 : 20) + kLine;
  return svg +
         text_element(frame.width / 2, bottom, fitted(frame.titles.x, frame.width), "text-anchor=\"middle\"");
}

// The entries flow like words, in as many lines as they need.
std::string legend_of(const ChartFrame& frame, double& bottom) {
  std::string svg;
  double x = frame.chart_width;
  const auto place = [&](double width) {
    if (x + width > frame.chart_width) {
      x = 0;
      bottom += kLine + 2;
    }
    return std::exchange(x, x + width + 12) - frame.left;
  };
  const auto write = [&](const std::string& text, std::string_view attributes) {
    const double start = place(label_width(text) * 1.1);
    svg += svg_label(start, bottom, text, attributes);
  };
  if (!frame.legend_title.empty() && !frame.legend.empty()) write(frame.legend_title, "font-weight=\"600\"");
  const std::size_t shown = std::min(frame.legend.size(), kMostLegendEntries);
  for (std::size_t i = 0; i < shown; ++i) {
    const double start = place(18 + label_width(frame.legend[i].name));
    svg += svg_box(start, bottom - 11, 13, 13, frame.legend[i].colour);
    svg += svg_label(start + 18, bottom, frame.legend[i].name);
  }
  if (shown < frame.legend.size()) write(fmt::format("and {} more", frame.legend.size() - shown), "");
  return svg;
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

std::string svg_label(double x, double y, std::string_view text, std::string_view attributes) {
  return text_element(x, y, shortened(text, kLongestLabel), attributes);
}

std::string svg_box(double x, double y, double width, double height, Colour fill, std::string_view hint) {
  return fmt::format("<rect x=\"{:.2f}\" y=\"{:.2f}\" width=\"{:.2f}\" height=\"{:.2f}\" fill=\"{}\"{}\n", x,
                     y, width, height, css_colour(fill),
                     hint.empty() ? "/>" : "><title>" + escape_html(hint) + "</title></rect>");
}

ChartFrame::ChartFrame(ChartTitles chart_titles, Scale y_scale, double whole_width)
    : titles(std::move(chart_titles)),
      y(std::move(y_scale)),
      chart_width(whole_width),
      left(std::ceil(kYTitleRoom + std::min(widest_label(y), chart_width / 3))),
      width(chart_width - left - kRightMargin),
      height(std::min(width, 340.0)) {}

// The browser is left to smooth it: where it shrinks a picture by skipping pixels, lone ones vanish.
std::string ChartFrame::cover(const IndexedImage& image) const {
  return fmt::format("<image width=\"{:.1f}\" height=\"{:.1f}\" preserveAspectRatio=\"none\" href=\"{}\"/>\n",
                     width, height, to_data_url(image));
}

std::string ChartFrame::draw(const std::string& plot) const {
  std::string heading;
  double top = 0;
  for (const std::string& line :
       wrapped(titles.chart, static_cast<std::size_t>(chart_width / kTitleLetterWidth)))
    heading += text_element(0, (top += kLine) - 4, line, "font-size=\"14\" font-weight=\"600\"");
  top += 14;
  double bottom = height;
  std::string below = x_axis(*this, bottom);
  below += legend_of(*this, bottom);
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" aria-label=\"{0}\" width=\"{1:.0f}\" "
      "height=\"{2:.0f}\" viewBox=\"0 0 {1:.0f} {2:.0f}\" font-family=\"system-ui, sans-serif\" "
      "font-size=\"12\" fill=\"#1f2933\">\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{3}"
      "<g transform=\"translate({4:.0f} {5:.0f})\">\n{6}{7}{8}</g>\n</svg>\n",
      escape_html(titles.chart), chart_width, top + bottom + 8, heading, left, top, y_axis(*this), plot,
      below);
}

std::string stacked(const std::vector<std::string>& charts) {
  if (charts.size() == 1) return charts.front();
  constexpr std::string_view kHeight = " height=\"";
  std::string inside;
  int height = 0;
  for (const std::string& chart : charts) {
    inside += fmt::format("<g transform=\"translate(0 {})\">\n{}</g>\n", height, chart);
    height += std::stoi(chart.substr(chart.find(kHeight, chart.find("\" width=")) + kHeight.size()));
  }
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0:.0f}\" height=\"{1}\" viewBox=\"0 0 {0:.0f} "
      "{1}\">\n{2}</svg>\n",
      kRoomyChart, height, inside);
}

}  // namespace bullpen::output
