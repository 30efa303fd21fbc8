#include "strategies/one_step/heuristic_keys.hpp"

#include "io/strings.hpp"
#include "io/unicode.hpp"

namespace bullpen::strategies::heuristic {
namespace {

const expression::Scope& key_scope() {
  static const expression::Scope scope{
      {"largest", "parts", "singles", "squares", "entropy", "possible", "secrets", "turn", "weight", "n", "w",
       "nlogn", "reply", "bulls", "cows"},
      {{"bit", kBit}},
      {{"sum", 1, 1}}};
  return scope;
}

// `key` lies inside `definition`, in which an error's column is counted.
expression::Expression parse_key(std::string_view key, std::string_view definition) {
  try {
    return expression::Expression::parse(key, key_scope());
  } catch (const expression::SyntaxError& error) {
    const auto before = std::ssize(io::to_code_points(definition.substr(0, key.data() - definition.data())));
    const expression::SyntaxError whole(error.cause(), static_cast<int>(before) + error.column(), definition);
    throw InputError("--heuristic: {}", whole.what());
  }
}

Formula formula_of(expression::Expression expression, std::string_view key, Rule& rule) {
  Formula formula{std::string(io::trim(key)), std::move(expression)};
  for (std::size_t variable = 0; variable < kVariables; ++variable)
    formula.uses[variable] = formula.expression.uses(variable);
  rule.uses |= formula.uses;
  return formula;
}

void add_key(std::string_view key, std::string_view definition, Rule& rule) {
  expression::Expression whole = parse_key(key, definition);
  for (expression::Expression& term : whole.take_out_calls(kFirstSum + rule.terms.size())) {
    if (!term.take_out_calls(0).empty())
      throw InputError("--heuristic: the key {} has a sum inside a sum", io::in_quotes(io::trim(key)));
    rule.terms.push_back(formula_of(std::move(term), key, rule));
  }
  rule.keys.push_back(formula_of(std::move(whole), key, rule));
  for (std::size_t variable = kPartSize; variable <= kCows; ++variable) {
    if (!rule.keys.back().uses[variable]) continue;
    throw InputError(
        "--heuristic: in the key {0}, '{1}' is that of one part; use it inside a sum, as in sum({1} * {1})",
        io::in_quotes(io::trim(key)), name_of(variable));
  }
}

}  // namespace

const std::string& name_of(std::size_t variable) { return key_scope().variables.at(variable); }

bool Formula::uses_any(Variable first, Variable last) const {
  return (uses >> first << (kVariables - 1 - (last - first))).any();
}

Rule parse_rule(std::string_view definition) {
  const std::size_t equals = std::min(definition.find('='), definition.size());
  Rule rule{std::string(io::trim(definition.substr(0, equals)))};
  // In "largest <= 2" the sign belongs to a comparison, and what stands before it is no name.
  if (rule.name.empty() || equals == definition.size() || definition.substr(equals).starts_with("==") ||
      std::string_view("<>!").find(definition[equals - 1]) != std::string_view::npos) {
    throw InputError(
        "--heuristic takes NAME=KEY; KEY…, such as \"mine=largest; entropy\", but {} has no name",
        io::in_quotes(definition));
  }
  for (const std::string_view key : io::split(definition.substr(equals + 1), ';'))
    add_key(key, definition, rule);
  for (const auto& [count, most, what] :
       {std::tuple(rule.keys.size(), kMaxKeys, "keys"), std::tuple(rule.terms.size(), kMaxSums, "sums")}) {
    if (count > most)
      throw InputError("--heuristic: {} has {} {}, and the most is {}", io::in_quotes(rule.name), count, what,
                       most);
  }
  return rule;
}

}  // namespace bullpen::strategies::heuristic
