#include "strategies/one_step/heuristic.hpp"

#include <fmt/format.h>

#include <array>
#include <numbers>
#include <numeric>

#include "engine/feedback/rule.hpp"
#include "expression/arithmetic.hpp"
#include "expression/intervals.hpp"
#include "io/strings.hpp"
#include "strategies/one_step/best_guess.hpp"
#include "strategies/one_step/entropy.hpp"
#include "strategies/one_step/heuristic_keys.hpp"

namespace bullpen::strategies {
namespace {

using namespace heuristic;
using expression::Interval;

// A rule, with what it needs for one game.
struct PreparedRule {
  Rule rule;
  std::vector<std::int64_t> entropy_terms;
  std::vector<std::int64_t> bulls, cows;  // by reply, if the rule uses them
  std::array<one_step::TermTables<std::int64_t>, kMaxSums> tables;
};

class KeyRanking {
 public:
  using Rank = std::array<std::int64_t, kMaxKeys>;
  static constexpr bool favours_even_splits() { return false; }

  KeyRanking(const PreparedRule& prepared, const engine::Position& position, one_step::Sizes weights)
      : prepared_(prepared),
        rule_(prepared.rule),
        terms_(prepared.entropy_terms),
        position_(position),
        secrets_(std::ssize(position.secrets)),
        weight_(weights.empty() ? secrets_
                                : std::accumulate(weights.begin(), weights.end(), std::int64_t{0})),
        turn_(std::ssize(position.game.history()) + std::ssize(position.turns) + 1) {
    for (std::size_t i = 0; i < rule_.terms.size() && weights.empty(); ++i) tables_[i] = table_of(i);
  }

  // A loop for each variable in use is quicker than one for all, for most of them become SIMD.
  Rank rank(const one_step::Split& split) const {
    const one_step::Sizes sizes = split.sizes;
    const one_step::Sizes weights = split.weights;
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
    for (std::size_t i = 0; i < rule_.terms.size(); ++i)
      values[kFirstSum + i] = tables_[i] ? tables_[i]->sum(split) : sum_of(rule_.terms[i], split, values);
    Rank keys{};
    for (std::size_t i = 0; i < rule_.keys.size(); ++i) {
      try {
        keys[i] = rule_.keys[i].expression.evaluate(values);
      } catch (const expression::ArithmeticError& error) {
        fail(rule_.keys[i], error.what(), values);
      }
    }
    return keys;
  }

  // Only where no key can fail, for whether one does must not depend on which guesses were skipped.
  std::optional<one_step::Screen> screen() const {
    const std::vector<expression::Node>& first = rule_.keys[0].expression.nodes();
    if (first.size() > 1 || !rule_.keys[0].uses[kFirstSum] || !tables_[0] || may_fail_) return std::nullopt;
    return tables_[0]->screen(secrets_);
  }
  static double screened(const Rank& rank) { return static_cast<double>(rank[0]); }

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
    const auto no_floor = [&] {
      may_fail_ = true;
      keys.fill(expression::kLeast);
      return keys;
    };
    for (std::size_t i = 0; i < rule_.terms.size(); ++i) {
      if (!tables_[i]) return no_floor();
      ranges[kFirstSum + i] = {tables_[i]->least(secrets_, part_count, may_win),
                               tables_[i]->greatest(secrets_, part_count, may_win)};
    }
    for (std::size_t i = 0; i < rule_.keys.size(); ++i) {
      const std::optional<Interval> range = expression::bound(rule_.keys[i].expression, ranges);
      if (!range) return no_floor();
      keys[i] = range->low;
    }
    return keys;
  }

 private:
  using Values = std::array<std::int64_t, kVariables>;

  // Throws ArithmeticError.
  std::int64_t term_of(const Formula& term, engine::Reply reply, std::uint32_t size, std::uint32_t weight,
                       Values& values) const {
    values[kPartSize] = size;
    values[kPartWeight] = weight;
    values[kPartEntropy] = term.uses[kPartEntropy] ? terms_[weight] : 0;
    values[kReply] = reply;
    values[kBulls] = term.uses[kBulls] ? prepared_.bulls[reply] : 0;
    values[kCows] = term.uses[kCows] ? prepared_.cows[reply] : 0;
    return term.expression.evaluate(values);
  }

  std::int64_t sum_of(const Formula& term, const one_step::Split& split, Values& values) const try {
    std::int64_t sum = 0;
    for (std::size_t i = 0; i < split.sizes.size(); ++i) {
      if (split.sizes[i] == 0) continue;
      const engine::Reply reply = position_.game.source().reply_of(split.guess, split.label(i));
      sum = expression::checked(expression::Operation::add, sum,
                                term_of(term, reply, split.sizes[i], split.weights[i], values));
    }
    return sum;
  } catch (const expression::ArithmeticError& error) {
    fail(term, error.what(), values);
  }

  // For a position without weights. Null for a term that depends on the rest of the split, or fails for some
  // part: that part may never occur.
  std::shared_ptr<const one_step::PartTerms<std::int64_t>> table_of(std::size_t sum) const {
    const Formula& term = rule_.terms[sum];
    if (term.uses_any(kLargest, kPossible)) return nullptr;
    const bool uses_secrets = term.uses[kSecrets] || term.uses[kWeight];
    const auto make = [&](std::size_t most) -> std::shared_ptr<const one_step::PartTerms<std::int64_t>> {
      Values values{};
      values[kSecrets] = values[kWeight] = secrets_;
      values[kTurn] = turn_;
      try {
        return one_step::PartTerms<std::int64_t>::make(
            position_.game, std::min(most, position_.game.secrets().size()), term.uses_any(kReply, kCows),
            [&](engine::Reply reply, std::uint32_t size) {
              return term_of(term, reply, size, size, values);
            });
      } catch (const expression::ArithmeticError&) {
        return nullptr;
      }
    };
    // Tables for each number of secrets would pile up.
    return uses_secrets ? make(secrets_)
                        : prepared_.tables[sum].find(term.uses[kTurn] ? turn_ : 0, secrets_, make);
  }

  [[noreturn]] void fail(const Formula& formula, std::string_view cause, const Values& values) const {
    std::string facts;
    for (std::size_t variable = 0; variable < kFirstSum; ++variable) {
      if (!formula.uses[variable]) continue;
      facts += fmt::format("{} {} = {}", facts.empty() ? ", for a guess with" : ",", name_of(variable),
                           values[variable]);
    }
    const std::string history = position_.game.history_text(position_.turns);
    throw InputError("--heuristic: {} in the key {} of {}, {}{}", cause, io::in_quotes(formula.key),
                     io::in_quotes(rule_.name), history.empty() ? "at the start" : "after '" + history + "'",
                     facts);
  }

  const PreparedRule& prepared_;
  const Rule& rule_;
  const std::vector<std::int64_t>& terms_;
  const engine::Position& position_;
  std::int64_t secrets_;
  std::int64_t weight_;
  std::int64_t turn_;
  std::array<std::shared_ptr<const one_step::PartTerms<std::int64_t>>, kMaxSums> tables_;
  mutable bool may_fail_ = false;  // as the floors have shown, which are all asked for before any screen
};

// The field of that name in each reply, as `score` gives it.
std::vector<std::int64_t> counts_in_replies(const Rule& rule, Variable variable, const engine::Game& game) {
  std::vector<std::int64_t> counts;
  for (int reply = 0; rule.uses[variable] && reply < game.source().reply_count(); ++reply) {
    const output::Record fields = game.rules().table
                                      ? output::Record()
                                      : game.rules().feedback().rule().fields(reply, game.rules().feedback());
    const output::Value* const count = fields.find(name_of(variable));
    if (count == nullptr) {
      throw InputError("--heuristic: {} uses '{}', which the replies of this game do not have; use 'reply'",
                       io::in_quotes(rule.name), name_of(variable));
    }
    counts.push_back(count->integer());
  }
  return counts;
}

class Heuristic : public engine::Strategy {
 public:
  explicit Heuristic(Rule rule) : prepared_{std::move(rule)} {}

  void prepare(const engine::Position& start) override {
    const Rule& rule = prepared_.rule;
    // Without these variables, terms are read only for the floors of small sets.
    const std::size_t most = rule.uses[kEntropy] || rule.uses[kPartEntropy]
                                 ? one_step::largest_part_from(start)
                                 : engine::kMaxKernelRows;
    prepared_.entropy_terms = entropy_terms(most, kBit / std::numbers::ln2_v<long double>);
    prepared_.bulls = counts_in_replies(rule, kBulls, start.game);
    prepared_.cows = counts_in_replies(rule, kCows, start.game);
  }

  engine::CodeId choose(const engine::Position& position) const override {
    if (position.secrets.size() == 1) return position.secrets[0];
    const std::vector<std::uint32_t> weights = one_step::weights_at(position);
    return one_step::BestGuess(position, KeyRanking(prepared_, position, weights), weights).find();
  }

 private:
  PreparedRule prepared_;
};

}  // namespace

StrategyEntry parse_heuristic(std::string_view definition) {
  const Rule rule = parse_rule(definition);
  return {rule.name, std::string(io::trim(definition.substr(definition.find('=') + 1))),
          [rule](const Settings& /*settings*/) { return std::make_unique<Heuristic>(rule); }};
}

}  // namespace bullpen::strategies
