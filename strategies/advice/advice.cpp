#include "strategies/advice/advice.hpp"

#include "strategies/optimal/search.hpp"

namespace bullpen::strategies {

const StrategyEntry& strongest_quick_strategy(const engine::Game& game) {
  // Entropy scores every guess against every secret.
  constexpr std::size_t kMostPairs = std::size_t{1} << 32;
  if (is_quick_to_solve(game)) return find_strategy("optimal");
  return find_strategy(game.secrets().size() * game.codes().size() <= kMostPairs ? "entropy" : "simple");
}

engine::ResponseTable table_for(const StrategyEntry& entry, const engine::Game& game,
                                const RunControl& control) {
  if (entry.ranks_guesses) return {game, control};
  return {game, 0, control};
}

engine::CodeId next_guess(const StrategyEntry& entry, const Settings& settings, const engine::Game& game,
                          const RunControl& control) {
  if (game.first()) return *game.first();
  const engine::ResponseTable table = table_for(entry, game, control);
  const engine::Position start{game, table, game.secrets(), {}, control};
  const auto strategy = entry.make(settings);
  strategy->prepare(start);
  return strategy->choose(start);
}

}  // namespace bullpen::strategies
