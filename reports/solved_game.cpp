#include "reports/solved_game.hpp"

#include <map>

#include "io/strings.hpp"
#include "piles/pile_game.hpp"
#include "piles/wording/phrases.hpp"

namespace bullpen::reports {

using piles::Language;
using piles::OutcomeClass;
using piles::phrase;
using piles::Winner;

namespace {

output::Record winner_counts(const piles::Tally& tally, Language language) {
  output::Record counts;
  for (const Winner winner : {Winner::first, Winner::second, Winner::draw, Winner::unknown}) {
    if (winner != Winner::unknown || tally.of(winner) > 0)
      counts.set(piles::winner_name(winner, language), tally.of(winner));
  }
  return counts;
}

output::Record class_counts(const piles::Tally& tally) {
  output::Record counts;
  for (const OutcomeClass which :
       {OutcomeClass::left, OutcomeClass::right, OutcomeClass::next, OutcomeClass::previous})
    counts.set(to_string(which), tally.classes[static_cast<int>(which)]);
  return counts;
}

output::Value targets_of(const piles::Game& game, const piles::WinningMoves& moves) {
  if (!moves) return {};
  output::List targets;
  targets.reserve(moves->size());
  for (const piles::Option& move : *moves) targets.push_back(game.position_value(move.to));
  return targets;
}

// A long list names the same few moves again and again, and putting one into words is slow.
class MoveWords {
 public:
  MoveWords(const piles::Game& game, Language language) : game_(game), language_(language) {}

  std::string of(const piles::WinningMoves& moves) {
    if (!moves) return piles::winner_name(Winner::unknown, language_);
    std::string text;
    for (const piles::Option& option : *moves) {
      const auto [known, is_new] = labels_.try_emplace(option.moves);
      if (is_new) known->second = piles::moves_text(game_, option.moves, language_);
      text += (text.empty() ? "" : ", ") + piles::reached_text(game_, option.to, known->second);
    }
    return text;
  }

 private:
  const piles::Game& game_;
  Language language_;
  std::map<std::vector<piles::Move>, std::string> labels_;
};

}  // namespace

SolvedStart SolvedGame::row(piles::Position start, piles::Outcome outcome,
                            piles::WinningMoves winning_moves) const {
  SolvedStart row{std::move(start), outcome, std::move(winning_moves)};
  if (piles::is_partizan(*game)) {
    const std::optional<OutcomeClass> found = piles::class_of(*solution, row.start);
    row.more.append("class", found ? to_string(*found) : output::Value());
  }
  if (game->is_scoring()) {
    row.more.append("score", solution->score(row.start));
    row.best_moves = piles::best_moves(*solution, row.start);
  }
  if (nim_values) row.more.append("grundy", nim_value(row.start));
  return row;
}

output::Record SolvedGame::summary_fields() const {
  output::Record fields = {{"summary", winner_counts(tally, Language::english)}};
  if (piles::is_partizan(*game)) fields.set("classes", class_counts(tally));
  if (nim_values) fields.set("grundy_counts", nim_value_counts.empty() ? output::Value() : nim_value_counts);
  return fields;
}

output::Table SolvedGame::summary_table() const {
  output::Record counts = winner_counts(tally, language);
  if (piles::is_partizan(*game)) counts.set_all(class_counts(tally));
  output::Table table{.rows = {{}}};
  for (const auto& [name, count] : counts.fields()) {
    table.columns.push_back(name);
    table.rows[0].emplace_back(count);
  }
  return table;
}

output::Table SolvedGame::nim_value_table() const {
  output::Table table{{phrase(language, "grundy", "число Гранди"), phrase(language, "starts", "позиций")}};
  for (std::size_t value = 0; value < nim_value_counts.size(); ++value) {
    if (nim_value_counts[value] > 0) table.rows.push_back({value, nim_value_counts[value]});
  }
  return table;
}

std::vector<std::string> SolvedGame::unknown_parts() const {
  std::vector<std::string> parts;
  if (const std::int64_t unknown = tally.of(Winner::unknown); unknown > 0) {
    parts.push_back(phrase(language, "The winner is unknown for {} of the {} starts.",
                           "Начальных позиций, где победитель неизвестен: {} из {}.", unknown,
                           tally.starts()));
  }
  if (starts_without_moves > 0) {
    parts.push_back(phrase(language, "Starts whose winner is known, but not their winning moves: {}.",
                           "Начальных позиций, где известен победитель, но не выигрышные ходы: {}.",
                           starts_without_moves));
  }
  return parts;
}

output::List position_fields(const piles::Game& game, std::span<const SolvedStart> rows) {
  output::List list;
  list.reserve(rows.size());
  for (const SolvedStart& row : rows) {
    output::Record record;
    record.reserve(4 + row.more.fields().size());
    record.append("start", game.position_value(row.start));
    record.append("winner", to_string(row.outcome.winner));
    record.append("plies", row.outcome.length());
    record.append("winning_moves", targets_of(game, row.winning_moves));
    record.set_all(row.more);
    if (game.is_scoring()) record.append("best_moves", targets_of(game, row.best_moves));
    list.emplace_back(std::move(record));
  }
  return list;
}

// Scoring games have no plies, and their best moves say more than the winning ones.
output::Table position_table(const piles::Game& game, std::span<const SolvedStart> rows, Language language) {
  const bool is_scoring = game.is_scoring();
  output::Table table{{phrase(language, "start", "позиция"), phrase(language, "winner", "победитель")}};
  if (!is_scoring) table.columns.push_back(phrase(language, "plies", "полуходы"));
  for (const auto& [name, value] : rows.empty() ? std::span<const output::Field>() : rows[0].more.fields())
    table.columns.push_back(phrase(language, name,
                                   name == "class"   ? "класс"
                                   : name == "score" ? "перевес"
                                                     : "число Гранди"));
  table.columns.push_back(is_scoring ? phrase(language, "best moves", "лучшие ходы")
                                     : phrase(language, "winning moves", "выигрышные ходы"));
  MoveWords words(game, language);
  for (const SolvedStart& row : rows) {
    std::vector<output::Cell>& cells = table.rows.emplace_back();
    cells.reserve(table.columns.size());
    cells.emplace_back(game.position_text(row.start));
    cells[0].numeric = io::parse_integer(cells[0].text).has_value();
    cells.emplace_back(piles::winner_name(row.outcome.winner, language));
    if (!is_scoring) cells.emplace_back(row.outcome.length());
    for (const auto& [name, value] : row.more.fields()) cells.emplace_back(value);
    cells.emplace_back(words.of(is_scoring ? row.best_moves : row.winning_moves));
  }
  return table;
}

}  // namespace bullpen::reports
