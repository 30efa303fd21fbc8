#include "reports/standings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/strings.hpp"
#include "reports/tree_fields.hpp"
#include "strategies/bots/bot.hpp"
#include "strategies/contest/duel.hpp"

namespace bullpen::reports {
namespace {

using output::Cell;
using strategies::Timing;

template <class Visit>
void for_each_duel(const Standings& standings, Visit visit) {
  const auto rows = standings.exact_rows();
  for (auto a = rows.begin(); a != rows.end(); ++a) {
    for (auto b = a + 1; b != rows.end(); ++b)
      visit((*a)->name, (*b)->name, strategies::duel((*a)->weighed, (*b)->weighed));
  }
}

// A duel counts pairs of weights, each rounded to the duel's unit.
output::Record duel_counts(const engine::Costs& costs, const Standings& standings,
                           strategies::DuelScore score) {
  const int decimals =
      2 * (costs.weight_decimals - static_cast<int>(std::lround(std::log10(standings.duel_unit))));
  return {{"wins", engine::unscaled(score.wins, decimals)},
          {"draws", engine::unscaled(score.draws, decimals)},
          {"losses", engine::unscaled(score.losses, decimals)}};
}

output::Value regret_field(const engine::Game& game, const Standing& row) {
  if (!row.regret) return {};
  output::List decisions;
  for (const strategies::Mistake& mistake : row.regret->mistakes) {
    decisions.emplace_back(output::Record{{"history", game.history_text(mistake.turns)},
                                          {"guess", game.text(mistake.guess)},
                                          {"better", game.text(mistake.better)},
                                          {"cost", shown_cost(game.costs(), mistake.cost)},
                                          {"remaining", mistake.secrets}});
  }
  return decisions;
}

output::Record row_fields(const Standing& row) {
  constexpr const char* kKinds[] = {"built-in", "tree", "bot", "heuristic"};
  output::Record record = {{"name", row.name}, {"kind", kKinds[static_cast<int>(row.kind)]}};
  if (!row.source.empty()) record.set("source", row.source);
  record.set_all(tree_fields(row.summary));
  const double mean = row.summary.average();
  if (row.kind == ContestantKind::bot) record.set("deterministic", row.tree.has_value());
  if (row.tree) return record;
  if (row.is_unfinished) {
    record.set_all(
        {{"total", {}}, {"deterministic", {}}, {"games", row.summary.secrets()}, {"unfinished", true}});
    return record;
  }
  const double margin = strategies::margin_of_mean(row.summary);
  record.set("total", {});
  record.set("interval", output::List{mean - margin, mean + margin});
  record.set("games", row.summary.secrets());
  return record;
}

output::Record time_fields(const Standing& row, bool spreads) {
  if (!spreads) return {{"seconds", row.seconds}};
  return {{"seconds", row.seconds},
          {"seconds_min", row.quantile(&Timing::seconds, 0)},
          {"seconds_max", row.quantile(&Timing::seconds, 1)},
          {"cpu_seconds", row.quantile(&Timing::cpu_seconds, 0.5)},
          {"runs", row.timings.size()}};
}

std::string runs_sentence(const Standings& standings) {
  // A stop may have come in the middle of a round.
  const std::size_t most = standings.rows.front().timings.size();
  const std::size_t fewest = standings.rows.back().timings.size();
  return fmt::format("Seconds and CPU seconds are medians of {}{}.",
                     fewest < most ? fmt::format("{} or ", fewest) : "",
                     io::counted(most, "run", "interleaved runs"));
}

// The user's own contestants are what the user came to see; without any, all strategies are.
void add_regrets(output::Document& document, const engine::Game& game, const Standings& standings) {
  const auto is_own = [](const Standing& row) { return row.regret && row.kind != ContestantKind::built_in; };
  const bool only_own = std::ranges::any_of(standings.rows, is_own);
  std::vector<const Standing*> shown;
  for (const Standing& row : standings.rows) {
    if (only_own ? is_own(row) : row.regret.has_value()) shown.push_back(&row);
  }
  const std::size_t most = shown.size() <= 2 ? 10 : 3;
  output::Table table{{"strategy", "history", "remaining", "guess", "better", "cost"}};
  std::vector<std::string> sentences;
  for (const Standing* row : shown) {
    sentences.push_back(regret_sentence(game.costs(), *row));
    const auto& mistakes = row->regret->mistakes;
    for (const auto& mistake : std::span(mistakes).first(std::min(most, mistakes.size()))) {
      table.rows.push_back({row->name, game.history_text(mistake.turns), mistake.secrets,
                            game.text(mistake.guess), game.text(mistake.better),
                            shown_cost(game.costs(), mistake.cost)});
    }
  }
  if (!table.rows.empty()) sentences.emplace_back("The costliest decisions (--format json lists them all):");
  if (!sentences.empty()) document.emplace_back(output::Prose{io::join(sentences, "\n")});
  if (!table.rows.empty()) document.emplace_back(std::move(table));
}

}  // namespace

output::Record standings_fields(const engine::Game& game, const Standings& standings, Extras extras) {
  const engine::Costs& costs = game.costs();
  const output::Value weight = shown_weight(costs, standings.weight);
  output::List rows;
  for (const Standing& row : standings.rows) {
    output::Record record = row_fields(row);
    if (standings.weight) record.set_all({{"cost", shown_cost(costs, row.cost)}, {"weight", weight}});
    record.set("gap", shown_cost(costs, standings.gap(row)));
    if (extras.regret) record.set("regret", regret_field(game, row));
    if (extras.regret && row.regret && !row.regret->optimum) record.set("regret_unfinished", true);
    record.set("stats", time_fields(row, extras.spreads));
    rows.emplace_back(std::move(record));
  }
  output::Record fields = {{"secrets", game.secrets().size()}};
  if (standings.weight) fields.set("weight", weight);
  fields.set("strategies", std::move(rows));
  if (extras.duels) {
    output::List duels;
    for_each_duel(standings, [&](const std::string& a, const std::string& b, strategies::DuelScore score) {
      output::Record duel = {{"a", a}, {"b", b}};
      duel.set_all(duel_counts(costs, standings, score));
      duels.emplace_back(std::move(duel));
    });
    fields.set("duels", std::move(duels));
    if (standings.weight) fields.set("duel_unit", shown_weight(costs, standings.duel_unit));
  }
  output::List failures;
  for (const auto& [name, cause] : standings.dropouts)
    failures.emplace_back(output::Record{{"name", name}, {"cause", cause}});
  if (!failures.empty()) fields.set("failures", std::move(failures));
  return fields;
}

std::string row_label(const Standing& row) {
  return row.is_unfinished ? row.name + " (unfinished)" : row.name;
}

output::Table standings_table(const engine::Costs& costs, const Standings& standings, bool spreads) {
  output::Table table{{"strategy", "total", "average", "worst", "gap", "seconds", "distribution"}};
  if (spreads) table.columns.insert(table.columns.end() - 1, {"seconds min", "seconds max", "cpu seconds"});
  if (standings.weight) table.columns.insert(table.columns.begin() + 4, {"cost", "mean cost"});
  const auto is_estimate = [](const Standing& row) { return !row.tree && !row.is_unfinished; };
  const bool estimates = std::ranges::any_of(standings.rows, is_estimate);
  if (estimates) table.columns.insert(table.columns.begin() + 3, "margin");
  for (const Standing& row : standings.rows) {
    auto& cells = table.rows.emplace_back(std::vector<Cell>{
        row_label(row), row.tree ? row.summary.total() : Cell(), Cell::fixed(row.summary.average(), 4),
        row.summary.worst(), shown_cost(costs, standings.gap(row))});
    if (standings.weight)
      cells.insert(cells.begin() + 4, {shown_cost(costs, row.cost), mean_cost(row.cost, standings.weight)});
    const output::Record times = time_fields(row, spreads);
    for (const auto& [name, value] : times.fields()) {
      if (name != "runs") cells.push_back(Cell::fixed(value.number(), spreads ? 4 : 3));
    }
    cells.emplace_back(row.summary.distribution);
    if (estimates)
      cells.insert(cells.begin() + 3,
                   !is_estimate(row) ? Cell() : Cell::fixed(strategies::margin_of_mean(row.summary), 4));
  }
  return table;
}

output::Table duel_table(const engine::Costs& costs, const Standings& standings) {
  output::Table table{{"a", "b", "wins", "draws", "losses", "win percent", "draw percent", "loss percent"}};
  for_each_duel(standings, [&](const std::string& a, const std::string& b, strategies::DuelScore score) {
    const auto percent = [&](std::int64_t pairs) { return Cell::fixed(score.percent(pairs), 2); };
    const output::Record counts = duel_counts(costs, standings, score);
    table.rows.push_back({a, b, counts.at("wins"), counts.at("draws"), counts.at("losses"),
                          percent(score.wins), percent(score.draws), percent(score.losses)});
  });
  return table;
}

std::vector<std::string> standings_notes(const engine::Costs& costs, const Standings& standings,
                                         bool spreads) {
  const auto is_bot = [](const Standing& row) { return row.kind == ContestantKind::bot; };
  const bool several = std::ranges::count_if(standings.rows, is_bot) > 1;
  std::vector<std::string> notes;
  for (const Standing& row : standings.rows) {
    if (several && is_bot(row)) notes.push_back(fmt::format("{} is {}", row.name, row.source));
    if (row.is_unfinished) {
      notes.push_back(fmt::format(
          "{} is unfinished: its figures are for the {} that it had played, which need not be typical.",
          row.name, io::counted(row.summary.secrets(), "game", "games")));
    }
    if (row.tree || row.is_unfinished) continue;
    notes.push_back(fmt::format(
        "{} is not deterministic, so it has no tree, regret or duels. Its mean over {} games with "
        "random secrets is {:.3f} ± {:.3f} (95% interval).",
        row.name, row.summary.secrets(), row.summary.average(), strategies::margin_of_mean(row.summary)));
  }
  if (standings.weight) {
    notes.push_back(fmt::format(
        "The secrets weigh {} together. Gaps and regret are in cost, and duels count pairs by weight{}.",
        Cell(shown_weight(costs, standings.weight)).text,
        standings.duel_unit == 1
            ? ""
            : ", rounded to units of " + Cell(shown_weight(costs, standings.duel_unit)).text));
  }
  if (spreads && !standings.rows.empty()) notes.push_back(runs_sentence(standings));
  if (standings.table_seconds) {
    notes.push_back(
        fmt::format("The response table was built once, in {:.4f} s, which is in no strategy's time.",
                    *standings.table_seconds));
  }
  return notes;
}

std::string regret_sentence(const engine::Costs& costs, const Standing& row) {
  const auto& [mistakes, optimum] = row.regret.value();
  if (mistakes.empty())
    return row.name + (optimum ? " loses nothing." : " was not measured before the stop.");
  std::int64_t cost = 0;
  for (const strategies::Mistake& mistake : mistakes) cost += mistake.cost;
  return fmt::format("{} loses {}{} in {}.", row.name, optimum ? "" : "at least ",
                     costs.are_given() ? "a cost of " + Cell(shown_cost(costs, cost)).text
                                       : io::counted(cost, "guess", "guesses"),
                     io::counted(mistakes.size(), "decision", "decisions"));
}

output::Document standings_document(const engine::Game& game, const Standings& standings, Extras extras) {
  output::Document document{standings_table(game.costs(), standings, extras.spreads)};
  if (const auto notes = standings_notes(game.costs(), standings, extras.spreads); !notes.empty())
    document.emplace_back(output::Prose{io::join(notes, "\n")});
  if (extras.regret) add_regrets(document, game, standings);
  if (extras.duels) document.emplace_back(duel_table(game.costs(), standings));
  return document;
}

}  // namespace bullpen::reports
