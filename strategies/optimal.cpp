#include "strategies/optimal/search.hpp"
#include "strategies/registry.hpp"

namespace bullpen::strategies {
namespace {

// Solves the game once, then plays from the tree. Contests time it, so it starts cold.
class Searched : public engine::Strategy {
 public:
  explicit Searched(std::optional<int> width) : width_(width) {}

 private:
  void prepare(const engine::Position& start) override {
    SearchResult result = search(start.table, {.width = width_, .starts_cold = true}, start.control);
    if (result.stopped) start.control.throw_if_stopped();
    tree_ = std::move(result.tree.value());
  }

  engine::CodeId choose(const engine::Position& position) const override {
    return tree_.follow(position.turns)->guess;
  }

  std::optional<int> width_;
  engine::StrategyTree tree_;
};

}  // namespace

std::unique_ptr<engine::Strategy> make_optimal(const Settings& /*settings*/) {
  return std::make_unique<Searched>(std::nullopt);
}

std::unique_ptr<engine::Strategy> make_narrow_search(int width) { return std::make_unique<Searched>(width); }

}  // namespace bullpen::strategies
