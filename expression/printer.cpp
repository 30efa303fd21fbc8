#include "expression/printer.hpp"

#include "io/strings.hpp"

namespace bullpen::expression {
namespace {

enum Precedence { kOr, kAnd, kNot, kComparison, kSum, kProduct, kSign, kCall };

struct Spelling {
  std::string_view text;
  Precedence precedence;
};

Spelling spelling(Operation operation) {
  using enum Operation;
  switch (operation) {
    case logical_or:
      return {"or", kOr};
    case logical_and:
      return {"and", kAnd};
    case logical_not:
      return {"not ", kNot};
    case equal:
      return {"==", kComparison};
    case not_equal:
      return {"!=", kComparison};
    case less:
      return {"<", kComparison};
    case less_equal:
      return {"<=", kComparison};
    case greater:
      return {">", kComparison};
    case greater_equal:
      return {">=", kComparison};
    case add:
      return {"+", kSum};
    case subtract:
      return {"-", kSum};
    case multiply:
      return {"*", kProduct};
    case floor_divide:
      return {"//", kProduct};
    case modulo:
      return {"%", kProduct};
    case negate:
      return {"-", kSign};
    case absolute:
      return {"abs", kCall};
    case is_prime:
      return {"is_prime", kCall};
    case ceil_divide:
      return {"ceil_div", kCall};
    case minimum:
      return {"min", kCall};
    case maximum:
      return {"max", kCall};
    case gcd:
      return {"gcd", kCall};
    case exclusive_or:
      return {"xor", kCall};
    case square_root:
      return {"isqrt", kCall};
    case power:
      return {"pow", kCall};
    case digit_sum:
      return {"digit_sum", kCall};
    default:
      return {"", kCall};
  }
}

struct Printer {
  const std::vector<Node>& nodes;
  const Scope& scope;
  const OwnSpelling& own;

  // In brackets if it binds less tightly than `least`.
  std::string print(std::int32_t index, int least = kOr) const {
    const Node& node = nodes[index];
    if (std::string text = own ? own(node) : ""; !text.empty()) return text;
    if (node.operation == Operation::constant) return std::to_string(node.value);
    if (node.operation == Operation::variable) return scope.variables[node.value];
    const auto [sign, precedence] = spelling(node.operation);
    if (precedence == kCall) {
      const std::string name =
          node.operation == Operation::call ? scope.functions[node.value].name : std::string(sign);
      return name + "(" + io::join(arguments(node), ", ") + ")";
    }
    if ((node.operation == Operation::add || node.operation == Operation::multiply) && least == kOr &&
        nodes[node.left].operation == Operation::constant &&
        nodes[node.right].operation == Operation::variable) {
      return print(node.right) + " " + std::string(sign) + " " + print(node.left);  // 2 * x as x * 2
    }
    // Comparisons would chain without brackets on the left.
    const std::string left = print(node.left, precedence + (precedence == kComparison));
    const std::string text = node.right < 0
                                 ? std::string(sign) + left
                                 : left + " " + std::string(sign) + " " + print(node.right, precedence + 1);
    return precedence < least ? "(" + text + ")" : text;
  }

  std::vector<std::string> arguments(const Node& node) const {
    std::vector<std::string> texts;
    if (node.operation == Operation::call) {
      for (std::int32_t next = node.left; next >= 0; next = nodes[next].right)
        texts.push_back(print(nodes[next].left));
      return texts;
    }
    // max(a, b, c) is stored as max(max(a, b), c).
    const bool folds = node.right >= 0 && node.operation != Operation::ceil_divide &&
                       node.operation != Operation::power && nodes[node.left].operation == node.operation;
    texts = folds ? arguments(nodes[node.left]) : std::vector{print(node.left)};
    if (node.right >= 0) texts.push_back(print(node.right));
    return texts;
  }
};

}  // namespace

std::string to_text(const Expression& expression, const Scope& scope, std::int32_t node,
                    const OwnSpelling& own) {
  return Printer{expression.nodes(), scope, own}.print(node < 0 ? expression.root() : node);
}

}  // namespace bullpen::expression
