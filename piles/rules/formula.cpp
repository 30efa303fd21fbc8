#include "piles/rules/formula.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "expression/tokens.hpp"
#include "io/strings.hpp"

namespace bullpen::piles {
namespace {

using expression::Expression;
using expression::Scope;

Expression parse(const Text& text, const Scope& scope) {
  try {
    return Expression::parse(text.text, scope);
  } catch (const expression::SyntaxError& error) {
    if (!text.verbatim) text.refuse(error.what());
    text.refuse(fmt::format("{} in {}", error.cause(), io::in_quotes(text.text)), error.column() - 1);
  }
}

}  // namespace

Expression parse_number(const Text& text, const Scope& scope) {
  Expression parsed = parse(text, scope);
  if (parsed.is_condition())
    text.refuse(io::in_quotes(text.text) + " is a condition, where a number is needed");
  return parsed;
}

Expression parse_condition(const Text& text, const Scope& scope) {
  Expression parsed = parse(text, scope);
  if (!parsed.is_condition()) {
    text.refuse(io::in_quotes(text.text) +
                " is a number, where a condition is needed; compare it, with >= or == for one");
  }
  return parsed;
}

std::int64_t parse_constant(const Text& text, const Scope& scope) {
  const Expression parsed = parse_number(text, {.constants = scope.constants});
  try {
    return parsed.evaluate();
  } catch (const expression::ArithmeticError& error) {
    text.refuse(fmt::format("{} in {}", error.what(), io::in_quotes(text.text)));
  }
}

void check_new_name(const Text& name, const Scope& scope) {
  if (!expression::is_free_name(name.text)) {
    name.refuse(io::in_quotes(name.text) +
                " cannot be a name; use letters, digits and _, and no built-in word");
  }
  if (std::ranges::count(scope.variables, name.text) > 0 ||
      std::ranges::any_of(scope.constants, [&](const auto& named) { return named.first == name.text; })) {
    name.refuse(fmt::format("the name {} is used for two things; rename one", io::in_quotes(name.text)));
  }
}

std::size_t parse_choice(const Text& text, const std::vector<std::string>& choices) {
  const auto match = std::ranges::find(choices, io::trim(expression::plain_signs(text.text)));
  if (match == choices.end()) {
    text.refuse(fmt::format("{} is not one of '{}'{}", io::in_quotes(text.text), io::join(choices, "', '"),
                            io::did_you_mean(text.text, choices)));
  }
  return match - choices.begin();
}

}  // namespace bullpen::piles
