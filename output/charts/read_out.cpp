#include "output/charts/read_out.hpp"

#include <fmt/format.h>

#include <cmath>

#include "output/html.hpp"
#include "output/json.hpp"

namespace bullpen::output {
namespace {

constexpr int kPlaces = 100'000;

constexpr std::string_view kReadOutScript = R"js({
const caption = document.currentScript.parentNode, figure = caption.parentNode;
const {titles, parts, places, xs, values} = JSON.parse(caption.dataset.readings);
const slider = caption.querySelector("input");
slider.oninput = () => {
  const i = slider.value;
  caption.querySelector("output").textContent = `${titles[0]} = ${xs[i]} — ${titles[1]}: ${values[i]}`;
  for (const plot of figure.querySelectorAll(".plot"))
    plot.nextElementSibling.setAttribute("d", `M${places[i] / parts * plot.width.baseVal.value} 0v${plot.height.baseVal.value}`);
};
figure.onclick = event => {
  const box = event.target.closest("svg")?.querySelector(".plot").getBoundingClientRect();
  if (!box) return;
  const distances = places.map(place => Math.abs(place / parts * box.width + box.left - event.clientX));
  slider.value = distances.indexOf(Math.min(...distances));
  slider.oninput();
};
})js";

}  // namespace

std::string html_read_out(const std::string& x_title, const std::string& y_title,
                          const std::vector<Reading>& readings, std::size_t stride) {
  if (readings.empty()) return "";
  List places;
  List xs;
  List values;
  for (const Reading& reading : readings) {
    places.emplace_back(std::llround(reading.place * kPlaces));
    xs.emplace_back(reading.x);
    values.emplace_back(reading.values);
  }
  const Record data = {{"titles", List{x_title, y_title}},
                       {"parts", kPlaces},
                       {"places", std::move(places)},
                       {"xs", std::move(xs)},
                       {"values", std::move(values)}};
  return fmt::format(
      "<figcaption class=\"screen read-out\" data-readings=\"{}\"><output></output>"
      "<label>For exact values{}, click the chart or slide: <input type=\"range\" max=\"{}\" "
      "value=\"0\"></label>"
      "<script>{}</script></figcaption>",
      escape_html(to_json(data)), stride > 1 ? fmt::format(" of one point in {}", stride) : "",
      readings.size() - 1, kReadOutScript);
}

}  // namespace bullpen::output
