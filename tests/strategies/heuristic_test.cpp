#include "strategies/one_step/heuristic.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "engine/evaluator.hpp"
#include "expression/expression.hpp"
#include "io/strings.hpp"
#include "runtime/machine.hpp"
#include "tests/support/exhaustive_search.hpp"
#include "tests/support/random_expression.hpp"

namespace bullpen::strategies {
namespace {

using namespace engine;

StrategyTree play(const StrategyEntry& entry, const Game& game, int threads = 1,
                  std::size_t table_bytes = 1 << 30) {
  StrategyTree tree;
  const RunControl control;
  run_with_threads(
      threads, [&] { tree = evaluate(*entry.make({}), ResponseTable(game, table_bytes, control), control); });
  return tree;
}

const expression::Scope kScope{
    {"largest", "parts", "singles", "squares", "entropy", "possible", "secrets", "turn"},
    {{"bit", std::int64_t{1} << 32}}};

std::int64_t fixed_log2(std::int64_t number) {
  std::int64_t log = 0;
  for (std::int64_t factor = 2; number > 1; ++factor) {
    for (; number % factor == 0; number /= factor) log += std::llround(std::log2(1.0L * factor) * 0x1p32L);
  }
  return log;
}

// The manual's definition: every allowed guess is scored by the scalar rule, and every key is computed.
class PlainHeuristic : public Strategy {
 public:
  explicit PlainHeuristic(const std::vector<std::string>& keys) {
    for (const std::string& key : keys) keys_.push_back(expression::Expression::parse(key, kScope));
  }

  CodeId choose(const Position& position) const override {
    const auto& [game, table, secrets, turns, control] = position;
    if (secrets.size() == 1) return secrets[0];
    const Costs& costs = game.costs();
    const bool are_alike = std::ranges::all_of(
        secrets, [&](CodeId secret) { return costs.weight(secret) == costs.weight(secrets[0]); });
    std::vector<std::tuple<std::vector<std::int64_t>, std::int64_t, CodeId>> ranked;
    for (CodeId guess = 0; guess < game.codes().size(); ++guess) {
      const std::vector<Part> parts = game.split(secrets, guess);
      if (parts.size() == 1 || !game.objection(guess, turns).empty()) continue;
      const bool possible = parts.front().reply == kWin;
      std::int64_t values[] = {0,
                               std::ssize(parts),
                               0,
                               0,
                               0,
                               possible,
                               std::ssize(secrets),
                               std::ssize(game.whole_history(turns)) + 1};
      for (const Part& part : parts) {
        const std::int64_t size = are_alike ? std::ssize(part.secrets) : costs.weight_of(part.secrets);
        values[0] = std::max(values[0], size);
        values[2] += part.secrets.size() == 1;
        values[3] += size * size;
        values[4] += size * fixed_log2(size);
      }
      std::vector<std::int64_t> rank;
      for (const auto& key : keys_) rank.push_back(key.evaluate(values));
      ranked.emplace_back(rank, possible ? -costs.weight(guess) : 1, guess);
    }
    return std::get<2>(*std::min_element(ranked.begin(), ranked.end()));
  }

 private:
  std::vector<expression::Expression> keys_;
};

std::optional<StrategyTree> unless_refused(const StrategyEntry& entry, const Game& game, int threads,
                                           std::size_t bytes) {
  try {
    return play(entry, game, threads, bytes);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// Whether there was a tree, rather than an error from both.
bool expect_plain_result(const std::vector<std::string>& keys, const Game& game, int threads,
                         std::size_t bytes) {
  const StrategyEntry plain{.make = [&](const Settings&) { return std::make_unique<PlainHeuristic>(keys); }};
  const auto expected = unless_refused(plain, game, 1, 0);
  EXPECT_TRUE(unless_refused(parse_heuristic("x=" + io::join(keys, ";")), game, threads, bytes) == expected)
      << io::join(keys, "; ") << " on " << testing::describe(game.rules());
  return expected.has_value();
}

TEST(Heuristic, WithWeightsItAndTheBuiltInStrategiesWeighTheirParts) {
  for (int seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    Game game(testing::random_small_game(random, static_cast<Pool>(seed % 4), 40));
    Costs costs;
    while (costs.weights.size() < game.codes().size())
      costs.weights.push_back(static_cast<std::int64_t>(random() % 9));
    game.set_costs(costs);
    EXPECT_TRUE(expect_plain_result({"entropy - bit * singles", "-parts"}, game, 2, seed % 2 << 30));
    for (const auto& [name, key] :
         {std::pair{"knuth", "x=largest"}, {"expected-size", "x=squares"}, {"entropy", "x=entropy"}})
      EXPECT_TRUE(play(find_strategy(name), game) == play(parse_heuristic(key), game)) << name << seed;
  }
}

TEST(Heuristic, RandomKeysPlayOrFailAsThePlainDefinitionDoes) {
  constexpr int kGames = 300;
  int trees = 0;
  for (int seed = 0; seed < kGames; ++seed) {
    std::mt19937 random(seed);
    const Game game(
        testing::random_small_game(random, static_cast<Pool>(random() % 4), seed % 5 == 0 ? 80 : 30));
    std::vector<std::string> keys(1 + random() % 3);
    for (std::string& key : keys)
      key = testing::random_expression(random, kScope.variables, static_cast<int>(random() % 4));
    // Random keys are often flat, and say little of the floors on their own.
    if (seed % 2 == 0) keys.insert(keys.begin(), (seed % 8 < 4 ? "-" : "") + kScope.variables[random() % 6]);
    trees += expect_plain_result(keys, game, 1 + seed % 3, seed % 7 == 0 ? 0 : 1 << 30);
  }
  EXPECT_GT(trees, kGames / 2);
  EXPECT_LT(trees, kGames);
}

// Over 255 secrets are counted in another way, and with symmetry.
TEST(Heuristic, LargeSetsFollowTheDefinitionToo) {
  const std::vector<std::vector<std::string>> rules = {{"possible", "-singles", "squares // (parts - 1)"},
                                                       {"abs(parts - 7)", "entropy"},
                                                       {"largest % 7", "-parts"}};
  for (std::size_t i = 0; i < rules.size(); ++i) {
    Rules game = Rules::numeric(i == 0 ? "mastermind:4x4" : "bulls:3x8");
    game.pool = static_cast<Pool>(i);
    EXPECT_TRUE(expect_plain_result(rules[i], Game(game), 2, 1 << 30));
  }
}

TEST(Heuristic, AGuessThatSplitsNothingIsNotEvenRankedInALargeSet) {
  Rules rules = Rules::numeric("mastermind:4x5");
  rules.history = "5555=0,0";
  EXPECT_TRUE(
      expect_plain_result({"secrets > 255 and parts", "squares // (parts - 1)"}, Game(rules), 1, 1 << 30));
}

// Only the built-in strategies skip groups of anagrams by their floors.
TEST(Heuristic, SpellsTheBuiltInStrategies) {
  for (const auto& [game_name, pool] : {std::pair{"mastermind", engine::Pool::legal},
                                        {"bulls:3x9", engine::Pool::any},
                                        {"bulls:5x6", engine::Pool::consistent},
                                        {"mastermind:6x3", engine::Pool::legal}}) {
    Rules rules = Rules::numeric(game_name);
    rules.pool = pool;
    rules.ending = pool == engine::Pool::any ? engine::Ending::known : engine::Ending::named;
    const Game game(rules);
    for (const auto& [name, key] : {std::pair{"knuth", "x=largest"},
                                    {"most-parts", "x=-parts"},
                                    {"expected-size", "x=squares"},
                                    {"entropy", "x=entropy"}})
      EXPECT_TRUE(play(parse_heuristic(key), game) == play(find_strategy(name), game))
          << name << ' ' << game_name;
  }
}

// From independent programs.
TEST(Heuristic, GivesKnownTotals) {
  const auto total = [](const char* game, const char* rule) {
    return summarize(play(parse_heuristic(rule), Game(Rules::numeric(game)), 2)).total();
  };
  EXPECT_EQ(total("bulls:4x10", "x=largest; entropy"), 26919);
  EXPECT_EQ(total("mastermind", "x=largest; entropy"), 5777);
  EXPECT_EQ(total("bulls:4x10", "x=squares - secrets * parts"), 26448);
  EXPECT_EQ(total("mastermind", "x=-parts; squares"), 5679);
}

TEST(Heuristic, AnErrorPointsAtItsPlace) {
  const Game game(Rules::numeric("mastermind:2x3"));
  for (const auto& [rule, cause] :
       {std::pair{"моя=parts; larget",
                  "'larget' (did you mean 'largest'?) at column 12 of 'моя=parts; larget'"},
        {"x=parts;", "found the end at column 9"},
        {"largest <= 2", "has no name"},
        {"largest == 2", "has no name"},
        {"=parts", "has no name"},
        {"x=1;2;3;4;5;6;7;8;9", "9 keys"},
        {"x=parts; 1 // (secrets - 9)",
         "division by zero in the key '1 // (secrets - 9)' of 'x', at the start"},
        {"x=entropy * bit", "overflow in the key 'entropy * bit'"}}) {
    const std::string definition = rule;
    EXPECT_THAT([&] { play(parse_heuristic(definition), game); },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace bullpen::strategies
