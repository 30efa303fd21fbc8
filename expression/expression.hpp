#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "runtime/errors.hpp"

// Expressions over checked 64-bit integers, read as Python reads them: + - * // % (floor), chained
// comparisons, and or not, true false, min max abs ceil_div gcd is_prime xor isqrt pow digit_sum. A truth is
// 1 or 0.
namespace bullpen::expression {

inline constexpr int kMaxNesting = 100;  // brackets, calls and signs inside one another
inline constexpr std::size_t kMaxTokens = 2000;
inline constexpr int kMaxCallArguments = 4;  // of a caller's function

// Text that is no expression. what() reads "unknown name 'y' (known: x) at column 3 of '1+y'".
class SyntaxError : public InputError {
 public:
  SyntaxError(std::string cause, int column, std::string_view text);
  const std::string& cause() const { return cause_; }
  int column() const { return column_; }  // from 1, in characters

 private:
  std::string cause_;
  int column_;
};

// what() is a cause such as "overflow" or "division by zero"; the caller adds the place.
class ArithmeticError : public InputError {
 public:
  using InputError::InputError;
};

struct Function {
  std::string name;
  int least_arguments = 0;
  int most_arguments = 0;
  bool is_condition = false;
  // If it has these, its value is a place among them, and it is only compared with one: class == L, or "L".
  std::vector<std::string> labels;
};

// The names that an expression may use. A variable hides a constant of the same name.
struct Scope {
  std::vector<std::string> variables;
  std::vector<std::pair<std::string, std::int64_t>> constants;
  std::vector<Function> functions;
};

class Expression;

// Computes the functions of a Scope, which it knows by their place in Scope::functions.
class Calls {
 public:
  virtual ~Calls() = default;
  virtual std::int64_t call(std::size_t function, std::span<const std::int64_t> arguments) = 0;
  // A function may instead evaluate its one argument itself, which is that node of the expression.
  virtual bool takes_formula(std::size_t /*function*/) const { return false; }
  virtual std::int64_t call_with_formula(std::size_t /*function*/, const Expression& /*expression*/,
                                         std::int32_t /*argument*/) {
    return 0;
  }
};

enum class Operation : std::uint8_t {
  constant,
  variable,
  call,      // `left` is its first argument, or -1
  argument,  // `left` is the value, `right` the next argument or -1
  // One operand:
  negate,
  absolute,
  is_prime,
  square_root,
  digit_sum,
  logical_not,
  // Two operands:
  add,
  subtract,
  multiply,
  floor_divide,
  ceil_divide,
  modulo,
  minimum,
  maximum,
  gcd,
  exclusive_or,
  power,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  logical_and,
  logical_or,
};

struct Node {
  Operation operation = Operation::constant;
  std::int32_t left = -1;
  std::int32_t right = -1;
  std::int64_t value = 0;  // a constant, or the number of a variable or a function

  bool operator==(const Node&) const = default;
};

// Immutable once parsed, so any number of threads may evaluate one at once. Evaluation allocates nothing.
class Expression {
 public:
  explicit Expression(std::int64_t constant = 0) : nodes_{Node{.value = constant}} {}
  // Throws SyntaxError. Reads the characters that documents use, such as ≥ ≤ ≠ × −, as they are meant.
  static Expression parse(std::string_view text, const Scope& scope);

  // `variables` follows Scope::variables. `and` and `or` skip their right side when the left one decides.
  // Throws ArithmeticError.
  std::int64_t evaluate(std::span<const std::int64_t> variables = {}, Calls* calls = nullptr) const;

  // The same for the part that has this node as its root.
  std::int64_t evaluate_part(std::int32_t node, std::span<const std::int64_t> variables,
                             Calls* calls = nullptr) const;
  std::int32_t root() const { return static_cast<std::int32_t>(nodes_.size()) - 1; }

  // Whether it is written as a truth (a comparison, `and`, `true`...) rather than as a number.
  bool is_condition() const { return is_condition_; }
  bool is_constant() const { return nodes_.back().operation == Operation::constant; }
  bool uses(std::size_t variable) const;
  // Operands come before their operation, and the root is last. Constant parts are already computed.
  const std::vector<Node>& nodes() const { return nodes_; }

  // Replaces each call of a Scope's function, which has one argument, by a variable: `first_variable`, then
  // the next, and so on. Returns those arguments, with any calls inside them left as they are.
  std::vector<Expression> take_out_calls(std::size_t first_variable);

  bool operator==(const Expression&) const = default;

 private:
  std::vector<Node> nodes_;
  bool is_condition_ = false;
};

// Whether `text` can name a variable: letters, digits and _, with no digit first, and no built-in word.
bool is_free_name(std::string_view text);

}  // namespace bullpen::expression
