#include "strategies/one_step/heuristic.hpp"

#include <fmt/format.h>

#include <array>
#include <bitset>
#include <numbers>
#include <numeric>

#include "expression/arithmetic.hpp"
#include "expression/intervals.hpp"
#include "io/strings.hpp"
#include "io/unicode.hpp"
#include "strategies/one_step/best_guess.hpp"
#include "strategies/one_step/entropy.hpp"

namespace bullpen::strategies {
namespace {

using expression::Interval;

constexpr std::size_t kMaxKeys = 8;
// Fine enough to order splits as real numbers do, and it leaves room to multiply an entropy by thousands.
constexpr std::int64_t kBit = std::int64_t{1} << 32;

enum Variable {
  kLargest,
  kParts,
  kSingles,
  kSquares,
  kEntropy,
  kPossible,
  kSecrets,
  kTurn,
  kWeight,
  kVariables
};

const expression::Scope& key_scope() {
  static const expression::Scope scope{
      {"largest", "parts", "singles", "squares", "entropy", "possible", "secrets", "turn", "weight"},
      {{"bit", kBit}}};
  return scope;
}

struct Key {
  std::string text;
  expression::Expression formula;
};

struct Rule {
  std::string name;
  std::vector<Key> keys;
  std::bitset<kVariables> uses;
};

class KeyRanking {
 public:
  using Rank = std::array<std::int64_t, kMaxKeys>;
  static constexpr bool favours_even_splits() { return false; }

  KeyRanking(const Rule& rule, const std::vector<std::int64_t>& terms, const engine::Position& position,
             one_step::Sizes weights)
      : rule_(rule),
        terms_(terms),
        position_(position),
        secrets_(std::ssize(position.secrets)),
        weight_(weights.empty() ? secrets_
                                : std::accumulate(weights.begin(), weights.end(), std::int64_t{0})),
        turn_(std::ssize(position.game.history()) + std::ssize(position.turns) + 1) {}

  // A loop for each variable in use is quicker than one for all, for most of them become SIMD.
  Rank rank(one_step::Sizes sizes, one_step::Sizes weights) const {
    const auto sum = [&](Variable variable, one_step::Sizes of_parts, auto term) {
      decltype(term(0U)) total = 0;
      if (!rule_.uses[variable]) return total;
      for (const std::uint32_t size : of_parts) total += term(size);
      return total;
    };
    Values values;
    values[kLargest] = rule_.uses[kLargest] ? std::ranges::max(weights) : 0;
    values[kParts] = sum(kParts, sizes, [](std::uint32_t size) { return size > 0 ? 1 : 0; });
    values[kSingles] = sum(kSingles, sizes, [](std::uint32_t size) { return size == 1 ? 1 : 0; });
    values[kSquares] = sum(kSquares, weights, [](std::int64_t size) { return size * size; });
    values[kEntropy] = sum(kEntropy, weights, [&](std::uint32_t size) { return terms_[size]; });
    values[kPossible] = sizes[0];
    values[kSecrets] = secrets_;
    values[kTurn] = turn_;
    values[kWeight] = weight_;
    Rank keys{};
    for (std::size_t i = 0; i < rule_.keys.size(); ++i) {
      try {
        keys[i] = rule_.keys[i].formula.evaluate(values);
      } catch (const expression::ArithmeticError& error) {
        fail(rule_.keys[i], error.what(), values);
      }
    }
    return keys;
  }

  // A key need not favour even splits, so each variable is bounded from both sides: by the evenest split into
  // that many parts, and by the one that has single secrets beside one large part. Where a key might fail
  // there is no floor, so whether it does never depends on which guesses were skipped.
  Rank floor(std::size_t part_count, bool may_win) const {
    const auto parts = static_cast<std::int64_t>(part_count);
    const std::int64_t small = secrets_ / parts;
    const std::int64_t larger = secrets_ % parts;  // so many of the even parts have one more
    const std::int64_t most = secrets_ - parts + 1;
    const auto sums = [&](auto term) {
      return Interval{(parts - larger) * term(small) + larger * term(small + 1),
                      (parts - 1) * term(1) + term(most)};
    };
    std::array<Interval, kVariables> ranges;
    ranges[kLargest] = {small + (larger > 0 ? 1 : 0), most};
    ranges[kParts] = {parts, parts};
    ranges[kSingles] = {std::max<std::int64_t>(2 * parts - secrets_, 0), most == 1 ? parts : parts - 1};
    ranges[kSquares] = sums([](std::int64_t size) { return size * size; });
    ranges[kEntropy] = sums([&](std::int64_t size) { return terms_[size]; });
    ranges[kPossible] = {0, may_win ? 1 : 0};
    ranges[kSecrets] = ranges[kWeight] = {secrets_, secrets_};
    ranges[kTurn] = {turn_, turn_};
    Rank keys{};
    for (std::size_t i = 0; i < rule_.keys.size(); ++i) {
      const std::optional<Interval> range = expression::bound(rule_.keys[i].formula, ranges);
      if (!range) {
        keys.fill(expression::kLeast);
        break;
      }
      keys[i] = range->low;
    }
    return keys;
  }

 private:
  using Values = std::array<std::int64_t, kVariables>;

  [[noreturn]] void fail(const Key& key, std::string_view cause, const Values& values) const {
    std::string facts;
    for (std::size_t variable = 0; variable < kVariables; ++variable) {
      if (!key.formula.uses(variable)) continue;
      facts += fmt::format("{} {} = {}", facts.empty() ? ", for a guess with" : ",",
                           key_scope().variables[variable], values[variable]);
    }
    const std::string history = position_.game.history_text(position_.turns);
    throw InputError("--heuristic: {} in the key {} of {}, {}{}", cause, io::in_quotes(key.text),
                     io::in_quotes(rule_.name), history.empty() ? "at the start" : "after '" + history + "'",
                     facts);
  }

  const Rule& rule_;
  const std::vector<std::int64_t>& terms_;
  const engine::Position& position_;
  std::int64_t secrets_;
  std::int64_t weight_;
  std::int64_t turn_;
};

class Heuristic : public engine::Strategy {
 public:
  explicit Heuristic(Rule rule) : rule_(std::move(rule)) {}

  void prepare(const engine::Position& start) override {
    // Without the variable, terms are read only for the floors of small sets.
    const std::size_t most =
        rule_.uses[kEntropy] ? one_step::largest_part_from(start) : engine::kMaxKernelRows;
    terms_ = entropy_terms(most, kBit / std::numbers::ln2_v<long double>);
  }

  engine::CodeId choose(const engine::Position& position) const override {
    if (position.secrets.size() == 1) return position.secrets[0];
    const std::vector<std::uint32_t> weights = one_step::weights_at(position);
    return one_step::BestGuess(position, KeyRanking(rule_, terms_, position, weights), weights).find();
  }

 private:
  Rule rule_;
  std::vector<std::int64_t> terms_;
};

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

}  // namespace

StrategyEntry parse_heuristic(std::string_view definition) {
  const std::size_t equals = std::min(definition.find('='), definition.size());
  Rule rule{std::string(io::trim(definition.substr(0, equals)))};
  // In "largest <= 2" the sign belongs to a comparison, and what stands before it is no name.
  if (rule.name.empty() || equals == definition.size() || definition.substr(equals).starts_with("==") ||
      std::string_view("<>!").find(definition[equals - 1]) != std::string_view::npos) {
    throw InputError(
        "--heuristic takes NAME=KEY; KEY…, such as \"mine=largest; entropy\", but {} has no name",
        io::in_quotes(definition));
  }
  const std::string_view keys = definition.substr(equals + 1);
  for (const std::string_view key : io::split(keys, ';')) {
    rule.keys.push_back({std::string(io::trim(key)), parse_key(key, definition)});
    for (std::size_t variable = 0; variable < kVariables; ++variable) {
      if (rule.keys.back().formula.uses(variable)) rule.uses.set(variable);
    }
  }
  if (rule.keys.size() > kMaxKeys) {
    throw InputError("--heuristic: {} has {} keys, and the most is {}", io::in_quotes(rule.name),
                     rule.keys.size(), kMaxKeys);
  }
  return {rule.name, std::string(io::trim(keys)),
          [rule](const Settings& /*settings*/) { return std::make_unique<Heuristic>(rule); }};
}

}  // namespace bullpen::strategies
