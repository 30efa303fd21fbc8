#pragma once

#include "piles/rules/rules.hpp"

// The usual forms of a move's formulas, which have words of their own in a statement.
namespace bullpen::piles {

// x is the pile that changes, and n a number.
enum class Form {
  other,
  number,
  own,   // x
  rest,  // the other piles together
  k,
  chosen,     // one of the numbers of `choose`
  plus,       // x + operand
  minus,      // x - operand
  times,      // x * operand
  over,       // x // operand
  over_up,    // ceil_div(x, operand)
  root,       // isqrt(x)
  remainder,  // x % operand
  divides,    // x % operand == 0
  k_squared,  // k * k
  k_times_rest,
  fits_in,     // n // x
  grows_by,    // 1 + n // x
  one_of_two,  // in a game of two piles: either of them, or the smaller
};

struct Term {
  Form form = Form::other;
  std::int64_t number = 0;    // n, or the variable of a chosen number
  std::vector<Term> operand;  // one, for the forms that have it

  bool operator==(const Term&) const = default;
  bool is(Form whole, Form part) const { return form == whole && operand[0].form == part; }
  // The number of `number`, `fits_in` or `grows_by`, or the operand of another form if it is a number.
  std::optional<std::int64_t> number_of(Form wanted) const {
    if (form != wanted || (!operand.empty() && operand[0].form != Form::number)) return std::nullopt;
    return operand.empty() ? number : operand[0].number;
  }
};

// In a move with `set`, `pile` is the one that the formula is for.
Term read_term(const Rules& rules, const expression::Expression& formula,
               std::optional<std::size_t> pile = {}, std::int32_t node = -1);

}  // namespace bullpen::piles
