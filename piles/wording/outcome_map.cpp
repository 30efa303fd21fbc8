#include "piles/wording/outcome_map.hpp"

#include <cmath>

#include "output/charts/chart.hpp"
#include "output/html.hpp"
#include "piles/solver/survey.hpp"
#include "piles/wording/phrases.hpp"

namespace bullpen::piles {
namespace {

constexpr std::int64_t kMostCellsAcross = 500;

// Ascending. The step of a sample is odd, since wins and losses often alternate.
std::vector<std::int64_t> sample(const Axis& axis) {
  const std::int64_t step = ((axis.extent + kMostCellsAcross - 1) / kMostCellsAcross) | 1;
  const std::int64_t least = std::min(axis.origin, axis.value(axis.extent - 1));
  std::vector<std::int64_t> values;
  for (std::int64_t place = 0; place < axis.extent; place += step) values.push_back(least + place);
  return values;
}

std::vector<std::string> labels(const std::vector<std::int64_t>& values) {
  std::vector<std::string> texts;
  for (const std::int64_t value : values) texts.push_back(std::to_string(value));
  return texts;
}

// Unknown where the game is over, or where its rules fail in a position that never arises.
Outcome mapped_outcome(const Solution& solution, const Position& position) {
  try {
    return solution.game().ending(position) == Ending::none ? solution.outcome(position) : Outcome{};
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

std::string outcome_maps(const PileGame& game, const Starts& starts, const Solution& solution,
                         Language language, const RunControl& control) {
  const Survey survey = survey_game(game, {&starts, 1}, control);
  const std::vector<Axis>& box = survey.box.empty() ? survey.start_box : survey.box;
  if (box.empty()) return {};
  std::vector<std::size_t> piles;  // those in which the starts differ come last
  for (const bool varies : {false, true}) {
    for (std::size_t pile = 0; pile < box.size(); ++pile) {
      if ((survey.start_box[pile].extent > 1) == varies) piles.push_back(pile);
    }
  }
  const bool is_strip = piles.size() == 1;
  const std::size_t across = piles.back();
  const std::size_t up = is_strip ? across : piles[piles.size() - 2];
  const std::vector<std::int64_t> columns = sample(box[across]);
  const std::vector<std::int64_t> rows = is_strip ? std::vector<std::int64_t>{0} : sample(box[up]);

  const std::vector<std::string>& names = game.rules().scope.variables;
  output::HeatMap lengths{
      .title = phrase(language, "Length of the game with best play", "Длина партии при правильной игре"),
      .x_title = names[across],
      .y_title = is_strip ? "" : names[up],
      .value_title = phrase(language, "plies", "полуходы"),
      .columns = labels(columns),
      .rows = is_strip ? std::vector<std::string>{""} : labels(rows)};
  output::HeatMap winners = lengths;
  winners.title =
      phrase(language, "Who wins, with the first player to move", "Кто выигрывает, если ходит Петя");
  winners.value_title = phrase(language, "winner", "победитель");
  winners.categories = {winner_name(Winner::first, language), winner_name(Winner::second, language)};
  Position position = survey.first_start;
  for (const std::int64_t row : rows) {
    for (const std::int64_t column : columns) {
      position[up] = row;
      position[across] = column;
      const Outcome outcome = mapped_outcome(solution, position);
      if (outcome.winner == Winner::draw && winners.categories.size() == 2)
        winners.categories.push_back(winner_name(Winner::draw, language));
      winners.cells.push_back(outcome.winner == Winner::unknown ? NAN : static_cast<double>(outcome.winner));
      lengths.cells.push_back(outcome.winner >= Winner::draw ? NAN : static_cast<double>(outcome.plies));
    }
  }

  std::string note = phrase(
      language,
      "A cell is empty where the game is over, or where the position was not needed. A draw has no length.",
      "Клетка пуста, если игра в ней окончена или позиция не понадобилась для решения. У ничьей длины нет.");
  for (std::size_t pile = 0; pile < box.size(); ++pile) {
    if (pile != across && pile != up) {
      note += phrase(language, " Here {} = {}.", " Здесь {} = {}.", names[pile], position[pile]);
    } else if (box[pile].extent > kMostCellsAcross) {
      const std::vector<std::int64_t>& values = pile == across ? columns : rows;
      note += phrase(language, " {} is shown in steps of {}.", " Значения {} показаны с шагом {}.",
                     names[pile], values[1] - values[0]);
    }
  }
  return fmt::format("{}\n{}\n<p class=\"note\">{}</p>\n", to_svg(winners), to_svg(lengths),
                     output::escape_html(note));
}

}  // namespace bullpen::piles
