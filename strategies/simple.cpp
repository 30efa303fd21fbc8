#include "strategies/plain_guesses.hpp"
#include "strategies/registry.hpp"

namespace bullpen::strategies {
namespace {

class Simple : public engine::Strategy {
  engine::CodeId choose(const engine::Position& position) const override {
    return position.game.rules().has_wins() ? position.secrets.front() : plain_guesses(position).front();
  }
};

}  // namespace

std::unique_ptr<engine::Strategy> make_simple(const Settings& /*settings*/) {
  return std::make_unique<Simple>();
}

}  // namespace bullpen::strategies
