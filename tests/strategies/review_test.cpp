#include <gtest/gtest.h>

#include <thread>

#include "output/json.hpp"
#include "runtime/machine.hpp"
#include "strategies/advice/puzzles.hpp"
#include "strategies/optimal/search.hpp"
#include "strategies/review/replay.hpp"
#include "tests/support/exhaustive_search.hpp"

namespace bullpen::strategies {
namespace {

using namespace engine;

Game random_game(std::mt19937& random, int seed) {
  Game game(testing::random_game_of_kind(random, seed % testing::kKindsOfGame.size(), 20));
  if (seed / testing::kKindsOfGame.size() % 2 == 1) game.set_costs(testing::random_costs(random, game));
  return game;
}

// A player who guesses anything, with what the definition of regret says of each move. It scores by the
// scalar rule, and shares no code with State.
class RandomPlayer {
 public:
  explicit RandomPlayer(const Game& game) : game_(game), exhaustive_(game) {}

  struct Move {
    std::vector<CodeId> before;
    HardMode hard;
    int played;
    std::int64_t regret;
  };

  LogEntry play(std::mt19937& random, std::vector<Move>& moves) {
    const CodeId secret = game_.secrets()[random() % game_.secrets().size()];
    Move now{{game_.secrets().begin(), game_.secrets().end()}, game_.hard_mode({}), 0};
    output::List guesses;
    for (bool has_won = false; !has_won && !game_.is_known(now.before) && now.played < 5;) {
      const std::string guess = draw_guess(random, now);
      guesses.emplace_back(guess);
      now.regret = regret(now, guess);
      moves.push_back(now);
      has_won = reply(secret, guess) == kWin;
      now = after(now, guess, reply(secret, guess));
    }
    return {1, output::to_json(output::Record{{"secret", game_.text(secret)}, {"guesses", guesses}})};
  }

  std::int64_t regret(const Move& now, const std::string& guess) {
    std::set<Reply> replies;
    for (const CodeId secret : now.before) replies.insert(reply(secret, guess));
    std::int64_t sum = 0;
    for (const Reply own : replies) {
      const Move next = after(now, guess, own);
      // A win costs what a last secret would.
      sum += own == kWin ? game_.costs().weight(next.before[0]) *
                               (game_.costs().shifted(next.played) - game_.costs().offset())
                         : exhaustive_.least_cost_of(next.before, next.hard, next.played);
    }
    return sum - exhaustive_.least_cost_of(now.before, now.hard, now.played);
  }

 private:
  std::string draw_guess(std::mt19937& random, const Move& now) const {
    const Rules& rules = game_.rules();
    if (const CodeId own = now.before[random() % now.before.size()];
        random() % 3 == 0 && own < game_.guess_count())
      return game_.text(own);
    if (rules.table || random() % 2 == 0) return game_.text(random() % game_.guess_count());
    Code code{};
    for (int i = 0; i < rules.length; ++i) code[i] = random() % rules.alphabet.size();
    return rules.text(code);
  }

  Reply reply(CodeId secret, const std::string& guess) const {
    if (game_.rules().table) return game_.score(secret, game_.parse_guess(guess, ""));
    return game_.rules().feedback().score(game_.codes()[secret], game_.rules().parse(guess, ""));
  }

  Move after(Move now, const std::string& guess, Reply given) const {
    std::erase_if(now.before, [&](CodeId secret) { return reply(secret, guess) != given; });
    if (game_.rules().pool == Pool::hard) now.hard.add(game_.rules().parse(guess, ""), given);
    ++now.played;
    return now;
  }

  const Game& game_;
  testing::ExhaustiveSearch exhaustive_;
};

TEST(Review, EveryRegretIsThatOfExhaustiveSearchAndAStopBoundsIt) {
  int negative = 0;
  int open = 0;
  for (int seed = 0; seed < 240; ++seed) {
    std::mt19937 random(seed);
    const Game game = random_game(random, seed);
    SCOPED_TRACE(testing::describe(game.rules()) + ", seed " + std::to_string(seed));
    RandomPlayer player(game);
    std::vector<RandomPlayer::Move> expected;
    std::vector<LogEntry> log;
    while (log.size() < 4) log.push_back(player.play(random, expected));

    for (const bool is_stopped : {true, false}) {
      Decisions decisions;
      std::vector<ReviewedMove> moves;
      for (const LogEntry& entry : log) {
        const ReviewedGame reviewed = replay(game, entry, 1, &decisions);
        ASSERT_EQ(reviewed.fault, "");
        moves.insert(moves.end(), reviewed.moves.begin(), reviewed.moves.end());
      }
      const std::atomic<bool> interrupt = is_stopped;
      run_with_threads(1 + seed % 3, [&] {
        EXPECT_EQ(decisions.judge(game, RunControl({.interrupt = &interrupt})), !is_stopped || moves.empty());
      });
      ASSERT_EQ(moves.size(), expected.size());
      for (std::size_t i = 0; i < moves.size(); ++i) {
        const auto [regret, better] = *moves[i].verdict;
        EXPECT_EQ(moves[i].before, expected[i].before.size());
        EXPECT_LE(regret.lower, expected[i].regret) << *moves[i].guess;
        EXPECT_GE(regret.upper, expected[i].regret) << *moves[i].guess;
        EXPECT_TRUE(regret.lower >= 0 || !moves[i].is_legal);
        open += regret.is_exact() ? 0 : 1;
        if (is_stopped) continue;
        negative += regret.upper < 0 ? 1 : 0;
        EXPECT_TRUE(regret.is_exact());
        EXPECT_EQ(better.has_value(), regret.lower > 0);
        EXPECT_TRUE(!better || player.regret(expected[i], game.text(*better)) == 0);
      }
    }
  }
  EXPECT_GT(negative, 0);
  EXPECT_GT(open, 0);
}

TEST(Review, LargePositionsAgreeWithAWholeSearch) {
  Rules hard = Rules::numeric("mastermind:4x5");
  hard.feedback_kind = FeedbackKind::wordle;
  hard.pool = Pool::hard;
  for (const Rules& rules : {Rules::numeric("mastermind:4x6"), Rules::numeric("bulls:4x7"), hard}) {
    const Game game(rules);
    LeastTotals::run(game, {}, nullptr, [&](LeastTotals& totals) {
      const auto searched = [&](const std::string& first) {
        const Game own(game, "", first);
        return search(ResponseTable(own, {}), {.starts_cold = true}, {}).lower_bound;
      };
      EXPECT_EQ(totals.least_total_after(State(game), 7), searched(game.text(7)));
      EXPECT_EQ(totals.least_total(State(game)), searched(""));
    });
  }
}

auto outcome_of(const Game& game, const SearchOptions& options) {
  const SearchResult found = search(ResponseTable(game, {}), options, {});
  return std::tuple(found.status, found.tree, found.lower_bound, found.cost_lower_bound,
                    found.worst_lower_bound, found.fewest_lower_bound);
}

TEST(KeptMemo, NoResultDependsOnEarlierCallsFromAnyThread) {
  const std::vector<SearchOptions> searches = {
      {},           {.max_guesses = 3}, {.objective = Objective::worst},
      {.width = 1}, {.below = 30},      {.max_guesses = 4}};
  for (int seed = 0; seed < 36; ++seed) {
    std::mt19937 random(seed);
    Game kept(testing::random_game_of_kind(random, seed % testing::kKindsOfGame.size(), 60));
    if (seed % 4 == 3) kept.set_costs(testing::random_costs(random, kept));
    std::vector<Game> games = {kept};
    for (int i = 0; i < 3; ++i) {
      const auto guess = static_cast<CodeId>(random() % kept.guess_count());
      const Turn turn{guess, kept.score(kept.secrets()[random() % kept.secrets().size()], guess)};
      if (turn.reply != kWin) games.emplace_back(kept, kept.history_text({&turn, 1}), "");
    }
    const auto ask_all = [&](std::size_t start) {
      for (std::size_t i = start; i < start + games.size() * searches.size(); ++i) {
        const Game& game = games[i / searches.size() % games.size()];
        Game fresh(game.rules());
        fresh.set_costs(game.costs());
        const SearchOptions& options = searches[i % searches.size()];
        EXPECT_TRUE(outcome_of(game, options) == outcome_of(fresh, options)) << seed << ' ' << i;
      }
    };
    const std::jthread other(ask_all, 9);
    ask_all(0);
  }
}

TEST(KeptMemo, SparesASecondSearchUnlessThatStartsColdAndStaysWithinTheMemory) {
  const Game game(Rules::numeric("mastermind:4x7"));
  const auto nodes = [&](const Game& own, const SearchOptions& options) {
    std::int64_t count = 0;
    run_with_threads(1, [&] { count = search(ResponseTable(own, {}), options, {}).nodes; });
    return count;
  };
  const std::int64_t first = nodes(game, {});
  EXPECT_LT(nodes(game, {}), first / 20);
  EXPECT_EQ(nodes(game, {.starts_cold = true}), first);
  const Game later(game, "1123=0,1", "");
  EXPECT_LT(nodes(later, {}), nodes(later, {.starts_cold = true}) / 5);

  constexpr std::size_t kLimit = 1 << 19;
  ASSERT_GT(game.cache().trim(SIZE_MAX, {}), kLimit);
  const RunControl small({.memory_bytes = kLimit});
  EXPECT_EQ(search(ResponseTable(game, small), {}, small).lower_bound, 11228);
  EXPECT_LE(game.cache().trim(SIZE_MAX, {}), kLimit);
}

TEST(Puzzles, LeaveOneSecretWithNoClueToSpare) {
  int made = 0;
  for (int seed = 0; seed < 90; ++seed) {
    std::mt19937 random(seed);
    const Game game(testing::random_game_of_kind(random, seed % testing::kKindsOfGame.size(), 60));
    if (game.secrets().size() == 1) continue;
    const auto left_by = [&](const std::vector<Turn>& clues) {
      return std::ranges::count_if(game.secrets(), [&](CodeId secret) { return game.fits(secret, clues); });
    };
    try {
      // A number of clues that some puzzle has: it takes long to give up on any other.
      std::optional<std::size_t> count;
      if (seed % 4 == 0) count = PuzzleMaker(game, std::nullopt, seed + 1).next({}).clues.size();
      PuzzleMaker maker(game, count, seed);
      for (int i = 0; i < 3; ++i, ++made) {
        const auto [clues, secret] = maker.next({});
        EXPECT_TRUE(game.fits(secret, clues) && left_by(clues) == 1) << seed;
        EXPECT_EQ(clues.size(), count.value_or(clues.size()));
        EXPECT_EQ(clues[0].guess, game.first().value_or(clues[0].guess));
        for (std::ptrdiff_t k = 0; k < std::ssize(clues); ++k) {
          std::vector<Turn> fewer = clues;
          fewer.erase(fewer.begin() + k);
          EXPECT_GT(left_by(fewer), 1) << seed;
          EXPECT_NE(clues[k].guess, secret);
          EXPECT_EQ(game.objection(clues[k].guess, std::span(clues).first(k)), "");
        }
      }
    } catch (const Stopped& stop) {
      EXPECT_EQ(stop.cause(), StopCause::tries);
    }
  }
  EXPECT_GT(made, 180);
}

}  // namespace
}  // namespace bullpen::strategies
