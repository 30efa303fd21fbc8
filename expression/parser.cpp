// A recursive-descent parser, with one function for each level of precedence, the loosest first.
#include <fmt/format.h>

#include <optional>

#include "expression/arithmetic.hpp"
#include "expression/expression.hpp"
#include "expression/tokens.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"

namespace bullpen::expression {
namespace {

using enum Operation;

struct BuiltIn {
  std::string_view name;
  Operation operation;
  int least_arguments;
  int most_arguments;
  bool is_reserved = true;  // else old rule files may use its name for something of their own
};
constexpr int kAny = static_cast<int>(kMaxTokens);
constexpr BuiltIn kBuiltIns[] = {{"min", minimum, 2, kAny},
                                 {"max", maximum, 2, kAny},
                                 {"gcd", gcd, 2, kAny},
                                 {"abs", absolute, 1, 1},
                                 {"ceil_div", ceil_divide, 2, 2},
                                 {"is_prime", Operation::is_prime, 1, 1},
                                 {"xor", exclusive_or, 2, kAny, false},
                                 {"isqrt", square_root, 1, 1, false},
                                 {"pow", power, 2, 2, false},
                                 {"digit_sum", digit_sum, 1, 1, false}};
constexpr std::string_view kKeywords[] = {"and", "or", "not", "true", "false", "True", "False"};

bool is_keyword(std::string_view name) {
  return std::find(std::begin(kKeywords), std::end(kKeywords), name) != std::end(kKeywords);
}

const BuiltIn* find_built_in(std::string_view name) {
  for (const BuiltIn& built_in : kBuiltIns) {
    if (built_in.name == name) return &built_in;
  }
  return nullptr;
}

struct Term {
  std::int32_t node = -1;
  bool is_condition = false;
};

class Parser {
 public:
  Parser(std::string_view text, const Scope& scope) : text_(text), scope_(scope), tokens_(tokenize(text)) {
    nodes_.reserve(tokens_.size());
  }

  Term whole() {
    const Term term = disjunction();
    if (next().kind != Token::Kind::end) expected("an operator");
    return term;
  }

  // Only what `root` depends on: computing constant parts leaves their operands behind.
  std::vector<Node> live_nodes(std::int32_t root) const {
    std::vector<bool> live(root + 1);
    live[root] = true;
    for (std::int32_t index = root; index >= 0; --index) {
      for (const std::int32_t operand : {nodes_[index].left, nodes_[index].right}) {
        if (live[index] && operand >= 0) live[operand] = true;
      }
    }
    std::vector<std::int32_t> place(root + 1);
    std::vector<Node> kept;
    for (std::int32_t index = 0; index <= root; ++index) {
      if (!live[index]) continue;
      Node node = nodes_[index];
      if (node.left >= 0) node.left = place[node.left];
      if (node.right >= 0) node.right = place[node.right];
      place[index] = static_cast<std::int32_t>(kept.size());
      kept.push_back(node);
    }
    return kept;
  }

 private:
  using Choices = std::initializer_list<std::pair<std::string_view, Operation>>;

  const Token& next() const { return tokens_[at_]; }
  bool take(std::string_view text) {
    const bool found = next().text == text;
    at_ += found;
    return found;
  }
  std::optional<Operation> take(Choices choices) {
    for (const auto& [text, operation] : choices) {
      if (take(text)) return operation;
    }
    return std::nullopt;
  }

  [[noreturn]] void fail(const Token& token, std::string cause) const {
    throw SyntaxError(std::move(cause), token.column, text_);
  }
  [[noreturn]] void expected(std::string_view what) const {
    fail(next(), fmt::format("expected {} but found {}", what,
                             next().kind == Token::Kind::end ? "the end" : io::in_quotes(next().text)));
  }

  Term push(Node node, bool is_condition = false) {
    nodes_.push_back(node);
    return {static_cast<std::int32_t>(nodes_.size()) - 1, is_condition};
  }

  // A constant part that fails is kept as it is: a guard may never let it be evaluated.
  Term combine(Operation operation, Term left, Term right = {}) {
    const bool is_condition =
        operation >= equal || operation == logical_not || operation == Operation::is_prime;
    const Node a = nodes_[left.node];
    const Node b = right.node < 0 ? Node{} : nodes_[right.node];
    std::int64_t value = 0;
    if (a.operation == constant && b.operation == constant && apply(operation, a.value, b.value, value))
      return push({.value = value}, is_condition);
    return push({operation, left.node, right.node}, is_condition);
  }

  Term nested(Term (Parser::*level)()) {
    if (++depth_ > kMaxNesting) fail(next(), fmt::format("nesting deeper than {} levels", kMaxNesting));
    const Term term = (this->*level)();
    --depth_;
    return term;
  }

  Term chain(Term (Parser::*operand)(), Choices choices) {
    Term left = (this->*operand)();
    while (const auto operation = take(choices)) left = combine(*operation, left, (this->*operand)());
    return left;
  }

  Term disjunction() { return chain(&Parser::conjunction, {{"or", logical_or}}); }
  Term conjunction() { return chain(&Parser::negation, {{"and", logical_and}}); }
  Term negation() { return take("not") ? combine(logical_not, nested(&Parser::negation)) : comparison(); }

  // a < b < c means a < b and b < c. The middle is parsed again rather than shared, so that an expression
  // stays a tree, whose size bounds the time that it takes.
  Term comparison() {
    const Choices relations = {{"==", equal},      {"!=", not_equal}, {"<", less},
                               {"<=", less_equal}, {">", greater},    {">=", greater_equal}};
    if (const Function* function = labelled_function(next().text)) return label_test(*function);
    Term left = sum();
    std::optional<Term> all;
    for (auto relation = take(relations); relation;) {
      const std::size_t middle = at_;
      const Term link = combine(*relation, left, sum());
      all = all ? combine(logical_and, *all, link) : link;
      if (!take(relations)) break;
      if (nodes_.size() > 2 * kMaxTokens) fail(next(), "too many chained comparisons (join them with 'and')");
      at_ = middle;
      left = sum();
      relation = take(relations);
    }
    return all.value_or(left);
  }

  // Unless a variable or a constant has that name.
  const Function* labelled_function(const std::string& text) const {
    const Function* function = find_function(text);
    if (function == nullptr || function->labels.empty() || std::ranges::count(scope_.variables, text) > 0 ||
        std::ranges::any_of(scope_.constants, [&](const auto& named) { return named.first == text; }))
      return nullptr;
    return function;
  }

  [[noreturn]] void fail_without_label(const Token& token, const Function& function) const {
    fail(token, fmt::format("{0} can only be compared with one of {1}, as in {0} == {2}", function.name,
                            io::join(function.labels, ", "), function.labels.back()));
  }

  Term label_test(const Function& function) {
    const Token& token = tokens_[at_++];
    if (take("(") && !take(")")) expected("')'");
    const std::optional<Operation> relation = take({{"==", equal}, {"!=", not_equal}});
    const std::string& text = next().text;
    const auto label = std::ranges::find(
        function.labels, next().kind == Token::Kind::label ? text.substr(1, text.size() - 2) : text);
    if (!relation || label == function.labels.end()) fail_without_label(token, function);
    ++at_;
    const Term value = push({call, -1, -1, &function - scope_.functions.data()});
    return combine(*relation, value, push({.value = label - function.labels.begin()}));
  }

  Term sum() { return chain(&Parser::product, {{"+", add}, {"-", subtract}}); }
  Term product() {
    return chain(&Parser::signed_atom, {{"*", multiply}, {"//", floor_divide}, {"%", modulo}});
  }
  Term signed_atom() {
    if (take("-")) return combine(negate, nested(&Parser::signed_atom));
    return take("+") ? nested(&Parser::signed_atom) : atom();
  }

  Term atom() {
    if (take("(")) {
      const Term inside = nested(&Parser::disjunction);
      if (!take(")")) expected("')'");
      return inside;
    }
    if (take("true") || take("True")) return push({.value = 1}, true);
    if (take("false") || take("False")) return push({.value = 0}, true);
    const Token& token = next();
    if (token.kind == Token::Kind::number) return push({.value = tokens_[at_++].number});
    if (token.kind != Token::Kind::name || is_keyword(token.text)) expected("a number, a name or '('");
    if (const Function* function = labelled_function(token.text)) fail_without_label(token, *function);
    ++at_;
    return take("(") ? function_call(token) : name(token);
  }

  Term name(const Token& token) {
    for (std::size_t index = 0; index < scope_.variables.size(); ++index) {
      if (scope_.variables[index] == token.text)
        return push({variable, -1, -1, static_cast<std::int64_t>(index)});
    }
    std::vector<std::string> known = scope_.variables;
    for (const auto& [constant_name, value] : scope_.constants) {
      if (constant_name == token.text) return push({.value = value});
    }
    for (const auto& named : scope_.constants) known.push_back(named.first);
    if (find_built_in(token.text) != nullptr || find_function(token.text) != nullptr)
      fail(token, fmt::format("the function {0} needs brackets, as in {0}(...)", token.text));
    fail_unknown(token, "name", known);
  }

  [[noreturn]] void fail_unknown(const Token& token, std::string_view kind,
                                 std::vector<std::string> known) const {
    std::erase(known, "");
    // Any two short names are near each other, which tells nothing.
    std::string hint = token.text.size() > 2 ? io::did_you_mean(token.text, known) : "";
    if (hint.empty() && !known.empty() && known.size() <= (kind == "function" ? 30 : 12))
      hint = " (known: " + io::join(known, ", ") + ")";
    // A Cyrillic х or а looks just like the Latin letter.
    for (const char32_t character : io::to_code_points(token.text)) {
      if (character < 0x80) continue;
      hint = " with the non-Latin letter " + describe_character(character) + hint;
      break;
    }
    fail(token, fmt::format("unknown {} {}{}", kind, io::in_quotes(token.text), hint));
  }

  const Function* find_function(std::string_view function_name) const {
    for (const Function& function : scope_.functions) {
      if (function.name == function_name) return &function;
    }
    return nullptr;
  }

  std::vector<Term> arguments(const Token& function, int least, int most) {
    std::vector<Term> terms;
    if (!take(")")) {
      do {
        terms.push_back(nested(&Parser::disjunction));
      } while (take(","));
      if (!take(")")) expected("',' or ')'");
    }
    if (const auto count = static_cast<int>(terms.size()); count < least || count > most) {
      const std::string wanted = least == most  ? std::to_string(least)
                                 : most == kAny ? fmt::format("at least {}", least)
                                                : fmt::format("{} to {}", least, most);
      fail(function, fmt::format("{} takes {} argument{}, not {}", function.text, wanted,
                                 wanted == "1" ? "" : "s", count));
    }
    return terms;
  }

  Term function_call(const Token& token) {
    const Function* function = find_function(token.text);
    if (const BuiltIn* built_in = find_built_in(token.text); built_in != nullptr && function == nullptr) {
      const std::vector<Term> terms = arguments(token, built_in->least_arguments, built_in->most_arguments);
      Term result = terms.size() == 1 ? combine(built_in->operation, terms[0]) : terms[0];
      for (std::size_t index = 1; index < terms.size(); ++index)
        result = combine(built_in->operation, result, terms[index]);
      return result;
    }
    if (function == nullptr || !function->labels.empty()) {
      std::vector<std::string> known;
      for (const Function& other : scope_.functions) known.push_back(other.name);
      for (const BuiltIn& built_in : kBuiltIns) known.emplace_back(built_in.name);
      fail_unknown(token, "function", known);
    }
    const std::vector<Term> terms =
        arguments(token, function->least_arguments, std::min(function->most_arguments, kMaxCallArguments));
    Term rest;
    for (auto term = terms.rbegin(); term != terms.rend(); ++term)
      rest = push({argument, term->node, rest.node});
    return push({call, rest.node, -1, function - scope_.functions.data()}, function->is_condition);
  }

  std::string_view text_;
  const Scope& scope_;
  std::vector<Token> tokens_;
  std::vector<Node> nodes_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

}  // namespace

Expression Expression::parse(std::string_view text, const Scope& scope) {
  Parser parser(text, scope);
  const Term root = parser.whole();
  Expression parsed;
  parsed.nodes_ = parser.live_nodes(root.node);
  parsed.is_condition_ = root.is_condition;
  return parsed;
}

bool is_free_name(std::string_view text) {
  try {
    const Token first = tokenize(text).front();
    const BuiltIn* built_in = find_built_in(text);
    return first.kind == Token::Kind::name && first.text == text && !is_keyword(text) &&
           (built_in == nullptr || !built_in->is_reserved);
  } catch (const SyntaxError&) {
    return false;
  }
}

}  // namespace bullpen::expression
