// The form above a page's heat maps. Its script reads the list of MapCells::packed_runs.
#include <fmt/format.h>

#include "output/charts/heat_map.hpp"
#include "output/html.hpp"
#include "output/json.hpp"

namespace bullpen::output {
namespace {

constexpr std::string_view kLookupScript = R"js({
const form = document.currentScript.previousElementSibling;
const {axes, maps, outside, unlisted} = JSON.parse(form.dataset.maps);
const fields = ["x", "y"].map(name => form.querySelector(`[name=${name}]`));
const answer = form.querySelector("output");
let latest = 0;

async function unpack(runs) {
  const bytes = Uint8Array.from(atob(runs), letter => letter.charCodeAt(0));
  const text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).text();
  return JSON.parse(`[${text.slice(0, -1)}]`);
}

function valueAt(items, [column, row]) {
  for (let i = 0, x = 0, y = 0, whole = 0; i < items.length; ++i) {
    if (Array.isArray(items[i])) {
      x += items[i][0];
      y += items[i][1];
      continue;
    }
    const length = items[i], item = items[++i];
    const value = typeof item === "string" ? item : whole += item;
    if (y === row && column >= x && column < x + length) return value;
    x += length;
  }
}

async function describe(map, place) {
  if (map.runs === null) return `${map.title}: ${unlisted}`;
  const value = valueAt(await (map.items ??= unpack(map.runs)), place);
  return value === undefined ? map.blank : `${map.title}: ${map.categories[value] ?? value}`;
}

function placeOn(axis, field) {
  if (!field) return 0;
  const text = field.value.trim();
  const place = axis.names.length > 0 ? axis.names.indexOf(text) : Number(text) - axis.first;
  return Number.isInteger(place) && place >= 0 && place < axis.size ? place : -1;
}

// A frame around the cell, with lines from it to the axes.
function mark(cells, place) {
  const box = {y: cells.y.baseVal.value, width: cells.width.baseVal.value, height: cells.height.baseVal.value};
  const [width, height] = [box.width / axes[0].size, box.height / axes[1].size];
  const [x, y] = [(place[0] + 0.5) * width, box.y + box.height - (place[1] + 0.5) * height];
  const [dx, dy] = [Math.max(width / 2, 4), Math.max(height / 2, 4)];
  cells.nextElementSibling.setAttribute("d", place.includes(-1) ? "" :
    `M${x - dx} ${y - dy}h${2 * dx}v${2 * dy}h${-2 * dx}zM${x} ${y + dy}V${box.y + box.height}` +
    (fields[1] ? `M${x - dx} ${y}H0` : ""));
}

async function lookUp() {
  const turn = ++latest;
  const inputs = [...form.querySelectorAll("input")];
  const isFilled = inputs.every(input => input.value.trim() !== "");
  const place = isFilled ? axes.map((axis, i) => placeOn(axis, fields[i])) : [-1];
  for (const cells of form.parentNode.querySelectorAll(".cells")) mark(cells, place);
  const facts = place.includes(-1) ? [outside] : await Promise.all(maps.map(map => describe(map, place)));
  const asked = inputs.map(input => input.parentNode.textContent + input.value.trim()).join(", ");
  if (turn === latest) answer.textContent = isFilled ? `${asked} — ${facts.filter(Boolean).join("; ")}` : "";
}

form.oninput = lookUp;
form.onsubmit = event => event.preventDefault();
form.parentNode.onclick = event => {
  const box = event.target.closest("svg")?.querySelector(".cells").getBoundingClientRect();
  const parts = box ? [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height] : [-1];
  if (parts.some(part => part < 0 || part >= 1)) return;
  axes.forEach((axis, i) => {
    const place = Math.floor(parts[i] * axis.size);
    if (fields[i]) fields[i].value = axis.names[place] ?? axis.first + place;
  });
  lookUp();
};
})js";

Record axis_data(const MapAxis& axis) {
  return {{"names", axis.names}, {"first", axis.first}, {"size", axis.size()}};
}

Record map_data(const HeatMap& map) {
  List names;
  for (const LegendEntry& category : map.categories) names.emplace_back(category.name);
  const std::optional<std::string> runs = map.cells.packed_runs();
  return {{"title", map.value_title.empty() ? map.title : map.value_title},
          {"categories", std::move(names)},
          {"blank", map.blank},
          {"runs", runs ? Value(base64(*runs)) : Value()}};
}

std::string field(const MapAxis& axis, char name) {
  return fmt::format("<label>{} = <input name=\"{}\" autocomplete=\"off\"></label>\n",
                     escape_html(axis.title), name);
}

std::string blocks_note(const HeatMap& map, std::string_view language) {
  const std::int64_t across = map.cells.across().step;
  const std::int64_t up = map.cells.up().step;
  if (across == 1 && up == 1) return "";
  const std::string size = map.axes.is_strip() ? std::to_string(across) : fmt::format("{} × {}", across, up);
  return html_note(fmt::format(
      fmt::runtime(translated(
          language,
          "Cells are drawn in blocks of {}. A mixed block is striped with all that it holds (of numbers, the "
          "least and the greatest), and what is rare in it gets more than its share.",
          "Клетки объединены в блоки по {}. Смешанный блок закрашен полосами всех своих исходов (из чисел — "
          "наименьшего и наибольшего), причём редким исходам отведено больше места, чем их доля.")),
      size));
}

}  // namespace

std::string html_maps(std::span<const HeatMap> maps, std::string_view language) {
  if (maps.empty()) return "";
  const MapAxes& axes = maps.front().axes;
  List listed;
  std::string figures;
  for (const HeatMap& map : maps) {
    listed.emplace_back(map_data(map));
    figures += html_figure(map);
  }
  const Record data = {
      {"axes", List{axis_data(axes.x), axis_data(axes.y)}},
      {"maps", std::move(listed)},
      {"outside", translated(language, "not on the map", "этого нет на карте")},
      {"unlisted", translated(language, "too many values for a page to hold; make a smaller map",
                              "столько значений на странице не помещается; постройте карту поменьше")}};
  const std::string x = field(axes.x, 'x');
  const std::string y = axes.is_strip() ? "" : field(axes.y, 'y');
  return fmt::format(
      "<div>\n{}<form class=\"lookup\" data-maps=\"{}\">\n<div "
      "class=\"screen\">{}<br>\n{}</div><output></output></form>\n"
      "<script>{}</script>\n{}</div>\n",
      blocks_note(maps.front(), language), escape_html(to_json(data)),
      translated(language, "To look up one cell, click it or type:",
                 "Чтобы узнать значение, нажмите на клетку или введите:"),
      axes.names_row_first ? y + x : x + y, kLookupScript, figures);
}

}  // namespace bullpen::output
