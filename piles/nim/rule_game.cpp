#include "piles/nim/rule_game.hpp"

#include <map>
#include <utility>

#include "piles/nim/nim_solver.hpp"
#include "piles/nim/subtraction_variants.hpp"
#include "piles/pile_game.hpp"
#include "piles/solver/score_solver.hpp"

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

// One player's amounts, each with its best score. Empty unless each of his moves takes a fixed amount, or any
// amount of a fixed range, and scores the same whatever the heap.
std::map<Heap, std::int64_t> subtraction_set(const Rules& rules, bool of_second_player = false) {
  if (rules.is_signed || rules.legal || rules.remembers_moves() || !ends_at_most_when_empty(rules)) return {};
  std::map<Heap, std::int64_t> amounts;
  for (const MoveRule& move : rules.moves) {
    if (!move.is_for(of_second_player)) continue;
    if (move.when || move.when_k || !move.choose.empty() || (!move.each && move.set.empty())) return {};
    if (move.k && !(move.k->least.is_constant() && move.k->most.is_constant())) return {};
    if (move.score && (move.score->uses(0) || move.score->uses(1 + kX))) return {};
    const Node* amount = operand_beside_heap(move.each ? *move.each : move.set[0].value, Operation::subtract);
    if (amount == nullptr) return {};
    if (move.k ? amount->operation != Operation::variable || amount->value != 1 + kK
               : amount->operation != Operation::constant) {
      return {};
    }
    const Heap least = move.k ? move.k->least.evaluate() : amount->value;
    const Heap most = move.k ? move.k->most.evaluate() : amount->value;
    if (least < 1 || most < least || most > kMaxSubtraction || most - least >= kMaxChoicesOfK) return {};
    for (Heap taken = least; taken <= most; ++taken) {
      std::int64_t score = 0;
      try {
        if (move.score) score = move.score->evaluate(Position{0, 0, 0, taken});
      } catch (const expression::ArithmeticError&) {
        return {};  // PileGame names the move and the heap
      }
      std::int64_t& best = amounts.try_emplace(taken, score).first->second;
      best = std::max(best, score);
    }
  }
  return amounts;
}

SubtractionGame moves_of(const std::map<Heap, std::int64_t>& set) {
  std::vector<Heap> amounts;
  for (const auto& [amount, score] : set) amounts.push_back(amount);
  return SubtractionGame(std::move(amounts));
}

// A stop of the run only ends the values, and any other limit is passed on.
template <class ValueOf>
void append_values(Nimbers& values, std::size_t count, const RunControl& control, ValueOf value_of) {
  try {
    while (values.size() < count) values.push_back(value_of(std::ssize(values)));
  } catch (const Stopped&) {
    if (!control.stop_requested()) throw;
  }
}

// The scores or the outcome classes of any rules.
class RuleSequence : public HeapSequence {
 public:
  explicit RuleSequence(Rules rules) : game_(std::move(rules)) {}

  ValueKind kind() const override { return game_.is_scoring() ? ValueKind::score : ValueKind::outcome_class; }
  std::optional<PeriodTheorem> theorem() const override { return std::nullopt; }

  void extend(Nimbers& values, std::size_t count, const RunControl& control) override {
    append_values(values, count, control, [&](Heap heap) {
      const auto lead = [&](std::int64_t turn) {
        return solver_.value(PositionView(std::array{heap, turn}).first(game_.width()), control);
      };
      if (game_.is_scoring()) return stored_lead(lead(0), heap);
      return static_cast<Nimber>(
          class_of(winner_by_lead(lead(0)), winner_by_lead(lead(kSecondToMove))).value());
    });
  }

 private:
  PileGame game_;
  ScoreSolver solver_{game_};
};

class RuleGame : public HeapGame {
 public:
  explicit RuleGame(Rules rules) : game_(std::move(rules)) {}

  void extend(Nimbers& values, std::size_t count, const RunControl& control) override {
    append_values(values, count, control,
                  [&](Heap heap) { return solver_.value_of_heap(heap, values, control); });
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
    return solver_.value_of_heap(heap, known.values, {});
  }

  PileGame game_;
  mutable NimSolver solver_{game_};
};

Rules in_normal_play(Rules rules) {
  if (std::exchange(rules.is_misere, false)) rules.last_mover_wins = Expression(1);
  return rules;
}

}  // namespace

std::unique_ptr<HeapGame> make_rule_game(Rules rules, bool only_moves) {
  if (only_moves) rules = in_normal_play(std::move(rules));
  const char* obstacle = rules.pile_count() != 1 ? "one pile; use 'pile solve --grundy'"
                         : rules.has_memory()
                             ? "moves without 'no_repeat' and 'once'; use 'pile solve --grundy'"
                         : rules.is_misere ? "normal play, in which the last mover wins; add --misere"
                                           : nullptr;
  if (obstacle != nullptr) throw InputError("{}: nim values of heaps need {}", rules.source, obstacle);
  if (const auto set = subtraction_set(rules); !set.empty())
    return std::make_unique<SubtractionGame>(moves_of(set));
  return std::make_unique<RuleGame>(std::move(rules));
}

std::unique_ptr<HeapSequence> make_rule_sequence(Rules rules) {
  if (rules.pile_count() != 1)
    throw InputError("{}: values of heaps need one pile; use 'pile solve'", rules.source);
  if (rules.most_parts() > 0)
    throw InputError("{}: a heap can be split only in a game without 'player' and 'score'", rules.source);
  const Rules normal = in_normal_play(rules);
  const auto left = subtraction_set(normal);
  const auto right = subtraction_set(normal, true);
  if (!rules.is_scoring() && !left.empty() && !right.empty())
    return std::make_unique<PartizanSubtraction>(moves_of(left), moves_of(right), rules.is_misere);
  if (rules.is_partizan() || left.empty()) return std::make_unique<RuleSequence>(std::move(rules));
  std::vector<std::int64_t> scores;
  for (const auto& [amount, score] : left) scores.push_back(score);
  return std::make_unique<ScoringSubtraction>(moves_of(left), std::move(scores));
}

}  // namespace bullpen::piles::nim
