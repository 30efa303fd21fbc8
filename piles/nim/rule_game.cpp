#include "piles/nim/rule_game.hpp"

#include "piles/nim/nim_solver.hpp"
#include "piles/nim/subtraction.hpp"
#include "piles/pile_game.hpp"

namespace bullpen::piles::nim {
namespace {

using expression::Expression;
using expression::Node;
using expression::Operation;

// The right operand, if the formula is `operation` with the heap on its left.
const Node* operand_beside_heap(const Expression& formula, Operation operation) {
  const std::vector<Node>& nodes = formula.nodes();
  if (nodes.back().operation != operation) return nullptr;
  const Node& left = nodes[nodes.back().left];
  const bool is_heap = left.operation == Operation::variable && (left.value == 0 || left.value == 1 + kX);
  return is_heap ? &nodes[nodes.back().right] : nullptr;
}

// Such an end changes nothing where every move takes something.
bool ends_at_most_when_empty(const Rules& rules) {
  if (!rules.last_mover_wins.is_constant() || rules.last_mover_wins.evaluate() == 0) return false;
  if (rules.end.is_constant()) return rules.end.evaluate() == 0;
  const Node* bound = operand_beside_heap(rules.end, Operation::equal);
  if (bound == nullptr) bound = operand_beside_heap(rules.end, Operation::less_equal);
  return bound != nullptr && bound->operation == Operation::constant && bound->value == 0;
}

// Empty unless every move takes a fixed amount, or any amount of a fixed range, whatever the heap.
std::vector<Heap> subtraction_set(const Rules& rules) {
  if (rules.is_signed || rules.legal || !ends_at_most_when_empty(rules)) return {};
  std::vector<Heap> amounts;
  for (const MoveRule& move : rules.moves) {
    if (move.when || move.when_k || !move.choose.empty() || (!move.each && move.set.empty())) return {};
    if (move.k && !(move.k->least.is_constant() && move.k->most.is_constant())) return {};
    const Node* amount = operand_beside_heap(move.each ? *move.each : move.set[0].value, Operation::subtract);
    if (amount == nullptr) return {};
    if (move.k ? amount->operation != Operation::variable || amount->value != 1 + kK
               : amount->operation != Operation::constant) {
      return {};
    }
    const Heap least = move.k ? move.k->least.evaluate() : amount->value;
    const Heap most = move.k ? move.k->most.evaluate() : amount->value;
    if (least < 1 || most < least || most > kMaxSubtraction || most - least >= kMaxChoicesOfK) return {};
    for (Heap taken = least; taken <= most; ++taken) amounts.push_back(taken);
  }
  return amounts;
}

class RuleGame : public HeapGame {
 public:
  explicit RuleGame(Rules rules) : game_(std::move(rules)) {}

  void extend(Nimbers& values, std::size_t count, const RunControl& control) override {
    try {
      for (auto heap = static_cast<Heap>(values.size()); values.size() < count; ++heap)
        values.push_back(solver_.value({&heap, 1}, control, values));
    } catch (const Stopped&) {
      if (!control.stop_requested()) throw;
    }
  }

  std::optional<PeriodTheorem> theorem() const override { return std::nullopt; }
  bool splits() const override { return game_.rules().most_parts() > 1; }

  void list_moves(Heap heap, std::vector<Parts>& moves) const override {
    const Ending ending = game_.ending({&heap, 1});
    if (ending == Ending::last_mover_loses) {
      throw InputError(
          "{}: the last mover wins at some heaps and loses at {}, so the game has no nim "
          "values; use 'pile solve'",
          game_.rules().source, heap);
    }
    Moves listed;
    if (ending == Ending::none) game_.list_moves({&heap, 1}, listed);
    for (std::size_t i = 0; i < listed.size(); ++i) {
      const PositionView to = listed.to(i);
      Parts& parts = moves.emplace_back(Parts{to[0], to.size() > 1 ? to[1] : 0});
      for (std::size_t part = 2; part < to.size() && to[part] != 0; ++part) parts.more.push_back(to[part]);
    }
  }

 private:
  // A move may lead to a larger heap.
  Nimber value_of_part(Heap heap, const NimValues& known) const override {
    return solver_.value({&heap, 1}, {}, known.values);
  }

  PileGame game_;
  mutable NimSolver solver_{game_};
};

}  // namespace

std::unique_ptr<HeapGame> make_rule_game(Rules rules, bool only_moves) {
  if (only_moves && rules.is_misere) {
    rules.is_misere = false;
    rules.last_mover_wins = Expression(1);
  }
  const char* obstacle = rules.pile_count() != 1 ? "one pile; use 'pile solve --grundy'"
                         : rules.is_partizan()   ? "the same moves for both players; use 'pile solve'"
                         : rules.has_memory()
                             ? "moves without 'no_repeat' and 'once'; use 'pile solve --grundy'"
                         : rules.is_misere ? "normal play, in which the last mover wins; add --misere"
                                           : nullptr;
  if (obstacle != nullptr) throw InputError("{}: nim values of heaps need {}", rules.source, obstacle);
  std::vector<Heap> amounts = subtraction_set(rules);
  if (!amounts.empty()) return std::make_unique<SubtractionGame>(std::move(amounts));
  return std::make_unique<RuleGame>(std::move(rules));
}

}  // namespace bullpen::piles::nim
