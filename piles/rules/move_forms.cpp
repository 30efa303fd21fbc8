#include "piles/rules/move_forms.hpp"

namespace bullpen::piles {

using expression::Operation;

Term read_term(const Rules& rules, const expression::Expression& formula, std::optional<std::size_t> pile,
               std::int32_t node) {
  const expression::Node& top = formula.nodes()[node < 0 ? formula.root() : node];
  const std::size_t piles = rules.pile_count();
  if (top.operation == Operation::constant) return {Form::number, top.value};
  if (top.operation == Operation::variable) {
    const auto variable = static_cast<std::size_t>(top.value);
    if (variable == pile || variable == piles + kX || (piles == 1 && variable == 0)) return {Form::own};
    if (variable >= piles + kK) return {variable == piles + kK ? Form::k : Form::chosen, top.value};
    return {variable == piles + kOther || (pile && piles == 2) ? Form::rest
            : piles == 2                                       ? Form::one_of_two
                                                               : Form::other};
  }
  Term left = read_term(rules, formula, pile, top.left);
  Term right = top.right < 0 ? Term{} : read_term(rules, formula, pile, top.right);
  const bool commutes = top.operation == Operation::add || top.operation == Operation::multiply;
  if (commutes && right.form == Form::own) std::swap(left, right);  // 5 * x is x * 5
  const auto is = [&](Operation operation, Form first, Form second) {
    return top.operation == operation && left.form == first && right.form == second;
  };
  constexpr std::pair<Operation, Form> kOnOwn[] = {{Operation::add, Form::plus},
                                                   {Operation::subtract, Form::minus},
                                                   {Operation::multiply, Form::times},
                                                   {Operation::floor_divide, Form::over},
                                                   {Operation::ceil_divide, Form::over_up},
                                                   {Operation::square_root, Form::root},
                                                   {Operation::modulo, Form::remainder}};
  for (const auto& [operation, form] : kOnOwn) {
    if (is(operation, Form::own, right.form)) return {form, 0, {right}};
  }
  if (is(Operation::equal, Form::remainder, Form::number) && right.number == 0)
    return {Form::divides, 0, left.operand};
  if (is(Operation::multiply, Form::k, Form::k)) return {Form::k_squared};
  if (is(Operation::multiply, Form::k, Form::rest)) return {Form::k_times_rest};
  if (is(Operation::floor_divide, Form::number, Form::own)) return {Form::fits_in, left.number};
  if (is(Operation::add, Form::number, Form::fits_in) && left.number == 1)
    return {Form::grows_by, right.number};
  return {is(Operation::minimum, Form::one_of_two, Form::one_of_two) ? Form::one_of_two : Form::other};
}

}  // namespace bullpen::piles
