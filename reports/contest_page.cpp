#include "reports/contest_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/feedback/rule.hpp"
#include "engine/game/units.hpp"
#include "engine/sources/reply_table.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "output/charts/chart.hpp"
#include "output/json.hpp"
#include "reports/contest_style.hpp"
#include "reports/tree_explorer.hpp"
#include "strategies/contest/duel.hpp"

namespace bullpen::reports {
namespace {

using output::escape_html;
using output::html_note;

constexpr std::size_t kMistakesShown = 10;

std::string section(std::string_view id, std::string_view title, const std::string& html) {
  return fmt::format("<section id=\"{}\">\n<h2>{}</h2>\n{}</section>\n", id, title, html);
}

std::string title_of(const engine::Rules& rules) {
  if (rules.table)
    return fmt::format("A table of {}×{}", rules.table->secrets().size(), rules.table->column_count());
  if (rules.family == engine::Family::words)
    return fmt::format("{} with {}-letter words", rules.feedback().rule().traits.title, rules.length);
  return fmt::format("{} {}×{}", rules.family == engine::Family::bulls ? "Bulls and Cows" : "Mastermind",
                     rules.length, rules.alphabet.size());
}

std::string rules_in_words(const engine::Rules& rules) {
  constexpr const char* kPools[] = {"any code of the game", "any code, also with repeats or a leading zero",
                                    "only a secret that is still possible",
                                    "any code that Wordle's hard mode allows"};
  const std::string ending = rules.ending == engine::Ending::known
                                 ? " Play ends when no guess can split the secrets that are left."
                                 : "";
  if (rules.table) {
    return fmt::format("A secret is a row of the table, and a guess is {}.{}",
                       rules.pool == engine::Pool::consistent ? kPools[2] : "a column", ending);
  }
  const std::string secret =
      rules.family == engine::Family::words
          ? "a word from the list"
          : fmt::format("{} {}symbols from {}{}", rules.length,
                        rules.family == engine::Family::bulls ? "different " : "",
                        io::to_utf8(rules.alphabet), rules.no_leading_zero ? ", with no leading zero" : "");
  return fmt::format("A secret is {}. A guess is {}. {}{}", secret, kPools[static_cast<int>(rules.pool)],
                     rules.feedback().rule().traits.how_to_reply, ending);
}

std::string introduction(const ContestPlan& plan, const engine::Game& game, const Standings& standings) {
  std::string html;
  for (const auto& [name, cause] : standings.dropouts)
    html += output::html_paragraph(name + " failed: " + cause, "failure");
  const auto secrets = static_cast<double>(game.secrets().size());
  std::string text = fmt::format("{} secrets.", game.secrets().size());
  if (standings.optimum && standings.weight) {
    text += fmt::format(" Optimal play costs {}.",
                        output::Cell(shown_cost(game.costs(), standings.optimum)).text);
  } else if (standings.optimum) {
    text += fmt::format(" Optimal play finds them all in {} guesses, {:.4f} on average.", *standings.optimum,
                        static_cast<double>(*standings.optimum) / secrets);
  }
  return html + output::html_paragraph(rules_in_words(game.rules())) + output::html_paragraph(text) +
         html_note(io::join(plan.inputs, " · "));
}

std::string table_section(const engine::Costs& costs, const Standings& standings, bool spreads) {
  std::string html =
      output::html_table(standings_table(costs, standings, spreads)) +
      html_note(
          "A total sums the guesses over all secrets, and the gap is its excess over the optimum. The "
          "distribution counts the secrets found in 1, 2, 3… guesses.");
  for (const std::string& text : standings_notes(costs, standings, spreads)) html += html_note(text);
  return section("standings", "Strategies", html);
}

output::XyChart race_chart(const Standings& standings) {
  output::XyChart race{"Average against time",
                       {"seconds for the whole run", true},
                       {standings.weight ? "mean cost" : "average guesses"}};
  for (const Standing& row : standings.rows) {
    // A series each keeps the bars' colours. A tree from a file was made elsewhere, in a time unknown.
    race.series.push_back({.joined = false, .labels = {row.name}});
    if (row.kind == ContestantKind::tree || row.is_unfinished || (standings.weight && !row.cost)) continue;
    const double average = standings.weight ? static_cast<double>(*row.cost) /
                                                  std::max(1.0, static_cast<double>(*standings.weight))
                                            : row.summary.average();
    race.series.back().points = {{std::max(row.seconds, 1e-6), average}};
  }
  return race;
}

std::string charts_section(const Standings& standings) {
  output::BarChart bars{"Guesses needed", "guesses", "% of secrets"};
  for (const Standing& row : standings.rows) {
    output::Bars& shares = bars.series.emplace_back(output::Bars{row_label(row)});
    for (const std::int64_t count : row.summary.distribution) {
      const double share = static_cast<double>(count) / static_cast<double>(row.summary.secrets());
      shares.values.push_back(std::round(share * 1e4) / 100);
    }
    while (bars.categories.size() < shares.values.size())
      bars.categories.push_back(std::to_string(bars.categories.size() + 1));
  }
  return "<div id=\"charts\">\n" + output::html_figure(bars) + output::html_figure(race_chart(standings)) +
         "</div>\n";
}

std::string duel_cell(const Standing& a, const Standing& b) {
  if (&a == &b) return "<td></td>";
  const strategies::DuelScore score = strategies::duel(a.weighed, b.weighed);
  const double edge = score.percent(score.wins - score.losses);
  return fmt::format("<td style=\"background: rgba({}, {:.2f})\">{}<b>{:.1f}%</b><br>{:.1f} · {:.1f}</td>",
                     edge >= 0 ? "0, 114, 178" : "230, 120, 0",
                     std::min(std::sqrt(std::abs(edge)) / 12, 0.55), edge > 0 ? "▲ " : "",
                     score.percent(score.wins), score.percent(score.draws), score.percent(score.losses));
}

std::string duel_section(const engine::Costs& costs, const Standings& standings) {
  const auto rows = standings.exact_rows();
  if (rows.size() < 2) return "";
  output::Table matrix{{""}};
  for (const Standing* row : rows) {
    matrix.columns.push_back(row->name);
    matrix.rows.emplace_back(rows.size() + 1, "▲ 00.0%").front() = row->name;
  }
  const auto markup = [&](std::size_t row, std::size_t column) {
    return column == 0 ? "<th scope=\"row\">" + escape_html(rows[row]->name) + "</th>"
                       : duel_cell(*rows[row], *rows[column - 1]);
  };
  return section("duels", "Duels",
                 html_note("Each guesses the other's secret, and fewer guesses win. A cell gives the row's "
                           "wins against the "
                           "column, with draws · losses below, in percent of all pairs of secrets. ▲ marks a "
                           "row that is ahead.") +
                     output::html_table(matrix, {.markup = markup})) +
         section("pairs", "Duels in pairs of secrets",
                 output::html_table(duel_table(costs, standings), {.key_columns = 2}));
}

std::string mistakes_table(const engine::Game& game, const std::vector<strategies::Mistake>& mistakes) {
  if (mistakes.empty()) return "";
  std::string html =
      "<table>\n<tr><th>history</th><th class=\"number\">secrets left</th><th>guess</th><th>better</th>"
      "<th class=\"number\">" +
      std::string(game.costs().are_given() ? "cost" : "guesses lost") +
      "</th><th class=\"screen\"></th></tr>\n";
  for (const auto& mistake : std::span(mistakes).first(std::min(mistakes.size(), kMistakesShown))) {
    std::vector<std::string> replies;
    for (const engine::Turn& turn : mistake.turns) replies.push_back(game.reply_text(turn.reply));
    const std::string history = game.history_text(mistake.turns);
    html += fmt::format(
        "<tr><td class=\"long\"><code>{}</code></td><td "
        "class=\"number\">{}</td><td><code>{}</code></td><td><code>{}</code></td>"
        "<td class=\"number\">{}</td><td class=\"screen\"><button data-replies=\"{}\">show in the "
        "tree</button></td></tr>\n",
        history.empty() ? "(start)" : escape_html(history), mistake.secrets,
        escape_html(game.text(mistake.guess)), escape_html(game.text(mistake.better)),
        output::Cell(shown_cost(game.costs(), mistake.cost)).text, escape_html(output::to_json(replies)));
  }
  return output::html_scroller(html + "</table>");
}

std::string regret_panel(const engine::Game& game, const Standing& row, const ContestPlan& plan) {
  if (!row.regret) {
    return html_note(
        row.name +
        (plan.measures_regret
             ? " was not measured before the stop."
             : " was not measured: the exact search may take long for this game. Add --regret to run it."));
  }
  const auto& mistakes = row.regret->mistakes;
  return html_note(regret_sentence(game.costs(), row) +
                   (mistakes.size() > kMistakesShown
                        ? fmt::format(" These are the {} costliest.", kMistakesShown)
                        : "")) +
         mistakes_table(game, mistakes);
}

// The script shows one strategy's panel at a time, and starts with the user's own. Paper has them all.
std::string detail_sections(const engine::Game& game, const Standings& standings, const ContestPlan& plan) {
  const auto rows = standings.exact_rows();
  if (rows.empty()) return "";
  const auto own =
      std::ranges::find_if(rows, [](const Standing* row) { return row->kind != ContestantKind::built_in; });
  std::string tabs;
  std::string panels;
  for (const Standing* row : rows) {
    tabs += fmt::format("<button aria-pressed=\"{}\">{}</button>\n",
                        row == (own != rows.end() ? *own : rows.front()), escape_html(row->name));
    panels += "<div class=\"panel\">\n" + regret_panel(game, *row, plan) + "</div>\n";
  }
  return "<div class=\"screen\">\n<h2>One strategy in detail</h2>\n<nav id=\"tabs\">\n" + tabs +
         "</nav>\n</div>\n" + section("regret", "Costliest decisions", panels) +
         section("explorer", "The tree", tree_explorer(game, rows));
}

}  // namespace

std::vector<std::string> missing_parts(const Standings& standings, const ContestPlan& plan) {
  std::vector<std::string> unplayed = plan.names;
  std::vector<std::string> unfinished;
  std::vector<std::string> untimed;
  std::vector<std::string> unmeasured;
  for (const strategies::Dropout& dropout : standings.dropouts) std::erase(unplayed, dropout.name);
  for (const Standing& row : standings.rows) {
    std::erase(unplayed, row.name);
    if (row.is_unfinished) unfinished.push_back(row.name);
    if (std::ssize(row.timings) < plan.repeat.value_or(1)) untimed.push_back(row.name);
    if (plan.measures_regret && row.tree && !(row.regret && row.regret->optimum))
      unmeasured.push_back(row.name);
  }
  std::vector<std::string> missing;
  for (const auto& [lack, names] : {std::pair{"No results at all for", &unplayed},
                                    {"Only some of the games were played by", &unfinished},
                                    {"Some of the timings are missing for", &untimed},
                                    {"The regret is missing, wholly or in part, for", &unmeasured}}) {
    if (!names->empty()) missing.push_back(fmt::format("{}: {}.", lack, io::join(*names, ", ")));
  }
  return missing;
}

std::string figure_svg(const engine::Game& game, const Standings& standings, bool is_partial) {
  output::XyChart race = race_chart(standings);
  race.title = title_of(game.rules()) + ": average against time";
  if (is_partial) race.title = "Incomplete. " + race.title;
  return output::to_svg(race);
}

std::string contest_page(const engine::Game& game, const Standings& standings, const ContestPlan& plan,
                         output::PageOrigin origin) {
  return output::to_html(
      {.title = title_of(game.rules()) + ": strategies compared",
       .body = introduction(plan, game, standings) +
               (standings.rows.empty() ? ""
                                       : table_section(game.costs(), standings, plan.repeat.has_value()) +
                                             charts_section(standings)) +
               duel_section(game.costs(), standings) + detail_sections(game, standings, plan),
       .style = std::string(kReportStyle),
       .script = standings.exact_rows().empty() ? "" : std::string(tree_explorer_script()),
       .origin = std::move(origin)});
}

}  // namespace bullpen::reports
