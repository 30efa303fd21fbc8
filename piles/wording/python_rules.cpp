#include "piles/wording/python_rules.hpp"

#include "io/strings.hpp"
#include "piles/explore.hpp"

namespace bullpen::piles {

using expression::Expression;
using expression::Node;
using expression::Operation;

void refuse_program(std::string_view cause) {
  throw InputError("no short program can be written for this problem, because {}", cause);
}

PythonRules::PythonRules(const Rules& rules) : rules_(rules) {
  if (rules.is_partizan()) refuse_program("the players have different moves");
  if (rules.is_scoring()) refuse_program("the score decides the game");
  // The program has other uses for k, m, p and v.
  for (std::size_t pile = 0; pile < rules.pile_count(); ++pile)
    piles_.emplace_back(1, "abcdefghijlnoqrt"[pile]);
  names_ = piles_;
  if (rules.no_repeat != NoRepeat::none) names_.emplace_back("last");
  if (rules.no_repeat == NoRepeat::own) names_.emplace_back("before");
  if (std::ranges::any_of(rules.moves, &MoveRule::once)) names_.emplace_back("used");
}

std::vector<std::string> PythonRules::first_memory() const {
  return io::texts_of(std::span(names_).subspan(piles_.size()),
                      [](const std::string& name) { return name == "used" ? "()" : "0"; });
}

std::string PythonRules::text(const Expression& formula, std::vector<std::string> variables,
                              std::int32_t node, const expression::OwnSpelling& own) {
  const auto is_truth = [&](std::int32_t index) {
    const Node& part = formula.nodes()[index];
    return part.operation >= Operation::equal || part.operation == Operation::logical_not ||
           part.operation == Operation::is_prime || part.operation == Operation::call ||
           (part.operation == Operation::constant && (part.value == 0 || part.value == 1));
  };
  for (const Node& part : formula.nodes()) {
    used_.insert(part.operation);
    // Python's `and` and `or` give an operand, where ours give 1 or 0.
    if (part.operation >= Operation::logical_and && !(is_truth(part.left) && is_truth(part.right)))
      refuse_program("a formula joins numbers with 'and' or 'or'");
  }
  return to_text(formula, {.variables = std::move(variables)}, node, own);
}

std::string PythonRules::position_after(std::size_t kind, std::size_t place,
                                        const std::vector<std::string>& variables) {
  const MoveRule& rule = rules_.moves[kind];
  std::vector<std::string> after = piles_;
  if (rule.each) after[place] = text(*rule.each, variables);
  for (const auto& [pile, value] : rule.set) after[pile] = text(value, variables);
  for (const std::string& name : std::span(names_).subspan(piles_.size())) {
    after.push_back(name == "last"     ? std::to_string(kind + 1)
                    : name == "before" ? "last"
                    : rule.once        ? fmt::format("used + ({},)", kind + 1)
                                       : "used");
  }
  return after.size() == 1 ? after[0] : "(" + io::join(after, ", ") + ")";
}

// The condition under which the past allows that move.
std::string PythonRules::ban(std::size_t kind) const {
  std::vector<std::string> parts;
  if (rules_.no_repeat != NoRepeat::none)
    parts.push_back(fmt::format("{} != {}", rules_.no_repeat == NoRepeat::own ? "before" : "last", kind + 1));
  if (rules_.moves[kind].once) parts.push_back(fmt::format("{} not in used", kind + 1));
  return io::join(parts, " and ");
}

// The condition that a position after a move must meet.
std::string PythonRules::filter() {
  std::vector<std::string> parts;
  if (!rules_.is_signed && std::ranges::any_of(rules_.moves, may_overdraw))
    parts.push_back(piles_.size() == 1 ? "a >= 0" : "min(" + io::join(piles_, ", ") + ") >= 0");
  if (rules_.legal)
    parts.push_back(fmt::format(fmt::runtime(parts.empty() ? "{}" : "({})"), text(*rules_.legal, piles_)));
  return io::join(parts, " and ");
}

std::string PythonRules::moves_function() {
  std::vector<std::string> always;  // the positions that need no condition and no loop
  std::string lines;
  for (std::size_t kind = 0; kind < rules_.moves.size(); ++kind) {
    const MoveRule& rule = rules_.moves[kind];
    for (std::size_t place = 0; place < rules_.places_of(rule); ++place) {
      std::vector<std::string> others = piles_;
      others.erase(others.begin() + static_cast<std::ptrdiff_t>(place));
      std::vector<std::string> variables = piles_;
      variables.insert(variables.end(), {piles_[place],
                                         others.empty()       ? "0"
                                         : others.size() == 1 ? others[0]
                                                              : "(" + io::join(others, " + ") + ")",
                                         "k"});
      for (std::size_t choice = 1; choice <= kMaxChosen; ++choice)
        variables.push_back(fmt::format("k{}", choice));
      std::string loops;
      for (std::size_t choice = rule.k ? kK : kChosen; choice < kChosen + rule.choose.size(); ++choice) {
        const auto& [least, most] = rule.bounds_of(choice);
        loops += fmt::format(" for {} in range({}, {} + 1)", variables[piles_.size() + choice],
                             text(least, variables), text(most, variables));
      }
      if (rule.when_k) loops += " if " + text(*rule.when_k, variables);
      std::string guard = ban(kind);
      if (rule.when)
        guard = guard.empty() ? text(*rule.when, variables)
                              : guard + " and (" + text(*rule.when, variables) + ")";
      const std::string after = position_after(kind, place, variables);
      if (guard.empty() && loops.empty()) {
        always.push_back(after);
      } else {
        lines +=
            fmt::format("    {}found += [{}{}]\n", guard.empty() ? "" : "if " + guard + ": ", after, loops);
      }
    }
  }
  const std::string all = io::join(names_, ", ");
  const std::string list = "[" + io::join(always, ", ") + "]";
  const std::string found = lines.empty() ? list : "found";
  const std::string condition = filter();
  return fmt::format(
      "def moves({}):\n{}    return {}\n", all, lines.empty() ? "" : "    found = " + list + "\n" + lines,
      condition.empty() ? found
                        : fmt::format("[{} for {} in {} if {}]", names_.size() == 1 ? all : "(" + all + ")",
                                      all, found, condition));
}

std::string PythonRules::preamble() const {
  constexpr std::pair<Operation, const char*> kHelpers[] = {
      {Operation::gcd, "from math import gcd"},
      {Operation::square_root, "from math import isqrt"},
      {Operation::ceil_divide, "def ceil_div(x, y): return -(-x // y)"},
      {Operation::exclusive_or, "def xor(x, *rest): return x ^ xor(*rest) if rest else x"},
      {Operation::digit_sum, "def digit_sum(x): return sum(map(int, str(abs(x))))"},
      {Operation::is_prime,
       "def is_prime(x): return x > 1 and all(x % y for y in range(2, int(x ** 0.5) + 1))"}};
  std::string lines;
  for (const auto& [operation, line] : kHelpers)
    lines += used_.contains(operation) ? line + std::string("\n") : "";
  return lines;
}

}  // namespace bullpen::piles
