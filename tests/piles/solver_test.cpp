#include <gmock/gmock.h>

#include "piles/pile_game.hpp"
#include "piles/questions/answers.hpp"
#include "piles/rules/rule_file.hpp"
#include "piles/solve.hpp"
#include "runtime/machine.hpp"
#include "tests/support/plain_pile_search.hpp"

namespace bullpen::piles {
namespace {

using testing::PlainPileSearch;
using testing::RandomGame;

struct Sample {
  explicit Sample(const std::string& toml)
      : text(parse_rule_text(toml, "random")), game(compile_rules(text)), starts(text.starts, game.rules()) {}

  // Null if the method does not suit the game.
  std::unique_ptr<Solution> solved(Goal::Method method) const {
    try {
      return solve(game, {&starts, 1}, {.max_positions = 20000, .method = method}, control);
    } catch (const Failure&) {
      return nullptr;
    }
  }

  RunControl control;
  RuleText text;
  PileGame game;
  Starts starts;
};

TEST(Solver, AgreesWithAPlainSearchOnRandomRules) {
  std::mt19937 random(1);
  int tables = 0;
  int draws = 0;
  for (int round = 0; round < 450; ++round) {
    const int piles = 1 + round % 3;
    const std::string toml =
        random_rule_file(random, static_cast<RandomGame>(round / 3 % 3), piles, 36 / piles);
    SCOPED_TRACE(toml);
    const Sample sample(toml);
    PlainPileSearch plain(sample.text);
    for (const auto method : {Goal::Method::table, Goal::Method::graph}) {
      const auto solution = sample.solved(method);
      if (!solution) continue;
      tables += method == Goal::Method::table;
      for (const Start& start : sample.starts.sorted(sample.control, 1)) {
        const Position position = start.copy_position();
        const Outcome outcome = solution->outcome(position);
        const Position stones(position.begin(), position.begin() + piles);
        const bool is_first = outcome.winner == Winner::first;
        ASSERT_NE(outcome.winner, Winner::unknown);
        if (outcome.winner == Winner::draw) {
          ++draws;
          ASSERT_FALSE(plain.wins_within(stones, true, 40) || plain.wins_within(stones, false, 40));
        } else {
          ASSERT_TRUE(plain.wins_within(stones, is_first, outcome.plies));
          ASSERT_FALSE(plain.wins_within(stones, is_first, outcome.plies - 1));
        }
        for (int plies = 0; plies < 6; ++plies)
          ASSERT_EQ(solution->has_play(position, plies, sample.control), plain.has_play(stones, plies));
      }
    }
  }
  EXPECT_GT(tables, 330);
  EXPECT_GT(draws, 100);
}

TEST(Solver, AnswersBoundedQuestionsAsAPlainSearchDoes) {
  std::mt19937 random(2);
  int found = 0;
  for (int round = 0; round < 300; ++round) {
    const int piles = 1 + round % 2;
    const int extra = round % 3 == 0 ? 1 : 0;
    const int k = 1 + round / 2 % 2;
    std::string toml = (extra == 1 ? "count = \"own moves\"\n" : "") +
                       random_rule_file(random, RandomGame::wild, piles, 20 / piles);
    const std::vector<std::string> wheres = {"first_wins(#)", "second_wins(#)", "first_can_win(#)",
                                             "second_can_win(#)", "moves_to_loss(#) == 1"};
    // Asked alone, a question gets just the horizon that it needs.
    const std::size_t which = random() % (wheres.size() - extra);
    std::string where = wheres[which];
    toml += "[[question]]\nwhere = \"" + where.replace(where.find('#'), 1, std::to_string(k)) + "\"\n";
    SCOPED_TRACE(toml);
    const Sample sample(toml);
    PlainPileSearch plain(sample.text);
    std::vector<std::int64_t> expected;
    for (const Start& start : sample.starts.sorted(sample.control, 1)) {
      const Position position(start.position().begin(), start.position().begin() + piles);
      const int plies = 2 * k - (which % 2 == 0);
      const bool holds = which < 2 ? plain.wins_within(position, which == 0, plies + extra) &&
                                         !plain.wins_within(position, which == 0, plies + extra - 2)
                         : which < 4 ? plain.has_play(position, plies)
                                     : plain.moves_to_loss(position, k) == 1;
      if (holds) expected.push_back(position.back());
    }
    std::sort(expected.begin(), expected.end());
    const Answers answers = answer_questions(sample.game, compile_questions(sample.text, sample.game.rules()),
                                             {}, sample.control);
    ASSERT_TRUE(answers.answers[0].is_known);
    ASSERT_EQ(answers.answers[0].numbers, expected);
    found += !expected.empty();
  }
  EXPECT_GT(found, 100);
}

// Rows of many blocks, and games too long for 16-bit cells.
TEST(Solver, TableAgreesWithGraphOnLargeGames) {
  std::mt19937 random(3);
  int tables = 0;
  for (int round = 0; round < 90; ++round) {
    const bool has_two = round % 3 == 0;
    const bool grows = round % 2 == 0;
    const std::string toml =
        random_rule_file(random, grows ? RandomGame::growing : RandomGame::shrinking, 1 + has_two,
                         has_two          ? (grows ? 150 : 300)
                         : round % 5 == 0 ? 70000
                                          : 5000);
    SCOPED_TRACE(toml);
    const Sample sample(toml);
    const auto table = sample.solved(Goal::Method::table);
    if (!table) continue;
    ++tables;
    const auto graph =
        solve(sample.game, {&sample.starts, 1}, {.method = Goal::Method::graph}, sample.control);
    for (const Start& start : sample.starts.sorted(sample.control, 1)) {
      ASSERT_TRUE(table->outcome(start.position()) == graph->outcome(start.position()))
          << start.values.back();
      ASSERT_TRUE(table->has_play(start.position(), 7, sample.control) ==
                  graph->has_play(start.position(), 7, sample.control));
    }
  }
  EXPECT_GT(tables, 60);
}

TEST(Solver, ListsTheWinningMovesOfManyStartsAsOfEachAlone) {
  std::mt19937 random(4);
  std::size_t moves = 0;
  for (int round = 0; round < 120; ++round) {
    const int piles = 1 + round % 2;
    const std::string toml = random_rule_file(random, static_cast<RandomGame>(round % 3), piles, 200 / piles);
    SCOPED_TRACE(toml);
    const Sample sample(toml);
    const auto table = sample.solved(Goal::Method::table);
    if (!table) continue;
    const std::vector<Start> starts = sample.starts.sorted(sample.control, 1);
    std::size_t listed = 0;
    for_each_solved_start(*table, sample.starts, {}, sample.control,
                          [&](const Position& start, Outcome, const WinningMoves& found) {
                            ASSERT_TRUE(std::ranges::equal(start, starts.at(listed++).position()));
                            ASSERT_TRUE(std::ranges::equal(
                                *found, *winning_moves(*table, start), [](const Option& a, const Option& b) {
                                  return a.to == b.to && a.outcome == b.outcome && a.moves == b.moves;
                                }));
                            moves += found->size();
                          });
    ASSERT_EQ(listed, starts.size());
  }
  EXPECT_GT(moves, 5000);
}

// Each is large enough to be shared.
TEST(Solver, ThreadsFillTheSameTable) {
  const std::string two = "piles = ['a', 'b']\nstart = ['K', 'S']\nrange = { K = [0, 130], S = [0, 4500] }\n";
  for (const std::string& toml :
       {two + "end = 'a + b >= 4600'\nmove = [{ each = 'x + 1' }, { each = '2 * x + 1' }]",
        two + "move = [{ each = 'x - k', k = [1, 'x'] }, { set = { a = 'a - k', b = 'b - 7 * k' }, k = [1, "
              "'a'] }]",
        two + "move = [{ each = 'x - 2', player = 'first' }, { each = 'x // 3', when = 'x > 0' }, "
              "{ set = { a = 'a - 1', b = 'b * a % 97 * b // 97' } }]",
        std::string("piles = ['a', 'b', 'c']\nstart = ['K', 'S', 'T']\nrange = { K = [0, 99], S = [0, 79], T "
                    "= [0, 69] }\n"
                    "move = [{ each = 'x - k', k = [1, 'x'] }, { set = { a = 'a - 1', c = 'c - 3' } }]"),
        std::string("piles = ['a']\nstart = ['S']\nrange = { S = [0, 600000] }\n"
                    "move = [{ each = 'x - 3' }, { each = 'x - 1500' }, { each = 'x // 2 - 1' }]")}) {
    const Sample sample(toml);
    std::unique_ptr<Solution> alone;
    std::unique_ptr<Solution> shared;
    run_with_threads(1, [&] { alone = sample.solved(Goal::Method::table); });
    run_with_threads(3, [&] { shared = sample.solved(Goal::Method::table); });
    ASSERT_TRUE(alone && shared) << toml;
    std::int64_t differences = 0;
    sample.starts.for_each_position(sample.control, [&](PositionView start) {
      differences += alone->outcome(start) != shared->outcome(start);
    });
    EXPECT_EQ(differences, 0) << toml;
  }
}

TEST(Solver, CountsPliesPastSixteenBits) {
  const Sample sample("piles = ['a']\nstart = [1]\nend = 'a >= 100000'\n[[move]]\neach = 'x + 1'");
  EXPECT_TRUE(sample.solved(Goal::Method::table)->outcome(Position{1}) == (Outcome{Winner::first, 99999}));
}

TEST(Solver, FallsBackWhenAMoveBreaksTheGuessedOrder) {
  const Sample sample(
      "piles = ['a']\nstart = [1]\nend = 'a >= 1000'\n[[move]]\neach = 'x + 1'\nwhen = 'x != "
      "500'\n[[move]]\neach = '400'\nwhen = 'x == 500'");
  EXPECT_EQ(sample.solved(Goal::Method::table), nullptr);
  EXPECT_EQ(sample.solved(Goal::Method::automatic)->outcome(Position{1}).winner, Winner::draw);
}

TEST(Solver, FindsTheOrderOfMovesThatFewStartsAllow) {
  const Sample sample(
      "piles = ['a', 'b']\nstart = ['K', 'S']\nrange = { K = [0, 83], S = [0, 99] }\n"
      "move = [{ each = 'x - k', k = [1, 'x'], when = 'x % 7 == 2' }]");
  EXPECT_NE(sample.solved(Goal::Method::table), nullptr);
}

TEST(Solver, IgnoresAFaultInAPositionThatNeverArises) {
  const Sample sample("piles = ['a']\nstart = [0]\nend = 'a >= 10'\n[[move]]\neach = 'x + 2 + 0 // (x - 5)'");
  EXPECT_TRUE(sample.solved(Goal::Method::automatic)->outcome(Position{0}) == (Outcome{Winner::first, 5}));
}

TEST(Solver, SolvesAGameOfOnesOwn) {
  // A rook that moves left or down loses on the diagonal.
  struct Rook : Game {
    std::size_t width() const override { return 2; }
    void list_moves(PositionView from, Moves& moves) const override {
      for (std::int64_t x = 0; x < from[0]; ++x) moves.add({x, from[1]});
      for (std::int64_t y = 0; y < from[1]; ++y) moves.add({from[0], y});
    }
  } rook;
  const auto solution = solve(rook, {7, 4});
  EXPECT_EQ(solution->outcome(Position{4, 4}).winner, Winner::second);
  const auto moves = winning_moves(*solution, Position{7, 4});
  ASSERT_EQ(moves->size(), 1);
  EXPECT_EQ(moves->front().to, (Position{4, 4}));
  EXPECT_THROW(solve(rook, Position{1}), InputError);
}

}  // namespace
}  // namespace bullpen::piles
