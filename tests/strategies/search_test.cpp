#include "strategies/optimal/search.hpp"

#include <gmock/gmock.h>

#include "engine/game/mix.hpp"
#include "engine/table/simd_targets.hpp"
#include "engine/verifier.hpp"
#include "formats/trees/path_list.hpp"
#include "io/strings.hpp"
#include "runtime/machine.hpp"
#include "tests/support/exhaustive_search.hpp"

namespace bullpen::strategies {
namespace {

using engine::Game;
using engine::Pool;
using engine::ResponseTable;
using engine::Rules;

constexpr bool Pruning::* kRules[] = {
    &Pruning::memo,        &Pruning::relabelled_keys, &Pruning::symmetry, &Pruning::group_bounds,
    &Pruning::size_bounds, &Pruning::endings,         &Pruning::quotas,   &Pruning::most_parts,
    &Pruning::sieve,       &Pruning::sorted_table,    &Pruning::families, &Pruning::look_alikes};

// All rules on, and each rule off. Samples and recent parts need larger games, and have tests of their own.
std::vector<Pruning> pruning_variants() {
  std::vector<Pruning> variants(std::size(kRules) + 1);
  for (std::size_t i = 0; i < std::size(kRules); ++i) variants[i + 1].*kRules[i] = false;
  return variants;
}

// A reply of one count tells few secrets apart, so without a memo the search tries every order of them.
std::vector<Pruning> quick_pruning_variants(const Game& game) {
  std::vector<Pruning> variants = pruning_variants();
  if ((game.rules().table || game.source().reply_count() <= game.rules().length + 2) &&
      game.secrets().size() > 8)
    std::erase_if(variants, [](const Pruning& pruning) { return !pruning.memo; });
  return variants;
}

SearchResult solve(const Game& game, SearchOptions options = {}, int threads = 1, std::size_t memory = 0) {
  options.starts_cold = true;
  SearchResult result;
  const RunControl control({.memory_bytes = memory});
  run_with_threads(threads, [&] { result = search(ResponseTable(game, control), options, control); });
  return result;
}

// The figures of the result's tree, as the independent verifier finds them.
engine::TreeSummary verified(const Game& game, const SearchResult& result) {
  const auto plays =
      engine::parse_path_list(engine::path_list_text(game, result.tree.value(), {}), "tree").plays;
  const engine::Verdict verdict = engine::verify(game, plays);
  EXPECT_EQ(verdict.problems, std::vector<std::string>{});
  return engine::summarize(verdict.tree.value());
}

class EveryPool : public ::testing::TestWithParam<Pool> {};
class EveryKind : public ::testing::TestWithParam<std::size_t> {
 protected:
  static bool is_hard() { return testing::kKindsOfGame[GetParam()] == "hard"; }
};

TEST_P(EveryKind, EachObjectiveMatchesExhaustiveSearchWithEachRuleOnAndOff) {
  const char* more = std::getenv("BULLPEN_RANDOM_GAMES");
  for (int seed = 0; seed < (more != nullptr ? std::atoi(more) : 40); ++seed) {
    std::mt19937 random(seed);
    const Game game(testing::random_game_of_kind(random, GetParam(), is_hard() ? 14 : 22));
    SCOPED_TRACE("seed " + std::to_string(seed) + ": " + testing::describe(game.rules()));
    testing::ExhaustiveSearch exhaustive(game);
    const int worst = exhaustive.least_worst();
    const RunControl control;
    // Every third game is scored on the fly.
    const ResponseTable table(game, seed % 3 == 0 ? 0 : control.memory_bytes(), control);
    for (const Pruning& pruning : quick_pruning_variants(game)) {
      const auto run = [&](Objective objective, std::optional<int> max_guesses = {}) {
        return search(table, {.objective = objective, .max_guesses = max_guesses, .pruning = pruning},
                      control);
      };
      const SearchResult plain = run(Objective::total);
      ASSERT_EQ(plain.status, SearchStatus::optimal);
      ASSERT_EQ(verified(game, plain).total(), exhaustive.least_total());
      ASSERT_EQ(plain.lower_bound, exhaustive.least_total());

      const engine::TreeSummary least_worst = verified(game, run(Objective::worst));
      ASSERT_EQ(least_worst.worst(), worst);
      ASSERT_EQ(least_worst.total(), exhaustive.least_total(worst));
      const engine::TreeSummary fewest = verified(game, run(Objective::fewest_worst));
      ASSERT_EQ(fewest.worst(), worst);
      ASSERT_EQ(worst == 0 ? 0 : fewest.at_worst(), exhaustive.fewest_worst());
      ASSERT_EQ(verified(game, run(Objective::total, worst + 1)).total(), exhaustive.least_total(worst + 1));
      if (worst > 1) {
        ASSERT_EQ(run(Objective::total, worst - 1).status, SearchStatus::infeasible);
      }

      const std::int64_t least = *exhaustive.least_total();
      const SearchResult none = search(table, {.pruning = pruning, .below = least}, control);
      ASSERT_EQ(none.status, SearchStatus::infeasible);
      ASSERT_EQ(none.lower_bound, least);
      ASSERT_FALSE(none.tree);
      ASSERT_EQ(verified(game, search(table, {.pruning = pruning, .below = least + 1}, control)).total(),
                least);

      const SearchResult narrow = search(table, {.width = 2, .pruning = pruning}, control);
      ASSERT_EQ(narrow.status, SearchStatus::upper_bound);
      ASSERT_GE(verified(game, narrow).total(), exhaustive.least_total());
      ASSERT_LE(narrow.lower_bound, exhaustive.least_total());
    }
  }
}

TEST_P(EveryKind, WeightsAndCostsMatchExhaustiveSearchWithEachRuleOnAndOff) {
  const char* more = std::getenv("BULLPEN_RANDOM_GAMES");
  for (int seed = 0; seed < (more != nullptr ? std::atoi(more) : 40); ++seed) {
    std::mt19937 random(seed);
    Game game(testing::random_game_of_kind(random, GetParam(), is_hard() ? 13 : 20));
    game.set_costs(testing::random_costs(random, game));
    SCOPED_TRACE("seed " + std::to_string(seed) + ": " + testing::describe(game.rules()));
    testing::ExhaustiveSearch exhaustive(game);
    const std::int64_t least = exhaustive.least_cost().value();
    const int worst = exhaustive.least_worst();
    const RunControl control;
    const ResponseTable table(game, seed % 3 == 0 ? 0 : control.memory_bytes(), control);
    for (const Pruning& pruning : quick_pruning_variants(game)) {
      const auto cost = [&](SearchOptions options) {
        options.pruning = pruning;
        const SearchResult result = search(table, options, control);
        EXPECT_LE(verified(game, result).worst(), options.max_guesses.value_or(100));
        EXPECT_LE(result.lower_bound, exhaustive.least_total(options.objective == Objective::worst
                                                                 ? worst
                                                                 : options.max_guesses.value_or(100)));
        const std::int64_t reached = engine::cost_of(*result.tree, game.costs());
        EXPECT_EQ(result.status, options.width ? SearchStatus::upper_bound : SearchStatus::optimal);
        EXPECT_TRUE(options.width ? result.cost_lower_bound <= least : result.cost_lower_bound == reached);
        return reached;
      };
      ASSERT_EQ(cost({}), least);
      ASSERT_EQ(cost({.objective = Objective::worst}), exhaustive.least_cost(worst));
      ASSERT_EQ(cost({.max_guesses = worst + 1}), exhaustive.least_cost(worst + 1));
      ASSERT_EQ(cost({.below = least + 1}), least);
      ASSERT_GE(cost({.width = 2}), least);
      const SearchResult none = search(table, {.pruning = pruning, .below = least}, control);
      ASSERT_EQ(none.status, SearchStatus::infeasible);
      ASSERT_EQ(none.cost_lower_bound, least);
    }
  }
}

// Sets of hundreds, with threads, and every SIMD target. Doubled weights take the weighted way to twice the
// plain optimum.
TEST_P(EveryPool, NoRuleChangesTheLeastCostOfLargerGames) {
  Rules rules = Rules::numeric(GetParam() == Pool::any ? "bulls:3x6" : "mastermind:4x4");
  rules.pool = GetParam();
  if (GetParam() == Pool::hard) rules.feedback_kind = engine::FeedbackKind::wordle;
  Game game(rules);
  const std::int64_t total = solve(game).lower_bound.value();
  game.set_costs({.weights = std::vector<std::int64_t>(game.codes().size(), 2)});
  EXPECT_EQ(solve(game).cost_lower_bound, 2 * total);
  for (int seed = 0; seed < 3; ++seed) {
    std::mt19937 random(seed);
    game.set_costs(testing::random_costs(random, game));
    const SearchResult expected = solve(game);
    EXPECT_TRUE(solve(game, {}, seed == 0 ? 3 : 64).tree == expected.tree) << seed;
    const Pruning few{.relabelled_keys = false, .group_bounds = false, .quotas = false, .most_parts = false};
    EXPECT_EQ(solve(game, {.pruning = few}, 2).cost_lower_bound, expected.cost_lower_bound) << seed;
    for (const std::string& target : seed == 0 ? engine::simd_targets() : std::vector<std::string>()) {
      const engine::ForcedSimdTarget forced(target);
      EXPECT_TRUE(solve(game).tree == expected.tree) << target;
    }
  }
}

// Exhaustive search cannot reach the sizes at which crowded parts, large keys and threads come into play.
TEST_P(EveryPool, NoRuleChangesTheOptimumOfLargerGames) {
  Rules rules = Rules::numeric(GetParam() == Pool::any ? "bulls:3x7" : "bulls:4x6");
  rules.pool = GetParam();
  rules.no_leading_zero = GetParam() == Pool::legal;
  if (GetParam() == Pool::hard) rules.feedback_kind = engine::FeedbackKind::wordle;
  const Game game(rules);
  for (const Objective objective : {Objective::total, Objective::worst, Objective::fewest_worst}) {
    const auto value = [&](const Pruning& pruning) {
      const engine::TreeSummary summary =
          verified(game, solve(game, {.objective = objective, .pruning = pruning}, 2));
      return std::pair(objective == Objective::total ? 0 : summary.worst(),
                       objective == Objective::fewest_worst ? summary.distribution.back() : summary.total());
    };
    const auto expected = value({});
    for (const Pruning& pruning : pruning_variants()) {
      if (pruning.size_bounds) {
        EXPECT_EQ(value(pruning), expected);
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Search, EveryKind, ::testing::Range(std::size_t{0}, testing::kKindsOfGame.size()),
                         [](const auto& kind) { return testing::kKindsOfGame[kind.param]; });
INSTANTIATE_TEST_SUITE_P(Search, EveryPool,
                         ::testing::Values(Pool::legal, Pool::any, Pool::consistent, Pool::hard),
                         [](const auto& pool) { return engine::pool_names()[static_cast<int>(pool.param)]; });

// With the same names, and so with whatever symmetry they have, unless one is made longer.
Rules as_table(const Rules& rules, bool hides_symmetry = false) {
  const Game game(rules);
  const auto name = [&](engine::CodeId id) {
    return std::string(hides_symmetry && id == 0 ? "x" : "") + game.text(id);
  };
  std::vector<std::string> secrets, guesses;
  std::vector<std::vector<std::string>> replies;
  for (engine::CodeId guess = 0; guess < game.guess_count(); ++guess) guesses.push_back(name(guess));
  for (const engine::CodeId secret : game.secrets()) {
    secrets.push_back(name(secret));
    replies.emplace_back();
    for (engine::CodeId guess = 0; guess < game.guess_count(); ++guess)
      replies.back().push_back(game.reply_text(game.score(secret, guess)));
  }
  Rules table = Rules::from_table(replies, secrets, guesses);
  table.ending = rules.ending;
  table.pool = rules.pool == Pool::any ? Pool::legal : rules.pool;
  return table;
}

TEST(Search, ABuiltInGameGivenAsATableOrAWordListHasTheSameOptimum) {
  std::vector<Rules> games = {Rules::numeric("mastermind:4x4"), Rules::numeric("bulls:3x7"),
                              Rules::numeric("bulls:3x6"),      Rules::numeric("bulls:4x6"),
                              Rules::numeric("mastermind:6x3"), Rules::numeric("mastermind:3x5")};
  games[1].no_leading_zero = true;
  games[2].pool = Pool::any;
  games[3].feedback_kind = games[4].feedback_kind = engine::FeedbackKind::wordle;
  games[5].pool = Pool::consistent;
  for (Rules rules : games) {
    for (const engine::Ending ending : {engine::Ending::named, engine::Ending::known}) {
      rules.ending = ending;
      SCOPED_TRACE(testing::describe(rules));
      const Game game(rules);
      const std::optional<std::int64_t> least = solve(game).lower_bound;
      Rules words = rules;
      words.family = engine::Family::words;
      words.no_leading_zero = false;
      words.pool = rules.pool == Pool::any ? Pool::legal : rules.pool;
      words.guess_words = game.codes();
      for (const engine::CodeId secret : game.secrets()) words.words.push_back(game.codes()[secret]);
      ASSERT_NE(Game(words).symmetry_group(), nullptr);
      EXPECT_EQ(solve(Game(words), {}, 2).lower_bound, least);
      if (rules.pool == Pool::consistent && ending == engine::Ending::known) continue;
      const Game table(as_table(rules));
      ASSERT_NE(table.symmetry_group(), nullptr);
      EXPECT_EQ(verified(table, solve(table, {}, 2)).total(), least);
      if (game.secrets().size() > 200) continue;
      EXPECT_EQ(solve(Game(as_table(rules, true)), {}, 2).lower_bound, least);
    }
  }
}

// Sets beyond the kernels' 255, groups, the sieve and the sorted table, which exhaustive search cannot reach.
TEST(Search, NoRuleChangesTheOptimumOfLargerGamesUntilKnown) {
  std::vector<Rules> games = {Rules::numeric("bulls:4x6"), Rules::numeric("bulls:4x6")};
  games[1].feedback_kind = engine::FeedbackKind::wordle;
  std::vector<std::string> secrets;
  for (int i = 0; i < 300; ++i) secrets.push_back("s" + std::to_string(i));
  const auto seeded = [](const std::string& secret, const std::string& guess) {
    return std::to_string(engine::mix(io::fnv1a(secret + guess)) % (2 + guess[0] % 2));
  };
  games.push_back(Rules::from_function(seeded, secrets, {"a", "b", "c", "d", "e", "f", "g"}));
  ASSERT_FALSE(Game(games.back()).alike().empty());
  for (Rules& rules : games) {
    rules.ending = engine::Ending::known;
    const Game game(rules);
    for (const Objective objective : {Objective::total, Objective::worst, Objective::fewest_worst}) {
      const auto value = [&](const Pruning& pruning) {
        return standing(solve(game, {.objective = objective, .pruning = pruning}, 2).tree.value(), objective,
                        {});
      };
      const auto expected = value({});
      for (const Pruning& pruning : pruning_variants()) {
        if (pruning.size_bounds) {
          EXPECT_EQ(value(pruning), expected) << testing::describe(rules);
        }
      }
    }
  }
}

// Every guess tells at most one of six rows from the others, so all guesses must serve that family.
TEST(Search, AFamilyOfRowsSettlesTheWorstCase) {
  std::vector<std::string> secrets;
  for (int i = 0; i < 120; ++i) secrets.push_back(std::to_string(i));
  const Game game(Rules::from_function(
      [](const std::string& secret, const std::string& guess) {
        return std::to_string(engine::mix(std::max(std::stoi(secret), 5) * 1000 + std::stoi(guess)) % 5);
      },
      secrets));
  const SearchResult with = solve(game, {.max_guesses = 5});
  const SearchResult without = solve(game, {.max_guesses = 5, .pruning = {.families = false}});
  EXPECT_EQ(with.status, SearchStatus::infeasible);
  EXPECT_EQ(without.status, SearchStatus::infeasible);
  EXPECT_LT(10 * with.nodes, without.nodes);
}

TEST(Search, OnlyTheSymmetryThatHoldsIsFound) {
  Rules rules = Rules::numeric("bulls:3x5");
  rules.no_leading_zero = true;
  const engine::SymmetryGroup group = *Game(as_table(rules)).symmetry_group();
  EXPECT_THAT(std::span(group.position_class).first(3), ::testing::ElementsAre(0, 1, 1));
  EXPECT_THAT(std::span(group.symbol_class).first(5), ::testing::ElementsAre(0, 1, 1, 1, 1));

  const std::vector<std::string> names = {"(0, 0)", "(0, 1)", "(1, 0)", "(1, 1)"};
  const auto has_symmetry = [&](const auto& feedback) {
    return Game(Rules::from_function(feedback, names)).symmetry_group() != nullptr;
  };
  EXPECT_TRUE(has_symmetry([](const std::string& a, const std::string& b) {
    return std::to_string((a[1] == b[1]) + (a[4] == b[4]));
  }));
  EXPECT_FALSE(has_symmetry([](const std::string& a, const std::string& b) {
    return std::to_string(a == "(0, 1)" && b == "(0, 0)");
  }));
}

// The 360 guesses of four colours all split alike, and look the best. The optimum starts otherwise.
TEST(Search, WithoutSymmetryAWidthIsFilledWithGuessesThatDiffer) {
  const Rules rules = Rules::numeric("mastermind:4x6");
  const Game table(as_table(rules, true));
  ASSERT_EQ(table.symmetry_group(), nullptr);
  EXPECT_EQ(table.text(solve(table, {.width = 1}).tree->guess), "1234");
  EXPECT_EQ(table.text(solve(table, {.width = 2}).tree->guess), "1123");
}

// A table's labels take two bytes from 244 on, and its own storage from 256 on.
TEST(Search, ManyRepliesToOneGuessChangeNoOptimum) {
  std::vector<std::string> secrets;
  for (int i = 0; i < 600; ++i) secrets.push_back(std::to_string(i));
  for (const int parts : {242, 243, 255, 256, 300}) {
    const auto feedback = [&](const std::string& secret, const std::string& guess) {
      return std::to_string(guess == "rest" ? std::stoi(secret) % parts : std::stoi(secret) / parts);
    };
    Rules rules = Rules::from_function(feedback, secrets, {"share", "rest"});
    EXPECT_EQ(solve(Game(rules)).lower_bound, 2 * 600) << parts;
    rules.ending = engine::Ending::named;
    // After "rest", a pair is guessed in turn, and so is a triple.
    const int triples = 600 - 2 * parts;
    EXPECT_EQ(solve(Game(rules), {.width = 1}).tree->guess, 1);
    rules.first = "rest";
    EXPECT_EQ(solve(Game(rules)).lower_bound, 600 + 3 * (parts - triples) + 6 * triples) << parts;
  }
}

// Most word lists have no symmetry, so they widen the opening search, raise the lower bound in steps and
// sieve by guesses.
TEST(Search, NoRuleChangesTheOptimumOfALargerWordList) {
  Rules rules = Rules::numeric("bulls:3x9");
  const std::vector<engine::Code> all = Game(rules).codes();
  std::mt19937 random(1);
  rules.family = engine::Family::words;
  std::sample(all.begin(), all.end(), std::back_inserter(rules.words), 110, random);
  rules.guess_words = rules.words;
  const Game game(rules);
  ASSERT_FALSE(is_quick_to_solve(game));
  const SearchResult plain = solve(game, {.pruning = {.quotas = false, .most_parts = false, .sieve = false}});
  for (const int threads : {1, 3}) {
    const SearchResult result = solve(game, {}, threads);
    EXPECT_EQ(result.lower_bound, plain.lower_bound);
    EXPECT_TRUE(result.tree == plain.tree);
  }
}

// In these games some replies cannot occur, and counting leaves them out.
TEST(Search, CodesThatMustShareSymbolsMatchExhaustiveSearch) {
  for (const char* name : {"bulls:2x2", "bulls:2x3", "bulls:3x3", "bulls:3x4", "bulls:4x4"}) {
    for (const Pool pool : {Pool::legal, Pool::consistent}) {
      Rules rules = Rules::numeric(name);
      rules.pool = pool;
      const Game game(rules);
      testing::ExhaustiveSearch exhaustive(game);
      EXPECT_EQ(verified(game, solve(game)).total(), exhaustive.least_total()) << name;
      const engine::TreeSummary fewest = verified(game, solve(game, {.objective = Objective::fewest_worst}));
      EXPECT_EQ(fewest.worst(), exhaustive.least_worst()) << name;
      EXPECT_EQ(fewest.distribution.back(), exhaustive.fewest_worst()) << name;
    }
  }
}

// Long codes have large groups of symmetries, most of which are composed and not tried.
TEST(Search, SymmetryKeepsTheOptimumOfLongCodes) {
  for (const char* name : {"bulls:5x5", "mastermind:6x2", "mastermind:7x2", "mastermind:5x3"}) {
    const Game game(Rules::numeric(name));
    EXPECT_EQ(solve(game).lower_bound,
              solve(game, {.pruning = {.relabelled_keys = false, .symmetry = false}}).lower_bound)
        << name;
  }
}

TEST(Search, TheSameTreeComesOutAtAnyThreadCount) {
  const Game game(Rules::numeric("bulls:4x8"));
  for (const SearchOptions& options :
       {SearchOptions{}, {.objective = Objective::fewest_worst}, {.max_guesses = 6}, {.width = 5}}) {
    const SearchResult alone = solve(game, options, 1);
    for (const int threads : {2, 64}) {
      const SearchResult shared = solve(game, options, threads);
      EXPECT_TRUE(shared.tree == alone.tree) << threads;
      EXPECT_EQ(shared.lower_bound, alone.lower_bound);
    }
  }
}

// Words that differ in their first letter alone, and a few others.
Rules look_alikes(std::size_t count, std::vector<std::string> others = {},
                  const std::vector<std::string>& guesses = {}) {
  for (std::size_t i = 0; i < count; ++i) others.push_back(static_cast<char>('a' + i) + std::string("ills"));
  Rules rules = Rules::from_words(others, guesses);
  rules.feedback_kind = engine::FeedbackKind::wordle;
  return rules;
}

TEST(Search, LookAlikesMatchExhaustiveSearch) {
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const auto some_words = [&] {
      std::vector<std::string> words(random() % 3, "xxlxx");
      for (std::size_t i = 0; i < words.size(); ++i) {
        words[i][i] = static_cast<char>('a' + random() % 8);
        words[i][4] = "abs"[random() % 3];
      }
      return words;
    };
    const std::vector<std::string> others = some_words();
    Rules rules = look_alikes(8 + random() % 3, others, some_words());
    rules.pool = std::array{Pool::legal, Pool::consistent, Pool::hard}[seed % 3];
    if (seed % 6 == 3) rules.ending = engine::Ending::known;
    Game game(rules);
    const int worst = testing::ExhaustiveSearch(game).least_worst();
    EXPECT_EQ(verified(game, solve(game, {.objective = Objective::fewest_worst})).at_worst(),
              testing::ExhaustiveSearch(game).fewest_worst());
    EXPECT_EQ(solve(game, {.max_guesses = worst - 1}).status, SearchStatus::infeasible);
    if (seed % 4 > 0) game.set_costs(testing::random_costs(random, game));
    testing::ExhaustiveSearch exhaustive(game);
    EXPECT_EQ(solve(game).cost_lower_bound, exhaustive.least_cost());
    EXPECT_EQ(solve(game, {.max_guesses = worst}).cost_lower_bound, exhaustive.least_cost(worst));
  }
}

TEST(Search, LookAlikesAreGuessedHeaviestFirstWithoutTryingEveryOrder) {
  Game game(look_alikes(26));
  engine::Costs costs;
  std::int64_t least = 0;
  for (int i = 0; i < 26; ++i) {
    costs.weights.push_back(1 + i * 7 % 26);
    least += (i + 1) * (26 - i);
  }
  game.set_costs(costs);
  const SearchResult result = solve(game);
  EXPECT_EQ(result.cost_lower_bound, least);
  EXPECT_LT(result.nodes, 26 * 26);
}

TEST(Search, WeightsKeepTheSymmetryThatTheyHave) {
  Game game(Rules::numeric("mastermind:3x6"));
  engine::Costs costs;
  for (const engine::Code& code : game.codes()) costs.weights.push_back(code[0] == 0 ? 3 : 1);
  game.set_costs(costs);
  const SearchResult plain = solve(game, {.pruning = {.relabelled_keys = false, .symmetry = false}});
  const SearchResult result = solve(game);
  EXPECT_EQ(result.cost_lower_bound, plain.cost_lower_bound);
  EXPECT_LT(4 * result.nodes, plain.nodes);
}

// Only games with this many groups keep recent parts.
TEST(Search, RecentPartsChangeNoOptimum) {
  Rules rules = Rules::numeric("bulls:3x15");
  rules.history = "012=2,0 345=0,0 678=0,0 9A0=0,1";
  EXPECT_EQ(solve(Game(rules)).lower_bound, testing::ExhaustiveSearch(Game(rules)).least_total());
  rules.history = "012=1,0 345=0,1";
  EXPECT_TRUE(solve(Game(rules)).tree == solve(Game(rules), {.pruning = {.recent_parts = false}}).tree);
}

TEST(Search, SamplesChangeNoWorstCase) {
  const Game game(Rules::numeric("mastermind:4x7"));
  for (const bool samples : {true, false}) {
    EXPECT_EQ(solve(game, {.max_guesses = 5, .pruning = {.samples = samples}}).status,
              SearchStatus::infeasible);
    EXPECT_EQ(solve(game, {.max_guesses = 6, .pruning = {.samples = samples}}).status, SearchStatus::optimal);
  }
}

TEST(Search, EverySimdTargetSearchesAlike) {
  Rules marks = Rules::numeric("mastermind:6x3");
  marks.feedback_kind = engine::FeedbackKind::wordle;
  for (const Rules& rules : {Rules::numeric("bulls:4x7"), Rules::numeric("mastermind:5x3"),
                             Rules::numeric("mastermind:6x3"), marks}) {
    const Game game(rules);
    const SearchResult expected = solve(game);
    for (const std::string& target : engine::simd_targets()) {
      const engine::ForcedSimdTarget forced(target);
      const SearchResult result = solve(game);
      EXPECT_TRUE(result.tree == expected.tree) << target;
      EXPECT_EQ(result.nodes, expected.nodes) << target;
    }
  }
}

TEST(Search, AWidthOfOneAlwaysFindsATree) {
  // Sets near 255 secrets saturate the kernels' penalties.
  for (const char* history :
       {"1111=1,0 2222=1,0", "1111=1,0 2345=0,1", "1111=1,0 2233=1,0", "1122=0,1 3345=0,1"}) {
    Rules rules = Rules::numeric("mastermind:4x9");
    rules.history = history;
    EXPECT_EQ(solve(Game(rules), {.width = 1}).status, SearchStatus::upper_bound) << history;
  }
}

TEST(Search, WithoutRoomForTheTableOrTheMemoItIsOnlySlower) {
  const Game game(Rules::numeric("mastermind:4x6"));
  EXPECT_TRUE(solve(game, {}, 2, std::size_t{1} << 20).tree == solve(game).tree);
}

TEST(Search, EachTriedGuessPassesThroughTheStepsInOrder) {
  using optimal::Technique;
  const Game game(Rules::numeric("mastermind:4x6"));
  const SearchResult plain = solve(game);
  const SearchResult counted = solve(game, {.count_techniques = true});
  EXPECT_EQ(counted.nodes, plain.nodes);
  for (std::size_t i = 0; i < counted.techniques.size(); ++i) {
    EXPECT_EQ(plain.techniques[i].tried, 0);
    EXPECT_LT(counted.techniques[i].refuted, counted.techniques[i].tried) << optimal::kTechniqueNames[i];
  }
  for (const Technique technique : {Technique::groups, Technique::symmetry, Technique::sieve,
                                    Technique::glance, Technique::scan, Technique::quota, Technique::endings})
    EXPECT_GT(counted.techniques[static_cast<int>(technique)].refuted, 0);
  for (int step = static_cast<int>(Technique::glance); step < static_cast<int>(Technique::solve); ++step) {
    const optimal::TechniqueCount before = counted.techniques[step];
    EXPECT_EQ(counted.techniques[step + 1].tried, before.tried - before.refuted) << step;
  }
}

// A change in these numbers is a change in the search's behaviour. Update them when that is meant.
TEST(Search, OneThreadVisitsAKnownNumberOfNodes) {
  EXPECT_EQ(solve(Game(Rules::numeric("mastermind:4x6"))).nodes, 453);
  EXPECT_EQ(solve(Game(Rules::numeric("bulls:4x9"))).nodes, 1564);
}

}  // namespace
}  // namespace bullpen::strategies
