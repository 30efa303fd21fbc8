#include "reports/tree_fields.hpp"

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

}  // namespace bullpen::reports
