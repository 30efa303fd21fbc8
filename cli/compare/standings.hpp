#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/game/game.hpp"
#include "engine/trees/strategy_tree.hpp"
#include "output/document.hpp"
#include "strategies/contest/regret.hpp"

// What `compare` found, and the fields and tables that state it.
namespace bullpen::cli {

enum class ContestantKind { built_in, tree, bot };

struct Standing {
  std::string name;
  ContestantKind kind;
  std::string source;                        // a tree's path or a bot's command
  std::optional<engine::StrategyTree> tree;  // absent for a bot that is not deterministic
  engine::TreeSummary summary;               // then of the games that it played
  double seconds = 0;
  std::optional<strategies::Regret> regret;
};

struct Dropout {
  std::string name;
  std::string cause;
};

struct Standings {
  std::vector<Standing> rows;
  std::vector<Dropout> dropouts;
  std::optional<std::int64_t> optimum;

  // Null unless both the total and the optimum are known.
  output::Value gap(const Standing& row) const;
  // The rows with a tree: only their distributions are exact.
  std::vector<const Standing*> exact_rows() const;
};

struct Extras {
  bool regret = false;
  bool duels = false;
};

output::Record standings_fields(const engine::Game& game, const Standings& standings, Extras extras);
output::Document standings_document(const engine::Game& game, const Standings& standings, Extras extras);

output::Table standings_table(const Standings& standings);
// What the table cannot say: which bot is which, and which means are estimates.
std::vector<std::string> standings_notes(const Standings& standings);
// "simple loses 1750 guesses in 900 decisions."
std::string regret_sentence(const Standing& row);

}  // namespace bullpen::cli
