#pragma once

#include <string>
#include <vector>

#include "output/document.hpp"
#include "strategies/contest/contest.hpp"

// The fields and tables that state what `compare` found.
namespace bullpen::reports {

using strategies::ContestantKind;
using strategies::Standing;
using strategies::Standings;

struct Extras {
  bool regret = false;
  bool duels = false;
  bool spreads = false;  // of repeated timings
};

output::Record standings_fields(const engine::Game& game, const Standings& standings, Extras extras);
output::Document standings_document(const engine::Game& game, const Standings& standings, Extras extras);

// Its name, which says so if it is unfinished.
std::string row_label(const Standing& row);

output::Table standings_table(const engine::Costs& costs, const Standings& standings, bool spreads);
output::Table duel_table(const engine::Costs& costs, const Standings& standings);
// What the table cannot say: which bot is which, which means are estimates, and what the times hold.
std::vector<std::string> standings_notes(const engine::Costs& costs, const Standings& standings,
                                         bool spreads);
// "simple loses 1750 guesses in 900 decisions."
std::string regret_sentence(const engine::Costs& costs, const Standing& row);

}  // namespace bullpen::reports
