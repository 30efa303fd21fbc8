// The bounds that only large or special sets reach, each against plain counting or exhaustive search.
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "engine/feedback/rule.hpp"
#include "engine/table/simd_targets.hpp"
#include "strategies/optimal/bounds/scanner.hpp"
#include "tests/support/exhaustive_search.hpp"

namespace bullpen::strategies::optimal {
namespace {

using engine::CodeId;
using engine::FeedbackKind;
using engine::Game;
using engine::Pool;
using engine::ResponseTable;
using engine::Rules;

constexpr std::size_t kTableBytes = std::size_t{256} << 20;

// The definition of a scan: the best guess of the pool, by the size bounds of its parts.
Cost best_by_sizes(const Game& game, const Measure& measure, const Node& node) {
  if (node.size() <= 2) return measure.size_bound(node.size(), node.depth);
  Cost best = kImpossible;
  for (CodeId guess = 0; guess < game.codes().size(); ++guess) {
    const auto parts = game.split(node.secrets, guess);
    if (game.rules().pool == Pool::consistent && parts.front().reply != engine::kWin) continue;
    Cost cost = measure.charge(node);
    for (const engine::Part& part : parts) {
      if (part.reply != engine::kWin)
        cost += measure.size_bound(part.secrets.size(), one_less(node.depth), node.most_parts);
    }
    best = std::min(best, cost);
  }
  return best;
}

std::vector<CodeId> some_secrets(const Game& game, std::size_t count, std::mt19937& random) {
  std::vector<CodeId> secrets;
  std::sample(game.secrets().begin(), game.secrets().end(), std::back_inserter(secrets), count, random);
  return secrets;
}

Game game_of(const char* name, FeedbackKind kind, Pool pool) {
  Rules rules = Rules::numeric(name);
  rules.feedback_kind = kind;
  rules.pool = pool;
  return Game(rules);
}

// The sieve's three kinds of table: groups, guesses, and the set's own secrets.
TEST(Bounds, TheSieveNeverClaimsMoreThanScansOfThePartsAndMostPartsIsNeverTooLow) {
  std::mt19937 random(1);
  const RunControl control;
  for (const auto& [pool, groups] :
       {std::pair{Pool::legal, true}, {Pool::legal, false}, {Pool::consistent, false}}) {
    const Game game = game_of("mastermind:3x9", FeedbackKind::bulls_cows, pool);
    const ResponseTable table(game, kTableBytes, control);
    const SearchSpace space(table, {.symmetry = false, .group_bounds = groups}, control, kTableBytes);
    for (const auto& [measure, depth] :
         {std::pair{space.total, kUnlimited}, {space.total, 4}, {space.late, 4}}) {
      const std::vector<CodeId> secrets = some_secrets(game, 30 + random() % 50, random);
      Node node{.secrets = secrets, .depth = depth};
      const auto scanner = Scanner::make(space, *measure, space.pruning);
      node.most_parts = scanner->most_parts(node);
      for (CodeId guess = 0; guess < game.codes().size(); ++guess) {
        const auto parts = game.split(secrets, guess);
        if (pool == Pool::consistent && parts.front().reply != engine::kWin) continue;
        ASSERT_LE(parts.size(), node.most_parts);
      }

      std::vector<Candidate> listed;
      scanner->list_candidates(node, 0, kImpossible, listed);
      std::vector<Candidate> sieved = listed;
      std::vector<SievedGuess> gains;
      scanner->sieve(node, kImpossible, sieved, gains);
      ASSERT_EQ(sieved.size(), listed.size());
      int raised = 0;
      for (std::size_t i = 0; i < sieved.size(); i += 1 + sieved.size() / 12) {
        Cost scanned = measure->charge(node);
        for (const engine::Part& part : game.split(secrets, table.guess_at(sieved[i].guess))) {
          if (part.reply != engine::kWin) scanned += best_by_sizes(game, *measure, node.child(part.secrets));
        }
        EXPECT_LE(sieved[i].bound, scanned);
        raised += sieved[i].bound > listed[i].bound ? 1 : 0;
      }
      EXPECT_GT(raised, 0);
    }
  }
}

TEST(Bounds, GroupsOfALargeSetRuleOutNoGuessThatCountingLeaves) {
  std::mt19937 random(3);
  const RunControl control;
  for (const char* name : {"mastermind:3x9", "bulls:4x8", "mastermind:5x4"}) {
    const Game game(Rules::numeric(name));
    const ResponseTable table(game, control);
    const SearchSpace grouped(table, {.symmetry = false}, control, kTableBytes);
    const SearchSpace plain(table, {.symmetry = false, .group_bounds = false}, control, kTableBytes);
    const std::vector<CodeId> secrets = some_secrets(game, 256 + random() % 400, random);
    for (const auto& [measure, depth] : {std::pair{plain.total, kUnlimited}, {plain.late, 4}}) {
      const Node node{.secrets = secrets, .depth = depth};
      const Cost best = best_by_sizes(game, *measure, node);
      const auto scanner = Scanner::make(grouped, *measure, grouped.pruning);
      EXPECT_LE(scanner->glance(node).cost, best) << name;
      std::vector<Candidate> listed;
      std::vector<Candidate> expected;
      scanner->list_candidates(node, 0, best + 3, listed);
      Scanner::make(plain, *measure, plain.pruning)->list_candidates(node, 0, best + 3, expected);
      EXPECT_EQ(listed.size(), expected.size()) << name;
    }
  }
}

TEST(Bounds, ScansAndListsByGroupsAreThoseOfTheTable) {
  std::mt19937 random(5);
  const RunControl control;
  for (const char* name : {"bulls:3x9", "mastermind:4x5", "bulls:5x6", "mastermind:6x3"}) {
    const Game game(Rules::numeric(name));
    const ResponseTable table(game, kTableBytes, control);
    const SearchSpace grouped(table, {.symmetry = false}, control, kTableBytes);
    const SearchSpace plain(table, {.symmetry = false, .group_bounds = false}, control, kTableBytes);
    for (const std::size_t size : {7, 15, 16, 40, 65, 130}) {
      const std::vector<CodeId> secrets = grouped.as_searched(some_secrets(game, size, random));
      for (const auto& [measure, depth] : {std::pair{plain.total, kUnlimited}, {plain.late, 4}}) {
        const Node node{.secrets = secrets, .depth = depth};
        if (measure->count(node).exact()) continue;
        const auto listed = [&, own = measure](const SearchSpace& space, Cost high) {
          std::vector<Candidate> candidates;
          Scanner::make(space, *own, space.pruning)->list_candidates(node, 0, high, candidates);
          std::map<engine::Column, Cost> bounds;
          for (const Candidate& candidate : candidates) bounds[candidate.guess] = candidate.bound;
          return bounds;
        };
        const Cost best = best_by_sizes(game, *measure, node);
        for (const std::string& target : engine::simd_targets()) {
          SCOPED_TRACE(std::string(name) + ' ' + std::to_string(size) + ' ' + target);
          const engine::ForcedSimdTarget forced(target);
          const auto scanner = Scanner::make(grouped, *measure, grouped.pruning);
          EXPECT_LE(scanner->glance(node).cost, best);
          EXPECT_EQ(scanner->scan(node, kImpossible).cost, best);
          EXPECT_EQ(listed(grouped, best + 2), listed(plain, best + 2));
        }
      }
    }
  }
}

TEST(Bounds, ASampleFindsALateSecretOnlyIfTheSetHasOne) {
  std::mt19937 random(6);
  const RunControl control;
  const Game game(Rules::numeric("mastermind:4x6"));
  const ResponseTable table(game, control);
  const SearchSpace space(table, {}, control, kTableBytes);
  const auto scanner = Scanner::make(space, *space.late, space.pruning);
  int by_sample = 0;
  for (const std::size_t size : {256, 400, 1296}) {
    const std::vector<CodeId> secrets = some_secrets(game, size, random);
    for (const int depth : {4, 5, 6}) {
      const Node node{.secrets = secrets, .depth = depth};
      const Cost sampled = scanner->glance(node, 1).cost;
      EXPECT_LE(sampled, best_by_sizes(game, *space.late, node));
      by_sample += sampled == 1 && scanner->glance(node).cost > 1 ? 1 : 0;
    }
  }
  EXPECT_GT(by_sample, 0);
}

// Without groups, a scan weighs its best guess exactly.
TEST(Bounds, UnderWeightsNoGlanceScanOrSieveClaimsMoreThanExactScans) {
  const RunControl control;
  int raised = 0;
  for (int seed = 0; seed < 24; ++seed) {
    std::mt19937 random(seed);
    Game game(
        Rules::numeric(std::array{"bulls:3x9", "mastermind:4x5", "bulls:5x6", "mastermind:6x3"}[seed % 4]));
    game.set_costs(testing::random_costs(random, game));
    if (game.costs_are_totals()) continue;
    const ResponseTable table(game, control);
    const SearchSpace space(table, {.symmetry = false}, control, kTableBytes);
    const SearchSpace plain(table, {.symmetry = false, .group_bounds = false}, control, kTableBytes);
    const auto exact = Scanner::make(plain, *plain.weighted, plain.pruning);
    const std::vector<CodeId> secrets = space.as_searched(some_secrets(game, 20 + random() % 200, random));
    const Node node{.secrets = secrets};
    for (const std::string& target : engine::simd_targets()) {
      SCOPED_TRACE(std::to_string(seed) + ' ' + target);
      const engine::ForcedSimdTarget forced(target);
      const auto scanner = Scanner::make(space, *space.weighted, space.pruning);
      std::vector<Candidate> listed;
      std::vector<SievedGuess> sieved;
      scanner->list_candidates(node, 0, kImpossible, listed);
      scanner->sieve(node, kImpossible, listed, sieved);
      for (std::size_t i = 0; i < sieved.size(); i += 1 + sieved.size() / 3) {
        for (const engine::Part& part : game.split(secrets, table.guess_at(sieved[i].guess))) {
          const Node child = node.child(part.secrets);
          const Bound counted = space.weighted->count(child);
          if (child.size() <= 2) continue;
          const Cost best = exact->scan(child, kImpossible).cost;
          EXPECT_LE(counted.cost + sieved[i].gains[part.reply], best);
          EXPECT_LE(scanner->glance(child).cost, best);
          EXPECT_LE(scanner->scan(child, kImpossible).cost, best);
          raised += sieved[i].gains[part.reply] > 0 ? 1 : 0;
        }
      }
    }
  }
  EXPECT_GT(raised, 0);
}

// Without the prepaid charge, the penalties of these sets would be cut off at 255.
TEST(Bounds, ScansOfTheLargestSetsThatFitTheKernelsLoseNothing) {
  std::mt19937 random(4);
  const RunControl control;
  for (const auto& [name, pool] : {std::pair{"mastermind:4x6", Pool::legal},
                                   {"bulls:4x8", Pool::legal},
                                   {"mastermind:5x4", Pool::consistent}}) {
    const Game game = game_of(name, FeedbackKind::bulls_cows, pool);
    const ResponseTable table(game, control);
    const SearchSpace space(table, {.symmetry = false, .most_parts = false}, control, kTableBytes);
    for (const std::size_t size : {127, 128, 200}) {
      const std::vector<CodeId> secrets = some_secrets(game, size, random);
      const Node node{.secrets = secrets};
      const Cost best = best_by_sizes(game, *space.total, node);
      for (const std::string& target : engine::simd_targets()) {
        const engine::ForcedSimdTarget forced(target);
        const auto scanner = Scanner::make(space, *space.total, space.pruning);
        EXPECT_LE(scanner->glance(node).cost, best) << name << ' ' << size << ' ' << target;
        EXPECT_EQ(scanner->scan(node, kImpossible).cost, best) << name << ' ' << size << ' ' << target;
      }
    }
  }
}

TEST(Bounds, RankedGuessesGiveTheScansAndListsOfTheTable) {
  std::mt19937 random(2);
  const RunControl control;
  const Game game = game_of("mastermind:5x4", FeedbackKind::wordle, Pool::legal);
  const ResponseTable table(game, control);
  const SearchSpace sorted(table, {.symmetry = false}, control, kTableBytes);
  const SearchSpace plain(table, {.symmetry = false, .sorted_table = false}, control, kTableBytes);
  ASSERT_TRUE(sorted.sorted && !plain.sorted);
  for (const std::size_t size : {24, 60, 255, 400}) {
    const std::vector<CodeId> secrets = some_secrets(game, size, random);
    const Node node{.secrets = secrets};
    const Cost best = best_by_sizes(game, *plain.total, node);
    const auto listed = [&](const SearchSpace& space) {
      std::vector<Candidate> candidates;
      Scanner::make(space, *space.total, space.pruning)->list_candidates(node, 0, best + 4, candidates);
      std::set<engine::Column> guesses;
      for (const Candidate& candidate : candidates) guesses.insert(candidate.guess);
      return guesses;
    };
    for (const std::string& target : engine::simd_targets()) {
      const engine::ForcedSimdTarget forced(target);
      EXPECT_EQ(Scanner::make(sorted, *sorted.total, sorted.pruning)->scan(node, kImpossible).cost, best)
          << target;
      EXPECT_EQ(listed(sorted), listed(plain)) << target;
    }
  }
}

// Two families of three-letter words, and a few other words that test their letters.
Rules words_in_families(std::mt19937& random, Pool pool) {
  Rules rules = Rules::numeric("mastermind:3x9");
  const std::vector<engine::Code> all = Game(rules).codes();
  std::set<engine::Code> words;
  for (const int members : {8, 5}) {
    engine::Code word = all[random() % all.size()];
    const std::size_t position = random() % 3;
    for (int symbol = 0; symbol < members; ++symbol) {
      word[position] = static_cast<std::uint8_t>(symbol);
      words.insert(word);
    }
  }
  rules.family = engine::Family::words;
  rules.words.assign(words.begin(), words.end());
  std::sample(all.begin(), all.end(), std::inserter(words, words.end()), random() % 8, random);
  rules.guess_words.assign(words.begin(), words.end());
  rules.pool = pool;
  rules.feedback_kind =
      pool == Pool::hard || random() % 2 == 0 ? FeedbackKind::wordle : FeedbackKind::bulls_cows;
  return rules;
}

TEST(Bounds, FamiliesRuleOutOnlyGuessesThatExhaustiveSearchDoes) {
  const RunControl control;
  int ruled_out = 0;
  for (int seed = 0; seed < 18; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    Rules rules = words_in_families(random, std::array{Pool::legal, Pool::consistent, Pool::hard}[seed % 3]);
    const Game game(rules);
    const ResponseTable table(game, control);
    testing::ExhaustiveSearch exhaustive(game);
    const int worst = exhaustive.least_worst();
    const SearchResult found = search(table, {.objective = Objective::worst}, control);
    EXPECT_EQ(found.worst_lower_bound, worst);
    EXPECT_EQ(found.lower_bound, exhaustive.least_total(worst));
    EXPECT_EQ(search(table, {.objective = Objective::fewest_worst}, control).fewest_lower_bound,
              exhaustive.fewest_worst());

    if (rules.pool != Pool::legal) continue;
    std::uint64_t columns = (std::uint64_t{1} << table.columns()) - 1;
    Families(table, kTableBytes).rule_out(game.secrets(), worst, {&columns, 1});
    for (engine::Column column = 0; column < table.columns(); ++column) {
      if ((columns >> column & 1) != 0) continue;
      ++ruled_out;
      rules.first = game.text(table.guess_at(column));
      const Game opened(rules);
      EXPECT_EQ(testing::ExhaustiveSearch(opened).least_total(worst), std::nullopt) << rules.first;
    }
  }
  EXPECT_GT(ruled_out, 10);
}

}  // namespace
}  // namespace bullpen::strategies::optimal
