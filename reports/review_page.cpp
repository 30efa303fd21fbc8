#include "reports/review_page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/feedback/rule.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "reports/review_fields.hpp"

namespace bullpen::reports {
namespace {

using output::escape_html;
using output::Value;

// Marks differ by more than their colours, for paper and for those who cannot tell the colours apart.
constexpr std::string_view kStyle = R"(
.boards{display:flex;flex-wrap:wrap;gap:.8rem;align-items:flex-start;margin:.4rem 0 1rem}
.board{border:1px solid #8886;border-radius:6px;padding:.5rem .7rem;max-width:100%;box-sizing:border-box;
  overflow-x:auto;break-inside:avoid}
.board h3{margin:0;font-size:1rem;overflow-wrap:anywhere}
.board p{margin:.1rem 0 .3rem;font-size:.85rem;max-width:21rem}
.board table{border-collapse:collapse;margin:0;width:auto}
.board th,.board td{border:0;padding:.1rem .3rem;font-size:.85rem;white-space:nowrap;text-align:left}
.board .number{text-align:right;font-variant-numeric:tabular-nums}
.board td.why{white-space:normal;max-width:20rem;overflow-wrap:anywhere;font-size:.75rem;font-style:italic}
.board .dear{font-weight:700;color:#c2410c}
.tile{display:inline-block;min-width:1.5rem;line-height:1.5rem;margin-right:2px;text-align:center;font-weight:700;
  border-radius:3px;color:#111;background:#ddd;print-color-adjust:exact;-webkit-print-color-adjust:exact}
.peg{border-radius:50%}
.tile.G{background:#2e7d32;color:#fff}
.tile.Y{background:#f2c94c;box-shadow:inset 0 -3px #111}
.tile.B{font-weight:400}
.tile.H,.tile.L{background:#9ecbf5}
)";

std::string text_of(const Value& value) { return escape_html(output::Cell(value).text); }

std::string tile(std::string_view kind, std::string_view text, std::string_view look = "") {
  return fmt::format(R"(<span class="tile {}"{}>{}</span>)", kind, look, escape_html(text));
}

// A guess and its reply, as two cells. Wordle's marks colour the letters, and elsewhere each symbol has a
// colour.
std::string guess_cells(const engine::Rules& rules, const Value& move) {
  const std::string guess = output::Cell(move.at("guess")).text;
  const std::string reply = output::Cell(move.at("reply")).text;
  std::string tiles;
  if (move.at("after").is_null()) {
    constexpr std::size_t kMostShown = 24;
    const std::u32string whole = io::to_code_points(guess);
    const std::string shown =
        io::to_utf8(whole.substr(0, kMostShown)) + (whole.size() > kMostShown ? "…" : "");
    return fmt::format("<td>{}</td><td></td>", escape_html(shown));
  }
  if (rules.table) {
    const bool has_marks = reply.size() > 1 && reply.find_first_not_of("GYBHL") == std::string::npos;
    for (const char mark : has_marks ? reply : "") tiles += tile({&mark, 1}, {&mark, 1});
    return fmt::format("<td>{}</td><td>{}</td>", escape_html(guess), has_marks ? tiles : escape_html(reply));
  }
  const bool has_marks = rules.feedback().rule().traits.marks_positions;
  const std::u32string symbols = rules.symbols_in(guess);
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    const std::size_t cluster = symbols[i] - engine::Rules::kFirstCluster;
    const std::string letter =
        io::to_utf8(cluster < rules.clusters.size() ? rules.clusters[cluster] : symbols.substr(i, 1));
    const std::size_t hue =
        rules.alphabet.find(symbols[i]) % rules.alphabet.size() * 360 / rules.alphabet.size();
    tiles += has_marks ? tile(reply.substr(i, 1), letter)
                       : tile("peg", letter, fmt::format(R"x( style="background:hsl({},75%,75%)")x", hue));
  }
  return fmt::format("<td>{}</td><td>{}</td>", tiles, has_marks ? "" : escape_html(reply));
}

std::string loss_cell(const Value& move) {
  constexpr double kDearLoss = 0.25;
  if (const Value& bounds = move.at("regret_bounds"); !bounds.is_null()) {
    return fmt::format(R"(<td class="number">regret<br>{}–{}</td>)", text_of(bounds.list()[0]),
                       text_of(bounds.list()[1]));
  }
  const Value& loss = move.at("loss");
  if (loss.is_null()) return "<td></td>";
  return fmt::format(R"(<td class="number{}" title="regret {}">{}</td>)",
                     loss.number() >= kDearLoss ? " dear" : "", text_of(move.at("regret")),
                     loss.number() == 0 ? "0" : fmt::format("{:.3f}", loss.number()));
}

std::string board_html(const engine::Rules& rules, const Boards::Board& board) {
  const auto& [summary, moves] = board;
  const bool has_regret = !summary.at("regret").is_null() || !summary.at("regret_bounds").is_null();
  const Value& player = summary.at("player");
  std::string facts = fmt::format("{} {}", summary.at("solved").flag() ? "solved in" : "unsolved after",
                                  io::counted(summary.at("guesses").integer(), "guess", "guesses"));
  if (!summary.at("loss").is_null()) facts += fmt::format(", loss {:.3f}", summary.at("loss").number());
  std::string html =
      fmt::format(R"(<section class="board"><h3>{}game {}</h3><p>Line {}: {}</p>)",
                  player.is_null() ? "" : text_of(player) + ", ", text_of(summary.at("game")),
                  summary.at("line").integer(),
                  summary.at("problem").is_null()
                      ? facts
                      : "<span class=\"failure\">" + text_of(summary.at("problem")) + "</span>");
  if (moves.empty()) return html + "</section>\n";
  html += fmt::format(R"(<table><tr><th colspan="2">guess</th><th class="number">left</th>{}</tr>)",
                      has_regret ? R"(<th class="number">loss</th><th>better</th>)" : "");
  for (const Value& move : moves) {
    html += fmt::format(R"(<tr>{}<td class="number">{}</td>{}</tr>)", guess_cells(rules, move),
                        text_of(move.at("after")),
                        has_regret ? loss_cell(move) + "<td>" + text_of(move.at("better")) + "</td>" : "");
    if (!move.at("problem").is_null())
      html += fmt::format(R"(<tr><td class="why" colspan="5">{}</td></tr>)", text_of(move.at("problem")));
  }
  return html + "</table></section>\n";
}

}  // namespace

void Boards::offer(const output::Record& summary, const output::List& moves) {
  constexpr std::size_t kMostGroups = 200;
  constexpr std::size_t kMostInAGroup = 12;
  const Value& secret = summary.at("secret");
  const auto known = secret.is_null() ? group_of_secret_.end() : group_of_secret_.find(secret.text());
  if (known == group_of_secret_.end() && groups_.size() < kMostGroups) {
    if (!secret.is_null()) group_of_secret_[secret.text()] = groups_.size();
    return groups_.push_back({{summary, moves}});
  }
  if (known != group_of_secret_.end() && groups_[known->second].size() < kMostInAGroup)
    return groups_[known->second].push_back({summary, moves});
  ++dropped_;
}

std::string review_page(const engine::Game& game, const output::List& players, const Boards& boards,
                        const std::vector<std::string>& inputs, const output::PageOrigin& origin) {
  std::string body = output::html_note(io::join(inputs, "; ")) + "<h2>Players</h2>\n" +
                     output::html_table(table_of_records(players, true)) + "<h2>Games</h2>\n";
  body += output::html_note(
      fmt::format("\"Left\" counts the secrets that are still possible after a guess. Its loss is {} more "
                  "than a best guess "
                  "would, on average over the secrets before it, if play is best from then on.",
                  game.costs().are_given() ? "what it costs" : "how many guesses it takes"));
  if (boards.dropped() > 0)
    body += output::html_note(fmt::format("{} not drawn. JSON and CSV have them all.",
                                          io::counted(boards.dropped(), "game is", "games are")));
  // Games that stand alone share their rows.
  bool is_in_shared_row = false;
  body += "<div class=\"boards\">\n";
  for (const std::vector<Boards::Board>& group : boards.groups()) {
    const bool is_shared = group.size() == 1;
    if (!std::exchange(is_in_shared_row, is_shared) || !is_shared) body += "</div><div class=\"boards\">\n";
    for (const Boards::Board& board : group) body += board_html(game.rules(), board);
  }
  return output::to_html({.title = "Recorded games of " + game.rules().name(),
                          .body = body + "</div>\n",
                          .style = std::string(kStyle),
                          .origin = origin});
}

}  // namespace bullpen::reports
