#include "strategies/one_step.hpp"

#include <array>

#include "strategies/one_step/best_guess.hpp"

namespace bullpen::strategies {

engine::CodeId OneStepStrategy::choose(const engine::Position& position) const {
  struct Ranking {
    using Rank = std::int64_t;
    static constexpr bool favours_even_splits() { return true; }
    const OneStepStrategy& strategy;
    std::size_t secrets;

    Rank rank(const one_step::Split& split) const { return strategy.rank(split.weights); }

    // Evening out a split never raises its rank, so the evenest is the floor.
    Rank floor(std::size_t parts, bool /*may_win*/) const {
      std::array<std::uint32_t, engine::kMaxKernelRows> sizes;
      for (std::size_t i = 0; i < parts; ++i) sizes[i] = secrets / parts + (i < secrets % parts ? 1 : 0);
      return strategy.rank({sizes.data(), parts});
    }
  };
  if (position.secrets.size() <= 2 && position.game.rules().has_wins())
    return position.game.costs().heaviest_first(position.secrets)[0];
  const std::vector<std::uint32_t> weights =
      weighs_parts() ? one_step::weights_at(position) : std::vector<std::uint32_t>();
  return one_step::BestGuess(position, Ranking{*this, position.secrets.size()}, weights).find();
}

}  // namespace bullpen::strategies
