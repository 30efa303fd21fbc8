#include "strategies/one_step/part_scores.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "engine/evaluator.hpp"
#include "engine/table/simd_targets.hpp"
#include "runtime/machine.hpp"
#include "strategies/one_step/heuristic.hpp"
#include "tests/support/exhaustive_search.hpp"

namespace bullpen::strategies {
namespace {

using namespace engine;

StrategyTree tree_of(const StrategyEntry& entry, const Game& game, int threads = 1,
                     std::size_t bytes = 1 << 30) {
  StrategyTree tree;
  run_with_threads(threads, [&] { tree = evaluate(*entry.make({}), ResponseTable(game, bytes, {}), {}); });
  return tree;
}

struct PartFacts {
  std::int64_t n, reply, turn, secrets, largest;
};
using PlainTerm = std::function<long double(const PartFacts&)>;

// The definition: each allowed guess is scored by the scalar rule, and none is skipped.
class PlainSum : public Strategy {
 public:
  explicit PlainSum(PlainTerm term) : term_(std::move(term)) {}

  CodeId choose(const Position& position) const override {
    const auto& [game, table, secrets, turns, control] = position;
    if (secrets.size() == 1) return secrets[0];
    std::tuple<long double, bool, CodeId> best(HUGE_VALL, true, 0);
    for (CodeId guess = 0; guess < game.guess_count(); ++guess) {
      std::map<Reply, std::int64_t> sizes;
      std::int64_t largest = 0;
      for (const CodeId secret : secrets) largest = std::max(largest, ++sizes[game.score(secret, guess)]);
      if (sizes.size() == 1 || !game.objection(guess, turns).empty()) continue;
      long double sum = 0;
      for (const auto& [reply, n] : sizes)
        sum += term_({n, reply, std::ssize(game.whole_history(turns)) + 1, std::ssize(secrets), largest});
      best = std::min(best, {sum, !sizes.contains(kWin), guess});
    }
    return std::get<CodeId>(best);
  }

 private:
  PlainTerm term_;
};

StrategyTree plain_tree(const Game& game, const PlainTerm& term) {
  return tree_of({.make = [&](const Settings&) { return std::make_unique<PlainSum>(term); }}, game, 1, 0);
}

// Eighths, so that every sum is exact and ties are common.
void expect_random_scores_to_play_plainly(std::mt19937& random, const Game& game) {
  const auto draw = [&](int least, int most) {
    return (least + static_cast<int>(random() % (most - least + 1))) / 8.0;
  };
  ScoresByTurn by_size(1 + random() % 3);
  ScoresByTurn by_reply(random() % 3);
  for (std::vector<double>& row : by_size) {
    const auto shape = random() % 5;
    const double shift = draw(-24, 8);
    for (int size = 0; row.size() <= game.secrets().size(); ++size) {
      const double n = size;
      row.push_back(std::array{n * (n - 1), n * n + shift * n, draw(-20, 20), shift, -n * n}[shape]);
    }
  }
  for (std::vector<double>& row : by_reply) {
    for (const int least = random() % 3 == 0 ? -4 : 5; std::ssize(row) < game.source().reply_count();)
      row.push_back(draw(least, 9));
  }
  const auto at_turn = [](const ScoresByTurn& rows, std::size_t turn) -> const std::vector<double>& {
    return rows[std::min(turn, rows.size()) - 1];
  };
  const StrategyTree expected = plain_tree(game, [&](const PartFacts& part) {
    return at_turn(by_size, part.turn)[part.n] *
           (by_reply.empty() ? 1 : at_turn(by_reply, part.turn)[part.reply]);
  });
  for (const std::string& target : simd_targets()) {
    const ForcedSimdTarget forced(target);
    EXPECT_TRUE(tree_of(part_scores("x", by_size, by_reply), game, 1 + random() % 2, random() % 2 << 30) ==
                expected)
        << testing::describe(game.rules()) << ' ' << target;
  }
}

TEST(PartScores, RandomScoresPlayAsThePlainDefinitionDoes) {
  for (int seed = 0; seed < 240; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    expect_random_scores_to_play_plainly(
        random, Game(seed % 40 == 0 ? Rules::numeric(seed % 80 == 0 ? "bulls:3x8" : "mastermind:5x3")
                                    : testing::random_game_of_kind(random, seed % 6, 30 + seed % 7 * 15)));
  }
}

TEST(PartScores, TheOrderOfPartsBreaksNoTieAndNoRangeIsTooWide) {
  const Game game(Rules::numeric("mastermind:4x5"));
  std::vector<double> thirds, powers;
  for (int n = 0; n <= 625; ++n) {
    thirds.push_back(n % 2 == 0 ? n / 3.0 * n : n * n);
    powers.push_back(std::pow(2.5, n));
  }
  for (const std::vector<double>& by_size : {thirds, powers}) {
    EXPECT_TRUE(tree_of(part_scores("x", {by_size}), game) ==
                plain_tree(game, [&](const PartFacts& part) { return by_size[part.n]; }));
  }
}

TEST(PartScores, RefusesScoresThatDoNotFitTheGame) {
  const Game game(Rules::numeric("mastermind:2x3"));
  const auto says = [](const char* cause) {
    return ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(cause));
  };
  EXPECT_THAT([&] { tree_of(part_scores("x", {{0, 1, 2}}), game); }, says("each size from 0 to 8"));
  EXPECT_THAT([&] { tree_of(part_scores("x", {std::vector(10, 1.0)}, {{1}}), game); }, says("has 5 replies"));
  EXPECT_THAT([&] { part_scores("x", {{0, 1, NAN}}); }, says("nan at index 2"));
}

TEST(SumsInKeys, PlayAsThePlainDefinitionDoes) {
  using P = const PartFacts&;
  const std::pair<const char*, PlainTerm> keys[] = {
      {"sum(n * n * (5 + reply % 3))", [](P p) { return p.n * p.n * (5 + p.reply % 3); }},
      {"sum(n * (n - turn))", [](P p) { return p.n * (p.n - p.turn); }},
      {"sum(abs(3 * n - secrets))", [](P p) { return std::abs(3 * p.n - p.secrets); }},
      {"sum((n == largest) * n * n + reply)",
       [](P p) { return (p.n == p.largest ? p.n * p.n : 0) + p.reply; }},
      {"2 * sum(n * n) - sum(reply % 4) - parts", [](P p) { return 2 * p.n * p.n - p.reply % 4 - 1; }},
      {"-sum(7 // n)", [](P p) { return -(7 / p.n); }},
      // It fails only for a part that never occurs.
      {"sum(1000 // (secrets - n))", [](P p) { return 1000 / (p.secrets - p.n); }}};
  for (int seed = 0; seed < 210; ++seed) {
    std::mt19937 random(seed);
    const Game game(seed < 7 ? Rules::numeric("bulls:3x8")
                             : testing::random_game_of_kind(random, seed % 6, 70));
    const auto& [key, term] = keys[seed % std::size(keys)];
    EXPECT_TRUE(tree_of(parse_heuristic(std::string("x=") + key), game, 1 + seed % 2) ==
                plain_tree(game, term))
        << key << " on " << testing::describe(game.rules());
  }
}

TEST(SumsInKeys, SpellTheOtherVariablesWithWeightsToo) {
  std::mt19937 random(1);
  Game weighted(Rules::numeric("mastermind:3x5"));
  Costs costs;
  while (costs.weights.size() < weighted.id_count())
    costs.weights.push_back(static_cast<std::int64_t>(random() % 9));
  weighted.set_costs(costs);
  for (const Game& game : {weighted, Game(Rules::numeric("mastermind:4x6"))}) {
    for (const auto& [sum, same] : {std::pair{"x=sum(nlogn)", "x=entropy"},
                                    {"x=sum(w * w); -sum(n == 1)", "x=squares; -singles"},
                                    {"x=-sum(1); sum(bulls + cows > 4)", "x=-parts"}})
      EXPECT_TRUE(tree_of(parse_heuristic(sum), game) == tree_of(parse_heuristic(same), game)) << sum;
  }
  const Game game(Rules::numeric("mastermind:3x4"));
  EXPECT_TRUE(tree_of(parse_heuristic("x=sum(n * n * (3 * bulls + cows + 1))"), game) ==
              plain_tree(game, [&](const PartFacts& part) {
                const auto [bulls, cows] = game.rules().feedback().bulls_and_cows(part.reply);
                return part.n * part.n * (3 * bulls + cows + 1);
              }));
}

TEST(SumsInKeys, AMistakeIsNamed) {
  Rules marks = Rules::numeric("mastermind:2x3");
  marks.feedback_kind = FeedbackKind::wordle;
  for (const auto& [key, cause] : {std::pair{"x=n * n", "'n' is that of one part"},
                                   {"x=sum(sum(n))", "a sum inside a sum"},
                                   {"x=sum(bulls)", "replies of this game do not have"},
                                   {"x=sum(1 // (n - 1))", "division by zero in the key 'sum(1 // (n - 1))'"},
                                   {"x=sum(pow(2, 62))", "overflow"}}) {
    const auto play = [&, own = key] { tree_of(parse_heuristic(own), Game(marks)); };
    EXPECT_THAT(play, ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace bullpen::strategies
