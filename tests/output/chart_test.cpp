#include "output/charts/chart.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "output/charts/heat_map.hpp"

namespace bullpen::output {
namespace {

using ::testing::DoubleEq;
using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::Not;

std::vector<std::string> tick_labels(double low, double high, bool logarithmic = false) {
  Extent extent;
  extent.add(low);
  extent.add(high);
  std::vector<std::string> labels;
  for (const Tick& tick : numeric_scale(extent, logarithmic, 0).ticks) labels.push_back(tick.label);
  return labels;
}

HeatMap with_first_cell(HeatMap map, double value) {
  map.cells.set(0, 0, value);
  return map;
}

TEST(Chart, TicksAreRoundNumbers) {
  EXPECT_THAT(tick_labels(3, 97), ElementsAre("20", "40", "60", "80"));
  EXPECT_THAT(tick_labels(0, 2), ElementsAre("0", "1", "2"));
  EXPECT_THAT(tick_labels(0.05, 0.32), ElementsAre("0.05", "0.1", "0.15", "0.2", "0.25", "0.3"));
  EXPECT_THAT(tick_labels(5, 5), ElementsAre("4", "5", "6"));
  EXPECT_THAT(tick_labels(0.001, 10, true), ElementsAre("0.001", "0.01", "0.1", "1", "10"));
}

TEST(Chart, EveryLabelIsEscaped) {
  const std::string text = "<b>\"&";
  for (const std::string& svg :
       {to_svg(XyChart{text, {text, false, {text}}, {text}, {{text, {{0, 1}}, false, {text}}}}),
        to_svg(BarChart{text, text, text, {text}, {{text, {1}}}}),
        to_svg(with_first_cell({text, text, {{text, {text}}, {text, {text}}}, {{text, 0}}}, 0))}) {
    EXPECT_THAT(svg, Not(HasSubstr("<b>")));
    EXPECT_THAT(svg, HasSubstr("&lt;b&gt;&quot;&amp;"));
  }
}

TEST(Chart, EmptyAndFlatDataGiveFiniteCoordinates) {
  for (const std::string& svg :
       {to_svg(XyChart{}), to_svg(BarChart{}), to_svg(HeatMap{}),
        to_svg(XyChart{.x = {.logarithmic = true}, .series = {{"", {{0, 1}, {2, NAN}, {3, 0.5}}}}}),
        to_svg(BarChart{.categories = {"a"}, .series = {{"", {0}}}}),
        to_svg(with_first_cell({.axes = {{"x", {"a", "b"}}}}, 7))}) {
    EXPECT_THAT(svg, Not(HasSubstr("nan")));
    EXPECT_THAT(svg, Not(HasSubstr("inf")));
  }
}

TEST(Chart, AThinnedLineKeepsItsSpike) {
  Series series;
  for (int i = 0; i < 200'000; ++i) series.points.push_back({1.0 * i, i == 123'457 ? 100.0 : 0.0});
  const std::string svg = to_svg(XyChart{.series = {series}});
  EXPECT_LT(svg.size(), 60'000);
  EXPECT_THAT(svg, HasSubstr(" 15.5L"));  // 100 on an axis from -5 to 105 that is 340 high
}

TEST(Chart, CrowdsBecomePixels) {
  Series series{.joined = false};
  HeatMap map{.axes = {{.title = "x", .count = 1500}, {.title = "y", .count = 100}}};
  for (int i = 0; i < 150'000; ++i) {
    series.points.push_back({1.0 * i, 1.0 * (i % 77)});
    map.cells.set(i % 1500, i / 1500, i % 77);
  }
  for (const std::string& svg : {to_svg(XyChart{.series = {series}}), to_svg(map)}) {
    EXPECT_THAT(svg, HasSubstr("data:image/png;base64,iVBORw0KGgo"));
    EXPECT_LT(svg.size(), 100'000);
  }
}

TEST(Chart, ABlockShowsItsRarestCategoryAndItsExtremes) {
  MapCells categories(100'000, 1, 3);
  MapCells quantities(100'000, 1, 0);
  for (int i = 0; i < 100'000; ++i) {
    categories.set(i, 0, i == 1777 ? 2 : 0);
    quantities.set(i, 0, i == 1777 ? 90 : 5);
  }
  ASSERT_EQ(categories.across().step, 1000);
  EXPECT_THAT(categories.shares(0, 0), ElementsAre(FieldsAre(0, 1)));
  EXPECT_THAT(categories.shares(1, 0),
              ElementsAre(FieldsAre(0, DoubleEq(2. / 3)), FieldsAre(2, DoubleEq(1. / 3))));
  EXPECT_THAT(quantities.shares(1, 0), ElementsAre(FieldsAre(5, 0.5), FieldsAre(90, 0.5)));
}

TEST(Chart, AStripNamesACellByOneNumber) {
  const MapAxes strip{{.title = "a", .first = 1, .count = 3}};
  EXPECT_THAT(to_svg(with_first_cell({.axes = strip, .categories = {{"Ваня", 0}}}, 0)),
              HasSubstr("<title>1: Ваня</title>"));
}

}  // namespace
}  // namespace bullpen::output
