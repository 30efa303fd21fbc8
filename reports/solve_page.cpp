#include "reports/solve_page.hpp"

#include <numeric>

#include "io/strings.hpp"
#include "piles/wording/outcome_map.hpp"
#include "piles/wording/page_text.hpp"
#include "piles/wording/phrases.hpp"

namespace bullpen::reports {

using piles::Language;
using piles::phrase;
using piles::Winner;

namespace {

constexpr std::int64_t kMostListed = 2000;

// Where the table is cut, the starts of the rarer outcomes tell a reader of paper about all the others too.
std::string rarer_outcomes(const SolvePage& page, const RunControl& control) {
  const Tally& tally = page.tally;
  const auto commonest = std::ranges::max_element(tally) - tally.begin();
  std::string html;
  bool has_all = true;
  for (std::int64_t index = 0; index < std::ssize(tally); ++index) {
    if (index == commonest || tally[index] == 0) continue;
    has_all &= tally[index] <= kMostListed;
    if (tally[index] > kMostListed) continue;
    const auto winner = static_cast<Winner>(index);
    std::vector<std::string> listed;
    page.solution->for_each_outcome(
        page.starts, control,
        [&](const piles::StartRun& run, std::int64_t lane, std::span<const piles::Outcome> outcomes) {
          for (std::int64_t i = 0; i < std::ssize(outcomes); ++i) {
            if (outcomes[i].winner != winner) continue;
            listed.push_back(page.game->position_text(run.position_at(lane + i)));
          }
          return std::ssize(listed) < tally[index];
        });
    html += output::html_paragraph(
        fmt::format("{}: {}.", piles::player_label(winner, page.language), io::join(listed, ", ")));
  }
  if (html.empty() || !has_all) return html;
  return html + output::html_paragraph(
                    phrase(page.language, "{}: all the other starts.", "{}: все остальные начальные позиции.",
                           piles::player_label(static_cast<Winner>(commonest), page.language)));
}

std::string assemble(const SolvePage& page, const std::string& maps, const std::string& lists,
                     const output::PageOrigin& origin) {
  const Language language = page.language;
  const piles::Game& game = *page.game;
  std::string body = piles::rules_html(game, language) + maps +
                     phrase(language, "<h2>The starts</h2>\n", "<h2>Начальные позиции</h2>\n") +
                     output::html_table(summary_table(page.tally, language)) + lists;
  const auto shown = std::span(page.rows).first(std::min(std::ssize(page.rows), kMostListed));
  if (shown.size() < page.rows.size()) {
    body += output::html_note(phrase(language, "The table has only the first {} of the {} starts.",
                                     "В таблице только первые {} из {}.", shown.size(), page.rows.size()));
  }
  if (!shown.empty()) body += output::html_table(position_table(game, shown, language));
  return output::to_html({.title = phrase(language, "Who wins where", "Выигрышные и проигрышные позиции"),
                          .body = body,
                          .origin = origin});
}

}  // namespace

output::Record summary_fields(const Tally& tally, Language language) {
  output::Record summary;
  for (const Winner winner : {Winner::first, Winner::second, Winner::draw, Winner::unknown}) {
    const std::int64_t count = tally[static_cast<int>(winner)];
    if (winner != Winner::unknown || count > 0) summary.set(piles::winner_name(winner, language), count);
  }
  return summary;
}

output::Table summary_table(const Tally& tally, Language language) {
  output::Table table{.rows = {{}}};
  const output::Record summary = summary_fields(tally, language);
  for (const auto& [name, count] : summary.fields()) {
    table.columns.push_back(name);
    table.rows[0].emplace_back(count);
  }
  return table;
}

output::Table position_table(const piles::Game& game, std::span<const SolvedStart> rows, Language language) {
  output::Table table{{phrase(language, "start", "позиция"), phrase(language, "winner", "победитель"),
                       phrase(language, "plies", "полуходы"),
                       phrase(language, "winning moves", "выигрышные ходы")}};
  for (const SolvedStart& row : rows) {
    std::vector<std::string> moves;
    for (std::size_t index = 0; row.winning_moves && index < row.winning_moves->size(); ++index) {
      const piles::Option& move = (*row.winning_moves)[index];
      moves.push_back(piles::reached_text(game, move.moves, move.to, language));
    }
    output::Cell start = game.position_text(row.start);
    start.numeric = io::parse_integer(start.text).has_value();
    table.rows.push_back(
        {std::move(start), piles::winner_name(row.outcome.winner, language), row.plies(),
         row.winning_moves ? io::join(moves, ", ") : piles::winner_name(Winner::unknown, language)});
    for (const auto& [name, value] : row.more.fields()) {
      table.rows.back().insert(table.rows.back().end() - 1, value);
      if (table.rows.size() == 1)
        table.columns.insert(table.columns.end() - 1,
                             phrase(language, name, name == "class" ? "класс" : "число Гранди"));
    }
  }
  return table;
}

std::vector<std::string> SolvePage::unknown_parts() const {
  std::vector<std::string> parts;
  if (const std::int64_t unknown = tally[static_cast<int>(Winner::unknown)]; unknown > 0) {
    parts.push_back(phrase(language, "The winner is unknown for {} of the {} starts.",
                           "Начальных позиций, где победитель неизвестен: {} из {}.", unknown,
                           std::accumulate(tally.begin(), tally.end(), std::int64_t{0})));
  }
  const auto lacks_moves = [](const SolvedStart& row) {
    return row.outcome.winner != Winner::unknown && !row.winning_moves;
  };
  if (const auto count = std::ranges::count_if(rows, lacks_moves); count > 0) {
    parts.push_back(phrase(language, "Starts whose winner is known, but not their winning moves: {}.",
                           "Начальных позиций, где известен победитель, но не выигрышные ходы: {}.", count));
  }
  return parts;
}

std::string SolvePage::html(const output::PageOrigin& origin, const RunControl& control) const {
  std::string maps;
  if (const auto* on_piles = dynamic_cast<const piles::PileGame*>(game.get())) {
    maps = output::html_paragraph(piles::state_starts(on_piles->rules(), starts, language, control)) +
           piles::outcome_maps(*on_piles, starts, *solution, language, control);
    std::vector<std::pair<piles::Position, std::int64_t>> nim_values;
    for (const SolvedStart& row : rows) {
      if (const output::Value* value = row.more.find("grundy"); value != nullptr && !value->is_null())
        nim_values.emplace_back(row.start, value->integer());
    }
    if (!nim_values.empty()) maps += piles::nim_value_map(*on_piles, starts, nim_values, language, control);
  }
  const bool lists_all = !rows.empty() && std::ssize(rows) <= kMostListed;
  return assemble(*this, maps, lists_all ? "" : rarer_outcomes(*this, control), origin);
}

std::string SolvePage::html_without_maps(output::PageOrigin origin) const {
  origin.missing.push_back(phrase(language, "The maps were not drawn.", "Карты не построены."));
  return assemble(*this, "", "", origin);
}

}  // namespace bullpen::reports
