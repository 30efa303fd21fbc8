#include "commands/codes/report/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "commands/codes/report/report_style.hpp"
#include "commands/codes/report/tree_explorer.hpp"
#include "engine/feedback/rule.hpp"
#include "io/strings.hpp"
#include "output/charts/chart.hpp"
#include "output/html.hpp"
#include "strategies/contest/duel.hpp"

namespace bullpen::commands {
namespace {

using output::escape_html;

constexpr std::size_t kMistakesShown = 10;

std::string note(std::string_view text) {
  return fmt::format("<p class=\"note\">{}</p>\n", escape_html(text));
}

std::string section(std::string_view id, std::string_view title, const std::string& html) {
  return fmt::format("<section id=\"{}\">\n<h2>{}</h2>\n{}</section>\n", id, title, html);
}

std::string scrolling(const std::string& html) { return "<div class=\"wide\">" + html + "</div>\n"; }

std::string title_of(const engine::Rules& rules) {
  if (rules.family == engine::Family::words)
    return fmt::format("{} with {}-letter words", rules.feedback().rule().traits.title, rules.length);
  return fmt::format("{} {}×{}", rules.family == engine::Family::bulls ? "Bulls and Cows" : "Mastermind",
                     rules.length, rules.alphabet.size());
}

std::string introduction(const GameSetup& setup, const engine::Game& game, const Standings& standings) {
  const auto secrets = static_cast<double>(game.secrets().size());
  std::string text = fmt::format("{} secrets.", game.secrets().size());
  if (standings.optimum) {
    text += fmt::format(" Optimal play finds them all in {} guesses, {:.4f} on average.", *standings.optimum,
                        static_cast<double>(*standings.optimum) / secrets);
  }
  std::vector<std::string> facts;
  for (const auto& [key, value] : setup.header) facts.push_back(key == "game" ? value : key + ": " + value);
  return fmt::format("<h1>{}</h1>\n<p>{}</p>\n", escape_html(title_of(game.rules())), text) +
         note(io::join(facts, " · "));
}

std::string table_section(const Standings& standings) {
  std::string html =
      scrolling(output::html_table(standings_table(standings))) +
      note(
          "A total sums the guesses over all secrets, and the gap is its excess over the optimum. The "
          "distribution counts the secrets found in 1, 2, 3… guesses.");
  for (const std::string& text : standings_notes(standings)) html += note(text);
  for (const auto& [name, cause] : standings.dropouts) {
    html += fmt::format("<p class=\"failure\">{} failed: {}</p>\n", escape_html(name), escape_html(cause));
  }
  return section("standings", "Strategies", html);
}

std::string charts_section(const Standings& standings) {
  output::BarChart bars{"Guesses needed", "guesses", "% of secrets"};
  output::XyChart race{"Average against time", {"seconds for the whole run", true}, {"average guesses"}};
  for (const Standing& row : standings.rows) {
    output::Bars& shares =
        bars.series.emplace_back(output::Bars{row.is_unfinished ? row.name + " (unfinished)" : row.name});
    for (const std::int64_t count : row.summary.distribution) {
      const double share = static_cast<double>(count) / static_cast<double>(row.summary.secrets());
      shares.values.push_back(std::round(share * 1e4) / 100);
    }
    while (bars.categories.size() < shares.values.size())
      bars.categories.push_back(std::to_string(bars.categories.size() + 1));
    // A series each keeps the bars' colours. A tree from a file was made elsewhere, in a time unknown.
    race.series.push_back({.joined = false, .labels = {row.name}});
    if (row.kind != ContestantKind::tree && !row.is_unfinished)
      race.series.back().points = {{std::max(row.seconds, 1e-6), row.summary.average()}};
  }
  return fmt::format("<div id=\"charts\">\n<figure>{}</figure>\n<figure>{}</figure>\n</div>\n",
                     output::to_svg(bars), output::to_svg(race));
}

std::string duel_cell(const Standing& a, const Standing& b) {
  if (&a == &b) return "<td></td>";
  const strategies::DuelScore score = strategies::duel(a.summary, b.summary);
  const double edge = score.percent(score.wins - score.losses);
  return fmt::format(
      "<td style=\"background: rgba({}, {:.2f})\" title=\"{} wins, {} draws, {} losses\">"
      "<b>{:.1f}%</b><br>{:.1f} · {:.1f}</td>",
      edge >= 0 ? "0, 114, 178" : "230, 120, 0", std::min(std::sqrt(std::abs(edge)) / 12, 0.55), score.wins,
      score.draws, score.losses, score.percent(score.wins), score.percent(score.draws),
      score.percent(score.losses));
}

std::string duel_section(const Standings& standings) {
  const auto rows = standings.exact_rows();
  if (rows.size() < 2) return "";
  std::string html = "<table>\n<tr><td></td>";
  for (const Standing* row : rows) html += fmt::format("<th scope=\"col\">{}</th>", escape_html(row->name));
  for (const Standing* a : rows) {
    html += fmt::format("</tr>\n<tr><th scope=\"row\">{}</th>", escape_html(a->name));
    for (const Standing* b : rows) html += duel_cell(*a, *b);
  }
  return section(
      "duels", "Duels",
      note("Each guesses the other's secret, and fewer guesses win. A cell gives the row's wins against the "
           "column, with draws · losses below, in percent of all pairs of secrets. Blue is ahead.") +
          scrolling(html + "</tr>\n</table>"));
}

std::string mistakes_table(const engine::Game& game, const std::vector<strategies::Mistake>& mistakes) {
  if (mistakes.empty()) return "";
  std::string html =
      "<table>\n<tr><th>history</th><th class=\"number\">secrets left</th><th>guess</th><th>better</th>"
      "<th class=\"number\">guesses lost</th><th></th></tr>\n";
  for (const auto& mistake : std::span(mistakes).first(std::min(mistakes.size(), kMistakesShown))) {
    std::vector<std::string> replies;
    for (const engine::Turn& turn : mistake.turns) replies.push_back(game.feedback().text(turn.reply));
    const std::string history = game.history_text(mistake.turns);
    html += fmt::format(
        "<tr><td><code>{}</code></td><td "
        "class=\"number\">{}</td><td><code>{}</code></td><td><code>{}</code></td>"
        "<td class=\"number\">{}</td><td><button data-replies=\"{}\">show in the tree</button></td></tr>\n",
        history.empty() ? "(start)" : escape_html(history), mistake.secrets,
        escape_html(game.text(mistake.guess)), escape_html(game.text(mistake.better)), mistake.cost,
        io::join(replies, " "));
  }
  return scrolling(html + "</table>");
}

// The script shows one strategy's panel at a time, and starts with the user's own.
std::string detail_sections(const engine::Game& game, const Standings& standings) {
  const auto rows = standings.exact_rows();
  if (rows.empty()) return "";
  const auto own = std::find_if(rows.begin(), rows.end(),
                                [](const Standing* row) { return row->kind != ContestantKind::built_in; });
  std::string tabs;
  std::string panels;
  for (const Standing* row : rows) {
    tabs += fmt::format("<button aria-pressed=\"{}\">{}</button>\n",
                        row == (own != rows.end() ? *own : rows.front()), escape_html(row->name));
    panels +=
        "<div class=\"panel\">\n" +
        (row->regret
             ? note(regret_sentence(*row)) + mistakes_table(game, row->regret->mistakes)
             : note("Not measured: the exact search may take long for this game. Add --regret to run it.")) +
        "</div>\n";
  }
  return "<h2>One strategy in detail</h2>\n<nav id=\"tabs\">\n" + tabs + "</nav>\n" +
         section("regret", "Costliest decisions", panels) +
         section("explorer", "The tree",
                 note("Click a reply to see the guess that follows it. Bars count the secrets left, and an "
                      "orange guess is not the best.") +
                     tree_explorer(game, rows));
}

}  // namespace

std::string report_page(const GameSetup& setup, const engine::Game& game, const Standings& standings) {
  return output::to_html(
      {.title = title_of(game.rules()) + ": strategies compared",
       .body = introduction(setup, game, standings) + table_section(standings) +
               (standings.rows.empty() ? "" : charts_section(standings)) + duel_section(standings) +
               detail_sections(game, standings),
       .style = std::string(kReportStyle),
       .script = standings.exact_rows().empty() ? "" : std::string(tree_explorer_script())});
}

}  // namespace bullpen::commands
