#include "strategies/optimal/search_space.hpp"

#include "runtime/machine.hpp"

namespace bullpen::strategies::optimal {
namespace {

// What the limit leaves after the table, and after each thread's lists of guesses and secrets.
std::size_t spare_bytes(const engine::ResponseTable& table, const RunControl& control) {
  constexpr std::size_t kProgramBytes = std::size_t{8} << 20;
  const std::size_t each_thread = (std::size_t{1} << 20) + std::size_t{128} * table.columns();
  const std::size_t taken = table.bytes() + kProgramBytes + each_thread * (current_threads() + 2);
  return control.memory_bytes() - std::min(control.memory_bytes(), taken);
}

}  // namespace

SearchSpace::SearchSpace(const engine::ResponseTable& response_table, const Pruning& rules,
                         const RunControl& run_control)
    : table(response_table),
      game(table.game()),
      pruning(rules),
      control(run_control),
      groups(pruning.group_bounds && pruning.size_bounds
                 ? GuessGroups::make(table, spare_bytes(table, control) / 4 * 3)
                 : nullptr),
      hard_mode(game.rules().pool == engine::Pool::hard ? std::make_unique<HardModeIndex>(table) : nullptr),
      total(total_guesses(game, pruning)),
      late(late_secrets(game, pruning)),
      memo(spare_bytes(table, control) - (groups ? groups->bytes() : 0)),
      heartbeat([this] { control.throw_if_stopped(); }) {}

Node SearchSpace::node_after(std::span<const engine::Turn> turns, engine::Secrets secrets, int depth,
                             AllowedGuesses& storage) const {
  Node node{secrets, depth};
  if (turns.empty() && game.first()) node.forced = table.column_of(*game.first());
  if (hard_mode) {
    storage.demands = game.hard_mode(turns);
    hard_mode->fill(storage);
    node.allowed = &storage;
  }
  return node;
}

Node SearchSpace::child_of(const Node& parent, engine::Turn turn, engine::Secrets secrets,
                           AllowedGuesses& storage) const {
  if (parent.allowed == nullptr) return {secrets, one_less(parent.depth)};
  storage.demands = parent.allowed->demands;
  storage.demands.add(game.codes()[turn.guess], turn.reply);
  hard_mode->fill(storage);
  return {secrets, one_less(parent.depth), &storage};
}

}  // namespace bullpen::strategies::optimal
