#include "piles/solver/line_moves.hpp"

#include <numeric>

#include "expression/arithmetic.hpp"

namespace bullpen::piles {
namespace {

using expression::Expression;
using expression::Node;
using expression::Operation;

constexpr std::int64_t kLargestStep = 1 << 20;

// What a formula gains, wherever it is evaluated, when each variable gains its `shift`. Nothing if that is
// not plainly the same everywhere.
std::optional<std::int64_t> gain_of(const Expression& formula, PositionView shift, std::int32_t index) {
  if (index < 0) return 0;
  const Node& node = formula.nodes()[index];
  if (node.operation == Operation::constant) return 0;
  if (node.operation == Operation::variable) return shift[node.value];
  const auto left = gain_of(formula, shift, node.left);
  const auto right = gain_of(formula, shift, node.right);
  if (!left || !right) return std::nullopt;
  if (*left == 0 && *right == 0) return 0;
  const auto number = [&](std::int32_t operand) {
    const Node& own = formula.nodes()[operand];
    return own.operation == Operation::constant ? own.value : 0;
  };
  const auto result = [&](std::int64_t a, std::int64_t b) {
    std::int64_t value = 0;
    return expression::apply(node.operation, a, b, value) ? std::optional(value) : std::nullopt;
  };
  switch (node.operation) {
    case Operation::negate:
    case Operation::add:
    case Operation::subtract:
      return result(*left, *right);
    case Operation::minimum:
    case Operation::maximum:
      return left == right ? left : std::nullopt;
    case Operation::multiply:
      if (number(node.left) != 0) return result(number(node.left), *right);
      return number(node.right) != 0 ? result(*left, number(node.right)) : std::nullopt;
    case Operation::floor_divide:
      if (number(node.right) <= 0 || *left % number(node.right) != 0) return std::nullopt;
      return *left / number(node.right);
    default:
      return std::nullopt;
  }
}

// The same, when the piles and k gain so much.
std::optional<std::int64_t> gain_of(const Expression& formula, std::size_t pile, Position shift,
                                    std::int64_t k) {
  const std::int64_t all = std::accumulate(shift.begin(), shift.end(), std::int64_t{0});
  shift.insert(shift.end(), {shift[pile], all - shift[pile], k});
  return gain_of(formula, shift, formula.root());
}

// The step, if the move changes each pile by k times a number of its own.
std::optional<Position> step_of(const MoveRule& rule, std::size_t pile, std::size_t piles) {
  std::vector<MoveRule::Assignment> changes = rule.set;
  if (rule.each) changes.push_back({pile, *rule.each});
  Position step(piles);
  for (const auto& [changed, formula] : changes) {
    for (std::size_t other = 0; other < piles; ++other) {
      Position one(piles);
      one[other] = 1;
      if (gain_of(formula, pile, one, 0) != (other == changed ? 1 : 0)) return std::nullopt;
    }
    const std::optional<std::int64_t> own = gain_of(formula, pile, Position(piles), 1);
    if (!own || *own > kLargestStep || *own < -kLargestStep ||
        formula.evaluate(Position(piles + kMoveVariables)) != 0)
      return std::nullopt;
    step[changed] = *own;
  }
  return step;
}

// Whether the farthest target from p + step is that from p: k's bound is one less there, or is never met
// before a pile would be negative.
bool ends_alike(const Rules& rules, const std::vector<Axis>& box, const Expression& most, std::size_t pile,
                const Position& step) {
  if (!most.is_constant()) return gain_of(most, pile, step, 0) == -1;
  for (std::size_t index = 0; index < box.size() && !rules.is_signed; ++index) {
    if (step[index] < 0 && box[index].origin / -step[index] <= most.evaluate()) return true;
  }
  return false;
}

}  // namespace

std::vector<LineMove> find_line_moves(const Rules& rules, const std::vector<Axis>& box) {
  std::vector<LineMove> lines;
  for (std::size_t kind = 0; kind < rules.moves.size(); ++kind) {
    const MoveRule& rule = rules.moves[kind];
    if (!rule.k || rule.when_k || !rule.choose.empty() || !rule.k->least.is_constant() ||
        rule.k->least.evaluate() < 1)
      continue;
    for (std::size_t pile = 0; pile < rules.places_of(rule); ++pile) {
      const std::optional<Position> step = step_of(rule, pile, box.size());
      bool goes_on = step && *step != Position(box.size());
      for (std::size_t index = 0; goes_on && index < box.size(); ++index)
        goes_on = (*step)[index] * box[index].direction >= 0;
      if (!goes_on || !ends_alike(rules, box, rule.k->most, pile, *step)) continue;
      lines.push_back({kind, pile, rule, rule.k->least.evaluate(), *step});
      lines.back().unguarded.when.reset();
    }
  }
  return lines;
}

}  // namespace bullpen::piles
