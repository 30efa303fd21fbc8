#include "expression/expression.hpp"

#include <array>
#include <functional>

#include "expression/arithmetic.hpp"
#include "io/strings.hpp"

namespace bullpen::expression {
namespace {

// The recursion is no deeper than kMaxTokens.
struct Evaluator {
  const Expression& expression;
  const Node* nodes;
  const std::int64_t* variables;
  Calls* calls;

  std::int64_t operand(std::int32_t index) const {
    const Node& node = nodes[index];
    if (node.operation == Operation::constant) return node.value;
    if (node.operation == Operation::variable) return variables[node.value];
    return compute(node);
  }

  std::int64_t compute(const Node& node) const {
    if (node.operation == Operation::call) return call(node);
    const std::int64_t left = operand(node.left);
    if (node.operation == Operation::logical_and && left == 0) return 0;
    if (node.operation == Operation::logical_or && left != 0) return 1;
    return checked(node.operation, left, node.right < 0 ? 0 : operand(node.right));
  }

  std::int64_t call(const Node& node) const {
    if (calls == nullptr) throw std::invalid_argument("an expression with functions needs Calls");
    if (calls->takes_formula(node.value))
      return calls->call_with_formula(node.value, expression, nodes[node.left].left);
    std::array<std::int64_t, kMaxCallArguments> arguments{};
    std::size_t count = 0;
    for (std::int32_t next = node.left; next >= 0; next = nodes[next].right)
      arguments[count++] = operand(nodes[next].left);
    return calls->call(static_cast<std::size_t>(node.value), {arguments.data(), count});
  }
};

// Appends the part of `from` that has this root, and returns its new root. `replace` may give another node
// for one of them.
template <class Replace>
std::int32_t copy_part(const std::vector<Node>& from, std::int32_t root, std::vector<Node>& to,
                       Replace replace) {
  if (root < 0) return root;
  Node node = replace(from[root]);
  node.left = copy_part(from, node.left, to, replace);
  node.right = copy_part(from, node.right, to, replace);
  to.push_back(node);
  return static_cast<std::int32_t>(to.size()) - 1;
}

}  // namespace

SyntaxError::SyntaxError(std::string cause, int column, std::string_view text)
    : InputError("{} at column {} of {}", cause, column, io::in_quotes(text)),
      cause_(std::move(cause)),
      column_(column) {}

std::int64_t Expression::evaluate(std::span<const std::int64_t> variables, Calls* calls) const {
  return evaluate_part(root(), variables, calls);
}

std::int64_t Expression::evaluate_part(std::int32_t node, std::span<const std::int64_t> variables,
                                       Calls* calls) const {
  return Evaluator{*this, nodes_.data(), variables.data(), calls}.operand(node);
}

std::vector<Expression> Expression::take_out_calls(std::size_t first_variable) {
  const std::vector<Node> whole = std::exchange(nodes_, {});
  std::vector<Expression> arguments;
  copy_part(whole, static_cast<std::int32_t>(whole.size()) - 1, nodes_, [&](const Node& node) {
    if (node.operation != Operation::call) return node;
    std::vector<Node>& own = arguments.emplace_back().nodes_;
    own.clear();
    copy_part(whole, whole[node.left].left, own, std::identity());
    return Node{.operation = Operation::variable,
                .value = static_cast<std::int64_t>(first_variable + arguments.size() - 1)};
  });
  return arguments;
}

bool Expression::uses(std::size_t variable) const {
  return std::ranges::any_of(nodes_, [&](const Node& node) {
    return node.operation == Operation::variable && static_cast<std::size_t>(node.value) == variable;
  });
}

}  // namespace bullpen::expression
