#include "reports/review_fields.hpp"

#include <algorithm>
#include <cmath>

#include "engine/game/units.hpp"

namespace bullpen::reports {
namespace {

using output::Value;
using strategies::Bounds;
using strategies::ReviewedMove;

Value unless_empty(const std::string& text) { return text.empty() ? Value() : text; }

// What a move adds to the cost of an average secret of its position, which for totals is in guesses.
std::optional<double> loss_of(const engine::Costs& costs, const ReviewedMove& move) {
  if (move.verdict == nullptr || !move.verdict->regret.is_exact()) return std::nullopt;
  if (move.weight == 0) return 0;
  return shown_cost(costs, move.verdict->regret.lower).number() / shown_weight(costs, move.weight).number();
}

void append_regret(output::Record& record, const engine::Costs& costs, std::optional<Bounds> regret,
                   std::optional<double> loss) {
  record.append("regret", regret && regret->is_exact() ? shown_cost(costs, regret->lower) : Value());
  record.append("regret_bounds",
                regret && !regret->is_exact()
                    ? output::List{shown_cost(costs, regret->lower), shown_cost(costs, regret->upper)}
                    : Value());
  record.append("loss", loss);
}

}  // namespace

output::List move_fields(const engine::Game& game, const strategies::ReviewedGame& reviewed) {
  constexpr std::size_t kFields = 15;
  output::List rows;
  for (const ReviewedMove& move : reviewed.moves) {
    output::Record row;
    row.reserve(kFields);
    row.append("game", reviewed.id);
    row.append("player", unless_empty(reviewed.player));
    row.append("turn", game.history().size() + rows.size() + 1);
    row.append("guess", move.guess);
    row.append("reply", move.reply);
    row.append("legal", move.before ? move.is_legal : Value());
    row.append("consistent", move.before ? move.is_consistent : Value());
    row.append("before", move.before);
    row.append("after", move.after);
    row.append("bits", move.after
                           ? std::log2(static_cast<double>(*move.before) / static_cast<double>(*move.after))
                           : Value());
    const strategies::Decisions::Verdict* const verdict = move.verdict;
    append_regret(row, game.costs(), verdict != nullptr ? std::optional(verdict->regret) : std::nullopt,
                  loss_of(game.costs(), move));
    row.append("better", verdict != nullptr && verdict->better ? game.text(*verdict->better) : Value());
    row.append("problem", unless_empty(move.problem));
    rows.emplace_back(std::move(row));
  }
  return rows;
}

output::Record game_fields(const engine::Game& game, const strategies::ReviewedGame& reviewed) {
  std::int64_t guesses = 0;
  std::int64_t illegal = 0;
  std::optional<Bounds> regret;
  double loss = 0;
  for (const ReviewedMove& move : reviewed.moves) {
    guesses += move.before || !reviewed.is_solved ? 1 : 0;
    illegal += move.before && !move.is_legal ? 1 : 0;
    if (move.verdict == nullptr) continue;
    const Bounds before = regret.value_or(Bounds());
    regret = {before.lower + move.verdict->regret.lower, before.upper + move.verdict->regret.upper};
    loss += loss_of(game.costs(), move).value_or(0);
  }
  output::Record fields = {
      {"game", reviewed.id},       {"line", reviewed.line}, {"player", unless_empty(reviewed.player)},
      {"secret", reviewed.secret}, {"guesses", guesses},    {"solved", reviewed.is_solved},
      {"illegal", illegal}};
  append_regret(fields, game.costs(), regret,
                regret && regret->is_exact() ? std::optional(loss) : std::nullopt);
  fields.append("problem", unless_empty(reviewed.fault));
  return fields;
}

void PlayerTotals::add(const output::Record& summary) {
  const Value& player = summary.at("player");
  const auto [place, is_new] = place_of_.try_emplace(player.is_null() ? "" : player.text(), sums_.size());
  Sums& sums = is_new ? sums_.emplace_back(Sums{player}) : sums_[place->second];
  if (!summary.at("problem").is_null()) {
    ++sums.faulty;
    return;
  }
  ++sums.games;
  sums.illegal += summary.at("illegal").integer();
  if (!summary.at("regret_bounds").is_null()) sums.has_open_loss = true;
  if (const Value& loss = summary.at("loss"); !loss.is_null()) {
    ++sums.losses;
    sums.loss += loss.number();
  }
  if (!summary.at("solved").flag()) return;
  ++sums.solved;
  sums.guesses += summary.at("guesses").integer();
}

output::List PlayerTotals::fields() const {
  const auto mean = [](double sum, std::int64_t count) {
    return count > 0 ? sum / static_cast<double>(count) : Value();
  };
  output::List rows;
  for (const Sums& sums : sums_) {
    rows.emplace_back(
        output::Record{{"player", sums.player},
                       {"games", sums.games},
                       {"solved", sums.solved},
                       {"mean_guesses", mean(static_cast<double>(sums.guesses), sums.solved)},
                       {"illegal", sums.illegal},
                       {"mean_loss", sums.has_open_loss ? Value() : mean(sums.loss, sums.losses)},
                       {"faulty", sums.faulty}});
  }
  return rows;
}

output::Table table_of_records(std::span<const Value> records, bool is_for_a_person) {
  output::Table table{.rows = decltype(table.rows)(records.size())};
  for (std::size_t column = 0; !records.empty() && column < records[0].record().fields().size(); ++column) {
    const auto value_in = [=](const Value& record) -> const Value& {
      return record.record().fields()[column].value;
    };
    if (is_for_a_person && std::ranges::all_of(records, &Value::is_null, value_in)) continue;
    std::string& name = table.columns.emplace_back(records[0].record().fields()[column].name);
    std::ranges::replace(name, '_', ' ');
    const bool is_rounded = is_for_a_person && name != "regret";
    for (std::size_t row = 0; row < records.size(); ++row) {
      const Value& value = value_in(records[row]);
      table.rows[row].reserve(records[0].record().fields().size());
      table.rows[row].push_back(is_rounded && value.holds<double>() ? output::Cell::fixed(value.number(), 3)
                                                                    : value);
    }
  }
  return table;
}

}  // namespace bullpen::reports
