#include "strategies/advice/guesser.hpp"

#include "strategies/advice/advice.hpp"

namespace bullpen::strategies {

std::vector<engine::CodeId> Guesser::possible_secrets() const {
  const std::vector<engine::Clue> clues = game_.clues(turns);
  std::vector<engine::CodeId> possible;
  for (const engine::CodeId secret : game_.secrets()) {
    if (engine::fits(game_.feedback(), game_.codes()[secret], clues)) possible.push_back(secret);
  }
  return possible;
}

std::string Guesser::contradiction() const {
  std::vector<engine::Code> secrets;
  for (const engine::CodeId secret : game_.secrets()) secrets.push_back(game_.codes()[secret]);
  const std::vector<engine::Clue> clues = game_.clues(turns);
  return engine::explain_contradiction(game_.rules(), secrets, std::span(clues).last(turns.size()));
}

Guesser::Advice Guesser::advice(const StrategyEntry* strategy, const Settings& settings,
                                const RunControl& control) const {
  engine::Rules rules = game_.rules();
  rules.history = game_.history_text(turns);
  if (!turns.empty()) rules.first.clear();
  // A history narrows the secrets but not the codes, so the guess has the same number in both games.
  const engine::Game now(std::move(rules));
  if (strategy == nullptr) strategy = &strongest_quick_strategy(now);
  return {next_guess(*strategy, {settings.seed + turns.size()}, now, control), strategy->name};
}

}  // namespace bullpen::strategies
