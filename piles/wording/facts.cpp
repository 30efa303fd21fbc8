#include "piles/wording/facts.hpp"

#include <cmath>

#include "piles/phrase.hpp"
#include "piles/pile_game.hpp"
#include "piles/rules/typeset.hpp"

namespace bullpen::piles {

using expression::Expression;
using expression::Node;
using expression::Operation;

std::string fact(const Expression& formula, std::int32_t index, PositionView variables, Language language) {
  const Node& node = formula.nodes()[index];
  const auto value = [&](std::int32_t part) { return formula.evaluate_part(part, variables); };
  const auto of = [&](std::int32_t part) { return fact(formula, part, variables, language); };
  const bool holds = value(index) != 0;
  if (node.operation == Operation::logical_not) return of(node.left);
  if (node.operation == Operation::logical_and || node.operation == Operation::logical_or) {
    const bool one_decides = holds == (node.operation == Operation::logical_or);
    if (one_decides) return of((value(node.left) != 0) == holds ? node.left : node.right);
    return of(node.left) + phrase(language, " and ", " и ") + of(node.right);
  }
  expression::Scope numbers;
  for (const std::int64_t number : variables)
    numbers.variables.push_back(number < 0 ? fmt::format("({})", number) : std::to_string(number));
  const auto worked_out = [&](std::int32_t part) {
    const std::string result = typeset(Expression(value(part)), {}, language);
    return formula.nodes()[part].operation <= Operation::variable
               ? result
               : typeset(formula, numbers, language, part) + " = " + result;
  };
  if (node.operation == Operation::is_prime)
    return phrase(language, "{} is {}a prime", "{} — {}простое число", worked_out(node.left),
                  holds ? "" : phrase(language, "not ", "не "));
  if (node.operation < Operation::equal) return worked_out(index);

  const Node& left = formula.nodes()[node.left];
  if (left.operation == Operation::modulo && node.operation <= Operation::not_equal) {
    if (value(left.right) != 2)
      return phrase(language, "{} leaves {} on division by {}", "{0} даёт остаток {1} при делении на {2}",
                    worked_out(left.left), value(node.left), value(left.right));
    return value(node.left) == 0
               ? phrase(language, "{} is even", "{} — чётное число", worked_out(left.left))
               : phrase(language, "{} is odd", "{} — нечётное число", worked_out(left.left));
  }
  // For each relation in order: its sign if it fails, and if it holds.
  constexpr std::string_view kSigns[][2] = {{"≠", "="}, {"=", "≠"}, {"≥", "<"},
                                            {">", "≤"}, {"≤", ">"}, {"<", "≥"}};
  const std::string_view sign =
      kSigns[static_cast<int>(node.operation) - static_cast<int>(Operation::equal)][holds ? 1 : 0];
  if (sign == "=" && formula.nodes()[node.right].operation == Operation::constant)
    return left.operation <= Operation::variable
               ? phrase(language, "it is exactly {}", "получилось ровно {}", value(node.left))
               : worked_out(node.left);
  return fmt::format("{} {} {}", worked_out(node.left), sign, worked_out(node.right));
}

std::string end_reason(const Game& game, PositionView position, Language language) {
  const Ending ending = game.ending(position);
  if (ending == Ending::none && !game.can_move(position))
    return phrase(language, "no move is left", "ходов больше нет");
  const auto* piles = dynamic_cast<const PileGame*>(&game);
  if (piles == nullptr || piles->rules().end.is_constant()) return "";
  const Expression& end = piles->rules().end;
  const Expression& wins = piles->rules().last_mover_wins;
  std::string reason = fact(end, end.root(), position, language);
  if (ending == Ending::none || wins.is_constant()) return reason;
  return reason +
         (ending == Ending::last_mover_wins ? phrase(language, " and ", " и ")
                                            : phrase(language, ", but ", ", но ")) +
         fact(wins, wins.root(), position, language);
}

std::string because_of_end(const Game& game, PositionView position, Language language) {
  const std::string reason = end_reason(game, position, language);
  return reason.empty() ? "" : ": " + reason;
}

std::optional<double> distance_to_end(const Game& game, PositionView position) {
  const auto* piles = dynamic_cast<const PileGame*>(&game);
  if (piles == nullptr) return std::nullopt;
  const Expression& end = piles->rules().end;
  const Node& root = end.nodes().back();
  if (root.operation < Operation::less || root.operation > Operation::greater_equal) return std::nullopt;
  return std::abs(static_cast<double>(end.evaluate_part(root.left, position)) -
                  static_cast<double>(end.evaluate_part(root.right, position)));
}

}  // namespace bullpen::piles
