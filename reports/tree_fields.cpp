#include "reports/tree_fields.hpp"
#include "io/csv.hpp"
#include "io/strings.hpp"

#include <algorithm>

namespace bullpen::reports {

output::Record cost_fields(const engine::Game& game, const engine::StrategyTree* tree) {
  const engine::Costs& costs = game.costs();
  if (!costs.are_given()) return {};
  return {{"cost", tree != nullptr ? shown_cost(costs, engine::cost_of(*tree, costs)) : output::Value()},
          {"weight", shown_weight(costs, costs.weight_of(game.secrets()))}};
}

output::Cell mean_cost(const output::Value& cost, const output::Value& weight) {
  if (cost.is_null() || weight.number() == 0) return {};
  return output::Cell::fixed(cost.number() / weight.number(), 4);
}

void add_cost_columns(output::Table& table, const output::Record& fields, std::string_view before) {
  const output::Value* const cost = fields.find("cost");
  if (cost == nullptr) return;
  const auto place = std::ranges::find(table.columns, before) - table.columns.begin();
  table.columns.insert(table.columns.begin() + place, {"cost", "weight", "mean cost"});
  table.rows[0].insert(table.rows[0].begin() + place,
                       {*cost, fields.at("weight"), mean_cost(*cost, fields.at("weight"))});
}

output::Record alike_fields(const engine::Game& game) {
  if (game.rules().ending != engine::Ending::known) return {};
  output::List classes;
  for (const std::vector<engine::CodeId>& members : game.alike())
    classes.emplace_back(io::texts_of(members, [&](engine::CodeId secret) { return game.text(secret); }));
  return {{"alike", std::move(classes)}};
}

void add_alike_note(output::Document& document, const output::Record& fields) {
  constexpr std::size_t kMostNames = 120;
  const output::Value* const alike = fields.find("alike");
  if (alike == nullptr || alike->list().empty()) return;
  std::string text = "No guess tells these apart, so they end together:";
  std::size_t names = 0;
  for (const output::Value& members : alike->list()) {
    for (const output::Value& name : members.list()) {
      const bool starts_class = &name == members.list().data();
      if (++names <= kMostNames)
        text += (names == 1 ? " " : starts_class ? "; " : " = ") + io::csv_cell(name.text(), "=;");
    }
  }
  document.emplace_back(output::Prose{text + (names > kMostNames ? "… JSON lists them all." : ".")});
}

std::vector<std::string> quoted_names(const std::vector<std::string>& names) {
  return io::texts_of(names, [](const std::string& name) { return io::csv_cell(name, " "); });
}

}  // namespace bullpen::reports
