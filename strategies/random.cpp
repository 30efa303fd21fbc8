#include "engine/game/mix.hpp"
#include "strategies/plain_guesses.hpp"
#include "strategies/registry.hpp"

namespace bullpen::strategies {
namespace {

// The draw comes from the seed and the turns so far, so it does not depend on which thread asks, or when.
class Random : public engine::Strategy {
 public:
  explicit Random(std::uint64_t seed) : seed_(seed) {}

  engine::CodeId choose(const engine::Position& position) const override {
    std::uint64_t draw = engine::mix(seed_);
    for (const engine::Turn& turn : position.turns)
      draw = engine::mix(draw ^ (std::uint64_t{turn.guess} << 16 | turn.reply));
    if (position.game.rules().has_wins()) return position.secrets[draw % position.secrets.size()];
    const std::vector<engine::CodeId> guesses = plain_guesses(position);
    return guesses[draw % guesses.size()];
  }

 private:
  std::uint64_t seed_;
};

}  // namespace

std::unique_ptr<engine::Strategy> make_random(const Settings& settings) {
  return std::make_unique<Random>(settings.seed);
}

}  // namespace bullpen::strategies
